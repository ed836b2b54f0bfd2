// The picture with its scoreboard: what a replay and a live game have in common.

const POPUP_SECONDS = 1.1;
const INK = "rgba(12, 18, 34, 0.85)";
const GOLD = "#ffd257";

class Stage {
  // `you` is the key of the player at the keyboard, in a live game.
  constructor(timeline, words, teams, you = -1) {
    Object.assign(this, { timeline, words, you });
    this.canvas = make("canvas", "hoops-court");
    this.canvas.setAttribute("role", "img");
    this.canvas.setAttribute("aria-label", words.court);
    this.hall = document.createElement("canvas");
    this.points = teams.map(() => make("span", "hoops-points"));
    this.teams = teams.map((name, side) =>
      make("span", `hoops-team hoops-side-${side}`, make("span", "hoops-name", name), this.points[side]),
    );
    this.clock = make("span", "hoops-clock");
    this.banner = make("p", "hoops-banner");
    const board = make("div", "hoops-board", this.teams[0], this.clock, this.teams[1]);
    this.element = make("div", "hoops-stage", board, this.canvas, this.banner);
    new ResizeObserver(() => this.resize()).observe(this.canvas);
  }

  nameOf(key) {
    const name = this.timeline.players[key]?.name;
    return this.words.players[name] ?? name;
  }

  resize() {
    const zoom = (this.canvas.clientWidth * devicePixelRatio) / WIDTH;
    if (!zoom) return;
    for (const canvas of [this.canvas, this.hall]) {
      [canvas.width, canvas.height] = [Math.round(WIDTH * zoom), Math.round(HEIGHT * zoom)];
      canvas.getContext("2d").scale(zoom, zoom);
    }
    // Lettering shrinks less than the picture, so that it can be read on a phone.
    this.lettering = Math.max(1, Math.sqrt(900 / this.canvas.clientWidth) * 1.1);
    paintHall(this.hall.getContext("2d"), this.timeline.court);
    this.show(this.time ?? 0, this.banner.textContent);
  }

  show(time, banner = "") {
    this.time = time;
    const scene = this.timeline.sceneAt(time);
    const { frame } = scene;
    this.clock.textContent = clockText(frame.clock);
    this.banner.textContent = banner;
    this.teams.forEach((team, side) => {
      this.points[side].textContent = frame.score[side];
      team.classList.toggle("hoops-attacking", frame.possession === side);
    });
    if (this.lettering) this.paint(this.canvas.getContext("2d"), scene);
  }

  paint(pen, { time, frame, figures, ball, trail, recent }) {
    const { court } = this.timeline;
    pen.drawImage(this.hall, 0, 0, WIDTH, HEIGHT);
    for (const figure of figures) {
      paintShadow(pen, figure, 0.45);
      if (figure.key === this.you) paintRing(pen, figure, "#ffffff");
      else if (figure.key === frame.holder) paintRing(pen, figure, KITS[teamOf(figure.key)].glow);
    }
    for (const figure of figures) this.label(pen, figure, frame);
    paintShadow(pen, ball, 0.2);
    const basket = recent.find((event) => event.kind === "score");
    const swish = basket ? 1 - (time - basket.time) / POPUP_SECONDS : 0;
    const things = [
      ...figures.map((figure) => [figure.z, () => paintFigure(pen, figure)]),
      [ball.z, () => paintBall(pen, ball, trail, time)],
      [court.basket[2] + RIM_RADIUS, () => paintBackboard(pen, court, frame.shot_clock)],
      [court.basket[2] - RIM_RADIUS, () => paintNet(pen, court, swish)],
    ];
    for (const [, paintThing] of things.sort((a, b) => b[0] - a[0])) paintThing();
    for (const event of recent) this.popup(pen, event, figures[event.player], time - event.time);
  }

  label(pen, figure, frame) {
    const { x, y } = project(figure.x, 0, figure.z);
    const size = 13 * this.lettering;
    const outline = KITS[teamOf(figure.key)].shorts;
    write(pen, this.nameOf(figure.key), x, y + 10 + size, { size, colour: "#fff", weight: 600, outline });
    if (frame.must_clear && figure.key === frame.holder) {
      write(pen, this.words.clear, x, y + 10 + 2.3 * size, { size, colour: GOLD, weight: 600, outline: INK });
    }
  }

  popupText(event) {
    if (event.kind === "score") return `+${event.points}`;
    if (event.kind === "skill") return this.timeline.players[event.player].ultimates[event.skill];
    return event.success || event.kind === "timeout" ? this.words.popups[event.kind] : undefined;
  }

  popup(pen, event, figure, age) {
    const text = this.popupText(event);
    if (!text) return;
    const atBasket = ["score", "timeout"].includes(event.kind) || !figure;
    const [x, y, z] = this.timeline.court.basket;
    const spot = atBasket ? project(x + 2.1, y, z) : project(figure.x, figure.height + 0.8, figure.z);
    const size = (event.kind === "score" ? 46 : 19) * this.lettering;
    const outline = event.kind === "score" ? KITS[teamOf(event.player)].shorts : INK;
    pen.globalAlpha = Math.min(1, 3 * (1 - age / POPUP_SECONDS));
    write(pen, text, spot.x, spot.y - 26 * age, {
      size,
      colour: atBasket ? "#fff" : GOLD,
      weight: 800,
      outline,
    });
    pen.globalAlpha = 1;
  }
}
