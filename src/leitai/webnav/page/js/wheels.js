// A phone's picker: wheels side by side, each a strip of rows that slides behind a band one row high.
// They are read as a cascade, since a choice takes one row of each, and a wheel may depend on the one before.

const BAND_TOLERANCE_PX = 2;
const MOST_SPIN_FRAMES = 90;
const STILL_BEFORE_RELEASE_MS = 320; // a wheel that is let go while it moves spins on

/** Each wheel as `{strip, frame}`, from left to right. What is drawn over it tells one from a virtual list. */
function wheelsIn(view) {
  const near = (a, b) => Math.abs(a - b) <= BAND_TOLERANCE_PX;
  const wheels = [];
  for (const strip of view.elements) {
    const rows = [...strip.children];
    // Rows that are tilted, to look like a drum, differ in height on the screen.
    const height = rows[0]?.offsetHeight;
    const frame = height && view.rect(parentOf(strip));
    if (!frame || frame.height < 3 * height || wheels.some((wheel) => holds(wheel.strip, strip))) continue;
    if (view.style(strip).transform === "none" && !near(view.rect(rows[0]).y, frame.y)) continue;
    const isRow = (row) =>
      near(row.offsetHeight, height) &&
      /[\p{L}\p{N}]/u.test(row.textContent) &&
      view.phrasesIn(row).length < 2;
    const veils = (at) => {
      const { top, bottom, left, right } = view.rect(at);
      const over = top >= frame.top - 2 && bottom <= frame.bottom + 2 && left < frame.x && right > frame.x;
      return over && view.style(at).position === "absolute" && !at.textContent.trim() && !isBlank(view, at);
    };
    if (rows.every(isRow) && view.elements.some((at) => !holds(strip, at) && veils(at)))
      wheels.push({ strip, frame: parentOf(strip) });
  }
  return wheels.sort((a, b) => view.rect(a.strip).left - view.rect(b.strip).left);
}

/** On a drum, rows that are hidden at the back may be level with the band too. */
function rowInBand(strip, frame) {
  const away = (row) => Math.abs(rectOf(row).y - rectOf(frame).y);
  const rows = [...strip.children].filter(
    (row) => styleOf(row).opacity !== "0" && styleOf(row).visibility === "visible",
  );
  return rows.reduce((best, next) => (away(next) < away(best) ? next : best), rows[0]);
}

function wheelRows(view, wheels) {
  return wheels.flatMap(({ strip, frame }, column) => {
    const leads = column < wheels.length - 1;
    const chosen = rowInBand(strip, frame);
    const items = [...strip.children].filter((item) => !isDisabled(view, item));
    return items.map((item) => ({
      item,
      strip,
      frame,
      column,
      text: tidy(item.textContent),
      label: item,
      level: 0,
      expander: leads ? item : null,
      sideways: leads,
      open: false,
      selected: item === chosen,
    }));
  });
}

function sendTouch(element, type, { left, top, width, height }) {
  const [x, y] = [left + width / 2, top + height / 2];
  const finger = new Touch({ identifier: 0, target: element, clientX: x, clientY: y, pageX: x, pageY: y });
  const touches = type === "touchend" ? [] : [finger];
  const init = { bubbles: true, cancelable: true, touches, targetTouches: touches, changedTouches: [finger] };
  element.dispatchEvent(new TouchEvent(type, init));
}

/** Pressing, moving and letting go: with the mouse, and with a finger. */
const DRAGS = [
  ["down", "move", "up"].map(
    (phase) => (item, at) => sendMouse(item, [`pointer${phase}`, `mouse${phase}`], at),
  ),
  ["start", "move", "end"].map((phase) => (item, at) => sendTouch(item, `touch${phase}`, at)),
];

/** Brings a row into the band: by a tap, or else by dragging it there. */
async function turnWheel({ item, strip, frame }) {
  const rows = [...strip.children];
  const offset = () => (rows.indexOf(rowInBand(strip, frame)) - rows.indexOf(item)) * item.offsetHeight;
  const comesToRestThere = async () => {
    for (let frames = 0, still = 0; still < 2 && frames < MOST_SPIN_FRAMES; frames += 1) {
      const before = rectOf(item).y;
      await tick();
      still = Math.abs(rectOf(item).y - before) < 1 ? still + 1 : 0;
    }
    return !offset();
  };
  if (!offset()) return;
  await click(item);
  for (const [press, move, release] of DRAGS) {
    if (await comesToRestThere()) return;
    const from = item.getBoundingClientRect();
    const to = new DOMRect(from.left, from.top + offset(), from.width, from.height);
    press(item, from);
    move(item, to);
    await new Promise((resolve) => setTimeout(resolve, STILL_BEFORE_RELEASE_MS));
    beginAction(item);
    release(item, to);
  }
}
