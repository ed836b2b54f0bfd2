// What the person is holding and has just tapped. Keys go by their place, so any layout or input method works.

const DIRECTION_OF_KEY = {
  KeyW: [0, 1],
  KeyS: [0, -1],
  KeyA: [-1, 0],
  KeyD: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
};
// The game's move actions, with the basket end at the top.
const MOVE_OF_DIRECTION = [
  [5, 1, 6],
  [3, 0, 4],
  [7, 2, 8],
];
const BUTTON_OF_KEY = {
  KeyJ: "shoot",
  Space: "shoot",
  KeyK: "drive",
  KeyL: "defend",
  KeyQ: "first",
  KeyE: "second",
  KeyU: "ultimate",
  KeyX: "cancel",
  ShiftLeft: "sprint",
  ShiftRight: "sprint",
};
// A tap that comes a moment too soon still counts.
const TAP_TICKS = 2;

class Keyboard {
  constructor() {
    this.held = new Set();
    this.touched = new Set(); // since the last tick, so that a tap between two ticks is not lost
    this.taps = [];
    addEventListener("keydown", (event) => this.onKeyDown(event));
    addEventListener("keyup", (event) => this.held.delete(event.code));
    addEventListener("blur", () => this.held.clear());
  }

  onKeyDown(event) {
    const known = event.code in DIRECTION_OF_KEY || event.code in BUTTON_OF_KEY;
    if (!known || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (event.repeat) return;
    this.held.add(event.code);
    this.touched.add(event.code);
    if (event.code in BUTTON_OF_KEY) this.tap(BUTTON_OF_KEY[event.code]);
  }

  tap(button) {
    this.taps.unshift({ button, ticks: TAP_TICKS });
  }

  forgetTaps() {
    this.taps = [];
  }

  // Call once a tick.
  read() {
    const steering = (keys) =>
      [...keys].flatMap((key) => (key in DIRECTION_OF_KEY ? [DIRECTION_OF_KEY[key]] : []));
    const directions = steering(steering(this.held).length ? this.held : this.touched);
    const [x, z] = [0, 1].map((axis) => Math.sign(directions.reduce((sum, step) => sum + step[axis], 0)));
    const buttons = [
      ...this.taps.map((tap) => tap.button),
      ...[...this.held].flatMap((key) => BUTTON_OF_KEY[key] ?? []),
    ];
    this.touched.clear();
    this.taps = this.taps.filter((tap) => --tap.ticks > 0);
    return { move: MOVE_OF_DIRECTION[1 - z][1 + x], buttons };
  }
}
