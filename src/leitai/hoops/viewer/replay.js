// <leitai-replay src="…" home="…" away="…" swap>: a replay with seeking, speed and play by play.
// `src` is an address, or #id of a JSON script. Without names the teams are Red and Blue.

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];
const SKIP_SECONDS = 5;
const LEAD_IN_SECONDS = 3; // how long before an event a click on it starts
const LONGEST_FRAME_SECONDS = 0.25; // so that a tab that was hidden resumes where it stopped

class ReplayViewer extends HTMLElement {
  static observedAttributes = ["speed"];

  attributeChangedCallback() {
    const speed = Number(this.getAttribute("speed"));
    if (this.speed) this.speed.value = SPEEDS.includes(speed) ? speed : 1;
  }

  async connectedCallback() {
    if (this.words) return;
    this.words = wordsFor(this);
    this.replaceChildren(make("p", "hoops-notice", this.words.loading));
    try {
      this.build(await this.load(this.getAttribute("src")));
    } catch (error) {
      this.replaceChildren(make("p", "hoops-notice", this.words.failed));
      console.error(error);
    }
  }

  disconnectedCallback() {
    if (this.playing) this.setPlaying(false);
  }

  get paused() {
    return !this.playing;
  }

  async load(source) {
    if (source.startsWith("#")) return JSON.parse(document.getElementById(source.slice(1)).textContent);
    const response = await fetch(source);
    if (!response.ok) throw new Error(`${source} answered ${response.status}`);
    return response.json();
  }

  build(replay) {
    const swapped = this.hasAttribute("swap");
    const inOrder = (pair) => (swapped ? pair.toReversed() : pair);
    const given = inOrder([this.getAttribute("home"), this.getAttribute("away")]);
    const teams = given.map((name, side) => name || this.words.teams[side]);
    this.timeline = new Timeline(replay.record, swapped);
    this.stage = new Stage(this.timeline, this.words, teams);
    this.ending = this.describeEnding(teams, inOrder(replay.score), inOrder(replay.forfeits));
    this.lines = this.timeline.events.flatMap((event) => this.lineFor(event) ?? []);
    this.list = make("ol", "hoops-events", ...this.lines.map((line) => line.element));
    this.list.setAttribute("aria-label", this.words.events);
    const side = make("div", "hoops-side", make("p", "hoops-heading", this.words.events), this.list);
    const screen = make("div", "hoops-screen", this.stage.element, this.buildControls());
    this.replaceChildren(make("div", "hoops", screen, side));
    this.tabIndex = 0;
    this.addEventListener("keydown", (event) => this.onKey(event));
    this.stage.element.addEventListener("click", () => this.setPlaying(!this.playing));
    this.seek(0);
    this.setPlaying(this.hasAttribute("autoplay"));
  }

  describeEnding(teams, score, forfeits) {
    if (forfeits[0] !== forfeits[1]) return this.words.forfeit(teams[forfeits.indexOf(true)]);
    if (forfeits[0] || score[0] === score[1]) return this.words.draw;
    return this.words.won(teams[score[0] > score[1] ? 0 : 1]);
  }

  buildControls() {
    this.button = make("button", "hoops-play");
    this.button.type = "button";
    this.button.addEventListener("click", () => this.setPlaying(!this.playing));
    this.slider = Object.assign(make("input"), { type: "range", max: this.timeline.duration, step: "any" });
    this.slider.setAttribute("aria-label", this.words.seek);
    this.slider.addEventListener("input", () => this.seek(this.slider.valueAsNumber));
    const marks = this.timeline.events
      .filter((event) => event.kind === "score")
      .map((event) => {
        const mark = make("i", `hoops-mark hoops-side-${teamOf(event.player)}`);
        mark.style.left = `${(100 * event.time) / this.timeline.duration}%`;
        return mark;
      });
    this.speed = make("select", "", ...SPEEDS.map((speed) => new Option(`${speed}×`, speed)));
    this.attributeChangedCallback();
    this.speed.addEventListener("change", () => {
      this.setAttribute("speed", this.speed.value);
      this.dispatchEvent(new Event("ratechange"));
    });
    this.speed.setAttribute("aria-label", this.words.speed);
    const enlarge = Object.assign(make("button", "hoops-enlarge"), {
      type: "button",
      title: this.words.fullScreen,
    });
    enlarge.addEventListener("click", () =>
      document.fullscreenElement ? document.exitFullscreen() : this.requestFullscreen(),
    );
    const track = make("div", "hoops-track", make("div", "hoops-marks", ...marks), this.slider);
    return make("div", "hoops-controls", this.button, track, this.speed, enlarge);
  }

