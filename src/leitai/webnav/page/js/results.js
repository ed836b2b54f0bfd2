// Reads the rows that a search brought: the largest table, or failing that the largest list of like things.

const MOST_RESULT_ROWS = 1000;

function tableRows(view, table) {
  const isRow = (at) =>
    (at.localName === "tr" || roleOf(at) === "row") && lineage(parentOf(at)).find(isTable) === table;
  const cellsOf = (row) => [...childrenOf(row)].filter((cell) => view.shows(cell));
  return view
    .within(table)
    .filter(isRow)
    .map((row) => ({
      heads:
        cellsOf(row).every((cell) => cell.matches("th, [role=columnheader]")) ||
        Boolean(row.closest("thead")),
      cells: cellsOf(row).map((cell) => view.textOf(cell)),
    }))
    .filter(({ cells }) => cells.some(Boolean));
}

const isTable = (element) => element.localName === "table" || ["table", "grid"].includes(roleOf(element));

function resultTable(view, isForm) {
  const tables = view.elements
    .filter((at) => isTable(at) && !isForm(at))
    .map((table) => tableRows(view, table));
  const size = (rows) =>
    rows.reduce((sum, row) => sum + (row.cells.length > 1 ? row.cells.length * (row.heads ? 1 : 2) : 0), 0);
  const rows = tables.reduce((best, next) => (size(next) > size(best) ? next : best), []);
  if (!size(rows)) return null;
  // A table that scrolls under a fixed head is two tables.
  const above =
    tables[tables.indexOf(rows) - 1]?.filter(
      (row) => row.heads || tables[tables.indexOf(rows) - 1].length === 1,
    ) ?? [];
  const body = rows.filter((row) => !row.heads && row.cells.length > 1).map((row) => row.cells);
  const head = rows.findLast((row) => row.heads) ?? above.at(-1);
  return { columns: head?.cells ?? [], rows: body.slice(0, MOST_RESULT_ROWS) };
}

function resultList(view, isForm) {
  let best = { weight: 0, items: [] };
  for (const list of view.elements) {
    if (list.childElementCount < 1 || view.phrasesIn(list).length < 2 || isInMenu(list) || isForm(list))
      continue;
    const shape = (item) => `${item.localName}.${item.classList[0]}`;
    const children = [...list.children].filter((item) => view.phrasesIn(item).length >= 2);
    const items = children.filter((item) => shape(item) === shape(children.at(-1)));
    const fresh = items.filter((item) =>
      view.phrasesIn(item).some((phrase) => !beforeSearch.has(phrase.node)),
    );
    const weight =
      fresh.length >= 2 ? fresh.length * fresh.reduce((sum, item) => sum + view.textOf(item).length, 0) : 0;
    if (weight > best.weight) best = { weight, items };
  }
  const rows = best.items
    .slice(0, MOST_RESULT_ROWS)
    .map((item) => view.phrasesIn(item).map((phrase) => phrase.text));
  return rows.length ? { columns: [], rows } : null;
}

let beforeSearch = new Set();

function expectResults() {
  beforeSearch = new Set(new View().phrases.map((phrase) => phrase.node));
}

function results() {
  const view = new View();
  const fields = findControls(view).filter(
    (control) => control.family !== "button" && control.kind !== "tab" && !isInPager(control.box),
  );
  const isForm = (element) => fields.some((field) => holds(element, field.box));
  return resultTable(view, isForm) ?? resultList(view, isForm);
}
