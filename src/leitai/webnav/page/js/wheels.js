// A phone's picker: wheels side by side, each a strip of rows that slides behind a band one row high.
// They are read as a cascade, since a choice takes one row of each, and a wheel may depend on the one before.

const BAND_TOLERANCE_PX = 2;
const STILL_BEFORE_RELEASE_MS = 130; // a wheel that is let go while it moves spins on

/** Each wheel as `{strip, band}`, from left to right. The band tells one from a virtual list. */
function wheelsIn(view) {
  const near = (a, b) => Math.abs(a - b) <= BAND_TOLERANCE_PX;
  const wheels = [];
  for (const strip of view.elements) {
    if (!strip.childElementCount || view.style(strip).transform === "none") continue;
    const rows = [...strip.children];
    if (!rows.every((row) => view.phrasesIn(row).length === 1)) continue;
    const { height } = view.rect(rows[0]);
    const frame = view.rect(parentOf(strip));
    if (frame.height < 3 * height || !rows.every((row) => near(view.rect(row).height, height))) continue;
    const band = view.elements.find(
      (at) =>
        view.style(at).position === "absolute" &&
        !view.phrasesIn(at).length &&
        near(view.rect(at).height, height) &&
        near(view.rect(at).y, frame.y) &&
        covers(view.rect(at), frame),
    );
    if (band) wheels.push({ strip, band });
  }
  return wheels.sort((a, b) => view.rect(a.strip).left - view.rect(b.strip).left);
}

function wheelRows(view, wheels) {
  return wheels.flatMap(({ strip, band }, column) => {
    const leads = column < wheels.length - 1;
    const items = [...strip.children].filter((item) => !isDisabled(view, item));
    return items.map((item) => ({
      item,
      band,
      column,
      text: view.textOf(item),
      label: item,
      level: 0,
      expander: leads ? item : null,
      sideways: leads,
      open: false,
      selected: covers(view.rect(item), { x: view.rect(item).x, y: view.rect(band).y }),
    }));
  });
}

/** Brings a row into the band: by a tap, or else by dragging it there. */
async function turnWheel({ item, band }) {
  const offset = () => rectOf(band).y - rectOf(item).y;
  const isThere = () => Math.abs(offset()) < rectOf(item).height / 2;
  if (isThere()) return;
  await click(item);
  await tick();
  if (isThere()) return;
  const from = item.getBoundingClientRect();
  const to = new DOMRect(from.left, from.top + offset(), from.width, from.height);
  sendMouse(item, ["pointerdown", "mousedown"], from);
  sendMouse(item, ["pointermove", "mousemove"], to);
  await new Promise((resolve) => setTimeout(resolve, STILL_BEFORE_RELEASE_MS));
  beginAction(item);
  sendMouse(item, ["pointerup", "mouseup"], to);
}
