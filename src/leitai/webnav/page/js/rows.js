// Reads a list, a tree or a cascade as rows of text, each with its depth, its expander and its tick.

const WHOLE_ROW = "[role=option], [role^=menuitem], a, label, button";
const LIKELY_ROW = "[role=treeitem], li, dd, dt, tr";
const LIST_ACTIONS = /^(取消|关闭|清空|清除|重置|全选|全不选|反选|全部清除)$/;
const DOM_LEVEL_PX = 8;
const COLUMN_PX = 50;

function itemOf(view, phrase) {
  const line = lineage(phrase.element, 7).filter((at) => view.facts.has(at));
  const oneLine = (at) => view.phrasesIn(at).every((other) => sameLine(other.rect, phrase.rect));
  const few = (at) => view.phrasesIn(at).filter((other) => /[\p{L}\p{N}]/u.test(other.text)).length <= 3;
  const whole = line.find((at) => at.matches(WHOLE_ROW));
  const likely = line.find((at) => at.matches(LIKELY_ROW));
  if (whole && view.phrasesIn(whole).length <= 6) return whole;
  const own = line.find((at) => isPressable(view, at));
  if (
    likely &&
    oneLine(likely) &&
    (few(likely) || likely.matches("tr")) &&
    !(
      own &&
      own !== likely &&
      holds(likely, own) &&
      view.phrasesIn(likely).length > view.phrasesIn(own).length + 1
    )
  )
    return likely;
  if (own && oneLine(own) && few(own)) return own;
  const mixed = (at) => view.phrasesIn(at).some((other) => other.element === at) && oneLine(at);
  return line[1] && mixed(line[1]) ? line[1] : phrase.element;
}

/** Gives each small drawing to the row that it stands beside. */
function addMarks(view, rows) {
  const firstRow = new Map();
  for (const row of rows) {
    for (const at of lineage(row.item, 6)) if (!firstRow.has(at)) firstRow.set(at, row);
  }
  for (const element of view.elements) {
    const rect = view.rect(element);
    if (!isSmall(rect) || /[\p{L}\p{N}]/u.test(view.textOf(element))) continue;
    const row = lineage(element, 6)
      .map((at) => firstRow.get(at))
      .find(Boolean);
    if (row && sameLine(row.rect, rect)) row.marks.push(element);
  }
}

function hasHiddenChildren(view, row) {
  const scope = lineage(row.item, 4).findLast(
    (at) =>
      view.facts.has(at) &&
      view.phrasesIn(at).every((phrase) => sameLine(phrase.rect, row.rect)) &&
      !at.matches("ul, ol"),
  );
  const hidden = (at) =>
    at &&
    !view.phrasesIn(at).length &&
    at.childElementCount &&
    /[\p{L}\p{N}]/u.test(at.textContent) &&
    !at.matches("svg, script, style, li, dd");
  return Boolean(scope) && [...scope.children].some(hidden);
}

const opensSubmenu = (row) => /true|menu/.test(row.item.getAttribute("aria-haspopup") ?? "");

