// <hoops-live>: asks the server for one tick at a time, and draws the moments between them.

const LAST_MOVE = 8;
const ROUND_TRIP_SECONDS = 0.015;
const LIVE_WORDS = {
  en: {
    you: "You",
    heading: "Keys",
    start: "Press Enter to play",
    paused: "Paused. Press Enter",
    again: "Press Enter for a new game",
    lost: "The server has stopped. What you played is saved.",
    keys: ([first, second]) => [
      ["W A S D", "Move (or the arrows)"],
      ["J", "Shoot, block, rebound, jump ball"],
      ["K", "Drive, steal, box out"],
      ["L", "Defend, dash"],
      ["Q", `Pass to ${first}, call for the ball`],
      ["E", `Pass to ${second}, set a screen`],
      ["Shift", "Sprint"],
      ["U", "Ultimate"],
      ["X", "Cancel, fake a shot"],
      ["Enter", "Pause"],
    ],
  },
  zh: {
    you: "你",
    heading: "按键",
    start: "按 Enter 开始",
    paused: "已暂停，按 Enter 继续",
    again: "按 Enter 再来一局",
    lost: "服务已停止，对局记录已保存。",
    keys: ([first, second]) => [
      ["W A S D", "移动（或方向键）"],
      ["J", "投篮、盖帽、篮板、跳球"],
      ["K", "突破、抢断、卡位"],
      ["L", "防守、冲刺"],
      ["Q", `传给${first}、要球`],
      ["E", `传给${second}、掩护`],
      ["Shift", "加速"],
      ["U", "大招"],
      ["X", "取消、投篮假动作"],
      ["Enter", "暂停"],
    ],
  },
};

async function post(path, body) {
  const response = await fetch(path, { method: "POST", body: body && JSON.stringify(body) });
  if (!response.ok) throw new Error(`${path} answered ${response.status}`);
  return response.json();
}

class LiveGame extends HTMLElement {
  async connectedCallback() {
    const words = wordsFor(this);
    this.words = { ...words, ...LIVE_WORDS[words === WORDS.zh ? "zh" : "en"] };
    this.keyboard = new Keyboard();
    addEventListener("keydown", (event) => event.key === "Enter" && !event.repeat && this.onEnter(event));
    addEventListener("blur", () => this.running && this.stop(this.words.paused));
    await this.join();
    requestAnimationFrame((now) => this.animate(now));
  }

  async join() {
    const { record, you, opponent, skills } = await post("game");
    this.timeline = new Timeline(record);
    this.teams = [this.words.you, opponent];
    this.stage = new Stage(this.timeline, this.words, this.teams, you);
    this.skills = Object.entries(skills).map(([action, name]) => this.skillButton(Number(action), name, you));
    const allies = [0, 1, 2].filter((key) => key !== you).map((key) => this.stage.nameOf(key));
    const keys = this.words
      .keys(allies)
      .flatMap(([key, use]) => [make("dt", "", make("kbd", "", key)), make("dd", "", use)]);
    const screen = make(
      "div",
      "hoops-screen",
      this.stage.element,
      make("div", "hoops-skills", ...this.skills),
    );
    const side = make(
      "div",
      "hoops-side",
      make("p", "hoops-heading", this.words.heading),
      make("dl", "hoops-keys", ...keys),
    );
    this.replaceChildren(make("div", "hoops", screen, side));
    this.time = this.timeline.duration;
    this.over = false;
    this.stop(this.words.start);
  }

  skillButton(action, name, you) {
    const ultimate = action in this.timeline.players[you].ultimates;
    const button = make("button", ultimate ? "hoops-ultimate" : "", name);
    Object.assign(button, { type: "button", value: action, disabled: true, tabIndex: -1 });
    button.addEventListener("pointerdown", () => this.keyboard.tap(action));
    return button;
  }

  onEnter(event) {
    event.preventDefault();
    if (this.over) this.join().catch(() => this.stop(this.words.lost));
    else if (this.running) this.stop(this.words.paused);
    else [this.running, this.banner] = [true, ""];
  }

  stop(banner) {
    [this.running, this.banner] = [false, banner];
    this.stage.show(this.time, banner);
  }

  animate(now) {
    if (this.running) {
      // The next tick is asked for just before it is needed, so that a key takes effect as soon as it can.
      const elapsed = (now - this.drawn) / 1000;
      this.time = Math.min(this.time + elapsed, this.timeline.duration);
      if (!this.asking && this.time + elapsed + ROUND_TRIP_SECONDS >= this.timeline.duration) this.step();
      this.stage.show(this.time, this.banner);
    }
    this.drawn = now;
    requestAnimationFrame((next) => this.animate(next));
  }

  async step() {
    this.asking = true;
    try {
      const news = await post("step", this.keyboard.read());
      this.timeline.extend(news);
      if (this.timeline.frames.at(-1).poses[this.stage.you].action > LAST_MOVE) this.keyboard.forgetTaps();
      for (const button of this.skills) button.disabled = !news.legal.includes(Number(button.value));
      if (news.over) this.finish();
    } catch (error) {
      this.stop(this.words.lost);
      console.error(error);
    }
    this.asking = false;
  }

  finish() {
    const [ours, theirs] = this.timeline.frames.at(-1).score;
    [this.over, this.time] = [true, this.timeline.duration];
    this.stop(`${ours}–${theirs} · ${this.words.again}`);
  }
}

customElements.define("hoops-live", LiveGame);