  sentenceFor({ kind, success, player, target, points }) {
    const [who, whom] = [this.stage.nameOf(player), this.stage.nameOf(target)];
    if (kind === "score") return this.words.score(who, points);
    if (kind === "shoot" && !success) return this.words.miss(who, points);
    if (kind === "timeout") return this.words.timeout();
    return success && ["block", "steal", "rebound"].includes(kind) ? this.words[kind](who, whom) : undefined;
  }

  lineFor(event) {
    const sentence = this.sentenceFor(event);
    if (!sentence) return undefined;
    const frame = this.timeline.frames[event.frame];
    const button = make(
      "button",
      `hoops-side-${teamOf(event.player)} hoops-event-${event.kind}`,
      make("time", "", clockText(frame.clock)),
      make("span", "", sentence),
      make("b", "", event.kind === "score" ? frame.score.join("–") : ""),
    );
    button.type = "button";
    button.addEventListener("click", () => {
      this.seek(event.time - LEAD_IN_SECONDS);
      this.setPlaying(true);
    });
    return { time: event.time, element: make("li", "", button) };
  }

  onKey(event) {
    const skip = { ArrowLeft: -SKIP_SECONDS, ArrowRight: SKIP_SECONDS }[event.key];
    const step = { ",": -this.timeline.tick, ".": this.timeline.tick }[event.key];
    if (event.target === this.speed || event.ctrlKey || event.altKey || event.metaKey) return;
    if (skip ?? step) this.seek(this.time + (skip ?? step));
    else if (event.key === " " && event.target.tagName !== "BUTTON") this.setPlaying(!this.playing);
    else return;
    event.preventDefault();
  }

  seek(time) {
    this.time = Math.min(Math.max(time, 0), this.timeline.duration);
    this.ended = this.time >= this.timeline.duration - 1e-6;
    this.slider.value = this.time;
    this.stage.show(this.time, this.ended ? this.ending : "");
    const passed = this.lines.filter((line) => line.time <= this.time).length;
    if (passed !== this.passed) this.follow(passed);
    if (this.ended) {
      this.setPlaying(false);
      this.dispatchEvent(new Event("ended", { bubbles: true }));
    }
  }

  follow(passed) {
    this.passed = passed;
    this.lines.forEach((line, place) => line.element.classList.toggle("hoops-passed", place < passed));
    this.list.scrollTop = (this.lines[passed - 1]?.element.offsetTop ?? 0) - this.list.clientHeight / 2;
  }

  setPlaying(playing) {
    if (playing && this.ended) this.seek(0);
    this.playing = playing && !this.ended;
    this.button.classList.toggle("hoops-playing", this.playing);
    this.button.setAttribute("aria-label", this.playing ? this.words.pause : this.words.play);
    cancelAnimationFrame(this.request);
    let last = null;
    const advance = (now) => {
      this.seek(this.time + Math.min((now - (last ?? now)) / 1000, LONGEST_FRAME_SECONDS) * this.speed.value);
      last = now;
      if (this.playing) this.request = requestAnimationFrame(advance);
    };
    if (this.playing) this.request = requestAnimationFrame(advance);
  }
}

if (!customElements.get("leitai-replay")) customElements.define("leitai-replay", ReplayViewer);