function expanderOf(view, row) {
  const isLeaf = (mark) =>
    lineage(mark, 2).some((at) => row.marks.includes(at) && NAMES.leaf.test(classOf(at)));
  const marks = row.marks.filter((mark) => !isLeaf(mark) && !/placeholder/.test(classOf(mark)));
  const drawn = (mark) => WORDS.expander.test(view.textOf(mark)) || drawsPointer(view, mark, WORDS.expander);
  const isCheckMark = (mark) =>
    view.rect(mark).x > row.rect.right && !WORDS.expander.test(view.textOf(mark)) && row.selected;
  const mark =
    marks.find((at) => NAMES.expander.test(iconNames(at)) && !isBlank(view, at)) ??
    marks.find((at) => !holds(row.tick, at) && drawn(at) && !isCheckMark(at));
  if (mark) return view.within(mark).at(-1);
  if (row.glyph || hasHiddenChildren(view, row)) return marks.find((at) => !holds(row.tick, at)) ?? row.label;
  if (opensSubmenu(row)) return row.label;
  return !row.selected &&
    !row.tickKind &&
    pseudoStyles(row.item).some(
      (style) => isTriangle(style) || WORDS.expander.test(style.content.replace(/["\s]/g, "")),
    )
    ? row.label
    : null;
}

function makeRow(view, item, phrases) {
  const counted = phrases.length > 1 && /^[(（]\d+[)）]$/.test(phrases.at(-1).text);
  const said = joined(counted ? phrases.slice(0, -1) : phrases);
  const text = said.replace(/^[▶▸►▷▼▾▽☐☑□■✓✔√]\s*|\s*[✓✔√›❯▶▸]$/g, "");
  return {
    item,
    text,
    glyph: /^[▶▸►▷▼▾▽]/.test(said),
    label: phrases[0].element,
    rect: union(phrases.map((phrase) => phrase.rect)),
    marks: [],
  };
}

function completeRow(view, row) {
  const holder = lineage(row.item, 4).find((at) => /treeitem|option|menuitem/.test(roleOf(at))) ?? row.item;
  const tick = row.marks.find(
    (mark) =>
      !NAMES.expander.test(iconNames(mark)) &&
      view.rect(mark).x < row.rect.x &&
      (tickOf(view, mark) || NAMES.tick.test(classOf(mark))),
  );
  const input =
    tick?.closest("label")?.querySelector("input") ??
    (holder.querySelector("ul, [role=group]")
      ? null
      : holder.querySelector("input[type=checkbox], input[type=radio]"));
  // CSS may draw the tick before the row, or before something in it, with no element of its own.
  const ticked = !tick && lineage(row.label).find((at) => holds(row.item, at) && tickOf(view, at));
  row.tick = tick && view.within(tick).at(-1);
  row.tickKind =
    input?.type ??
    (tick
      ? (view
          .within(tick)
          .map((at) => tickOf(view, at))
          .find(Boolean) ?? (/radio/.test(classOf(tick)) ? "radio" : "checkbox"))
      : ticked && tickOf(view, ticked));
  const wrapper = parentOf(row.item);
  const speakers = tick
    ? [input, ...view.within(tick), tick.closest("[role=checkbox]")]
    : [input, holder, row.item, row.label, view.textOf(wrapper) === view.textOf(row.item) && wrapper];
  const declared = declaredState(speakers.filter(Boolean));
  row.stated = Boolean(tick) && declared !== null;
  const filled = ticked && chroma(styleOf(ticked, "::before").backgroundColor) > VIVID;
  row.selected = declared ?? Boolean(tick ? emphasis(view, tick) > 2 * VIVID : filled);
  row.expander = expanderOf(view, row);
  const toTheRight = row.expander !== row.label && row.expander && view.rect(row.expander).x > row.rect.right;
  row.sideways = Boolean(row.expander && (toTheRight || opensSubmenu(row)));
  // In a menu of actions, opening a branch by its text could carry the action out.
  if ((row.sideways || row.expander === row.label) && row.text.length <= 4 && commits(row.text)) {
    Object.assign(row, { expander: null, sideways: false });
  }
  row.open = holder.getAttribute("aria-expanded") === "true";
  // A child is indented, or nested deeper, or both.
  row.level = Math.round(
    row.rect.left - view.rect(view.elements[0]).left + DOM_LEVEL_PX * lineage(row.label).length,
  );
}

/** Leaves out what is no option: notes, group titles, disabled rows and the list's own buttons. */
function optionRows(view, rows) {
  const shape = (row) => `${row.item.localName}/${lineage(row.item).length}`;
  const pointing = (row) => view.style(row.label).cursor === "pointer";
  const acts = (text) => LIST_ACTIONS.test(text) || WORDS.confirm.test(text);
  const ordinary = rows.filter((row) => !acts(row.text.replaceAll(" ", "")));
  const mostPoint = ordinary.filter(pointing).length * 2 > ordinary.length;
  return rows.filter((row) => {
    if (!row.text || WORDS.loading.test(row.text) || (WORDS.nothingFound.test(row.text) && rows.length <= 2))
      return false;
    if (!ordinary.includes(row))
      return ordinary.some(
        (other) =>
          shape(other) === shape(row) &&
          parentOf(other.item) === parentOf(row.item) &&
          classOf(other.item).split(" ")[0] === classOf(row.item).split(" ")[0],
      );
    if (row.expander) return true;
    return (
      !WORDS.prompt.test(row.text) &&
      !isDisabled(view, row.item) &&
      !(mostPoint && !pointing(row) && !row.tick && !row.selected)
    );
  });
}

function rowsIn(roots, view = new View(roots)) {
  const items = new Map();
  // A phone's cascade slides its other levels out of the window.
  const slidAway = ({ rect }) => (rect.right < 0 || rect.left > innerWidth) && isBottomSheet(view);
  const wordy = view.phrases.filter(
    (phrase) => !WORDS.expander.test(phrase.text) && !/^[×✕✖✓✔√☐☑□■]$/.test(phrase.text) && !slidAway(phrase),
  );
  for (const phrase of wordy) {
    const item = itemOf(view, phrase);
    items.set(item, [...(items.get(item) ?? []), phrase]);
  }
  const all = [...items].map(([item, phrases]) => makeRow(view, item, phrases));
  addMarks(view, all);
  all.forEach((row) => completeRow(view, row));
  const rows = optionRows(view, all);
  // The lists of a cascade stand side by side, whether or not one is nested in a row of the other.
  const edges = [];
  const lefts = rows.some((row) => row.sideways) ? rows.map((row) => row.rect.left) : [];
  for (const left of lefts.sort((a, b) => a - b)) if (!(left <= edges.at(-1) + COLUMN_PX)) edges.push(left);
  for (const row of rows) row.column = edges.slice(1).filter((edge) => edge <= row.rect.left).length;
  return rows.sort((a, b) => a.column - b.column);
}
