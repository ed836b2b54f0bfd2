// A transfer list: two panels side by side, of which the right one holds what is chosen.

const PANEL_PX = 100;

function transferOf(view, box) {
  if (box.childElementCount < 2 || !/transfer|shuttle/i.test(classOf(box))) return null;
  const isPanel = (at) =>
    view.shows(at) && view.rect(at).width >= PANEL_PX && view.rect(at).height >= PANEL_PX;
  const children = [...box.children].filter(isPanel);
  const panels = [children[0], children.at(-1)];
  const beside = children.length >= 2 && view.rect(panels[0]).right <= view.rect(panels[1]).left + 2;
  return beside ? { family: "transfer", box, panels } : null;
}

/** A panel's rows, without its title, which counts them and ticks them all. */
function panelRows(panel) {
  const title = panel.childElementCount > 1 ? panel.firstElementChild : null;
  const isRow = (row) =>
    !holds(title, row.item) && !WORDS.nothingFound.test(row.text) && !/为空$/.test(row.text);
  return rowsIn([panel]).filter(isRow);
}

const transferred = (field) => panelRows(field.panels[1]).map((row) => row.text);
const transferOptions = (field) => [...new Set(field.panels.flatMap(panelRows).map((row) => row.text))];

/** Ticks a row and presses the arrow that this wakes. Without arrows, the left panel's ticks do it all. */
async function transfer(id, text, chosen) {
  const { box, panels } = controlOf(id);
  const arrows = [...box.querySelectorAll("button")].filter(
    (at) => !panels.some((panel) => holds(panel, at)),
  );
  const row = panelRows(panels[chosen || !arrows.length ? 0 : 1]).find((one) => one.text === text);
  if (!row) return;
  await click(row.tick ?? row.label);
  await tick();
  const view = new View([box]);
  const awake = arrows.filter((arrow) => !isDisabled(view, arrow));
  if (awake.length === 1) await click(awake[0]);
}
