// Recognises a calendar by its grid of days, months or years, and reads which period it shows.

const MONTH_NAMES = [
  ["一", "二", "三", "四", "五", "六", "七", "八", "九", "十", "十一", "十二"].map(
    (numeral) => `${numeral}月`,
  ),
  ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"],
];
const HEADER_REACH_PX = 130;

function monthIn(text) {
  const numbered = /(?:^|\D)(\d\d?)\s*月/.exec(text) ?? /\d{4}\s*[-/.年]\s*(\d\d?)(?!\d)/.exec(text);
  if (numbered) return Number(numbered[1]);
  const worded = text.toLowerCase().replace(/(十[一二])(?!月)/, "$1月");
  return Math.max(...MONTH_NAMES.map((names) => names.findLastIndex((name) => worded.includes(name)))) + 1;
}

/** Runs of phrases that count up from a start, laid out in a grid. A day may show a word in place of its number. */
function countingRuns(phrases, numberOf, { first, least, columns }) {
  const runs = [];
  let run = null;
  for (const phrase of phrases) {
    const number = numberOf(phrase.text);
    if (!number) continue;
    const last = run?.at(-1).number;
    if (run && number > last && number <= last + 3) run.push({ phrase, number });
    else if (first(number)) runs.push((run = [{ phrase, number }]));
    else run = null;
  }
  const across = (cells) => new Set(cells.map(({ phrase }) => Math.round(phrase.rect.x / 12))).size;
  return runs.filter((cells) => cells.length >= least && across(cells) >= columns);
}

function gridsIn(view) {
  const day = (text) => (/^\d\d?$/.test(text) && Number(text) <= 31 ? Number(text) : 0);
  const month = (text) => (text.length <= 4 ? monthIn(text) : 0);
  const year = (text) => (/^\d{4}年?$/.test(text) ? parseInt(text) : 0);
  const grids = {
    day: countingRuns(view.phrases, day, { first: (number) => number <= 2, least: 25, columns: 7 }),
    month: countingRuns(view.phrases, month, { first: (number) => number === 1, least: 12, columns: 2 }),
    year: countingRuns(view.phrases, year, { first: () => true, least: 9, columns: 3 }),
  };
  if (!grids.day.length && !grids.month.length) {
    const bare = countingRuns(view.phrases, day, { first: (number) => number === 1, least: 12, columns: 3 });
    grids.month = bare.filter((cells) => cells.length === 12);
  }
  // Some pickers lay their months or years over the days, so only a grid that nothing covers counts.
  const covered = (cells, unit) =>
    unit !== "year" &&
    [...grids.year, ...(unit === "day" ? grids.month : [])].some((other) =>
      covers(extentOf(cells), extentOf(other)),
    );
  return Object.entries(grids)
    .map(([unit, runs]) => ({ unit, runs: runs.filter((cells) => !covered(cells, unit)) }))
    .find(({ runs }) => runs.length);
}

const extentOf = (cells) => union(cells.map(({ phrase }) => phrase.rect));

/** The nearest line above a grid that names a year, with the month and the boxes in that line. */
function headerOf(view, cells) {
  const grid = extentOf(cells);
  const boxes = view.elements.filter((at) => at.localName === "select" || isTyped(at));
  const shown = boxes.map((element) => ({
    element,
    rect: view.rect(element),
    text: element.selectedOptions?.[0]?.text ?? element.value,
  }));
  const over = ({ rect }) =>
    rect.y < grid.top &&
    grid.top - rect.y < HEADER_REACH_PX &&
    rect.x > grid.left - 30 &&
    rect.x < grid.right + 30;
  const pieces = [...view.phrases, ...shown].filter(over);
  const year = pieces.filter(({ text }) => /\d{4}/.test(text)).sort((a, b) => b.rect.y - a.rect.y)[0];
  if (!year) return null;
  const line = pieces
    .filter(({ rect }) => sameLine(rect, year.rect))
    .sort((a, b) => a.rect.left - b.rect.left);
  const text = line.map((piece) => piece.text).join(" ");
  const month = monthIn(text) || Number(line.find((piece) => /^\d\d?$/.test(piece.text))?.text ?? 0);
  return {
    year: Number(/\d{4}/.exec(text)[0]),
    month,
    line: line.filter((piece) => /[\p{L}\p{N}]/u.test(piece.text) && !/^[上下前后]/.test(piece.text)),
  };
}

/** The small things on the title's line, which turn the pages. What each does is learned by pressing it. */
function arrowsOf(view, sheets) {
  const titles = sheets.flatMap(({ header }) => header.line);
  const title = union(titles.map((piece) => piece.rect));
  const titleBoxes = titles
    .filter(({ element }) => isTyped(element))
    .map(({ element }) => boxOf(view, element));
  const arrows = [];
  for (const element of view.elements) {
    const rect = view.rect(element);
    const text = view.textOf(element);
    if (
      rect.width < 5 ||
      rect.width > 60 ||
      rect.height < 5 ||
      rect.height > 60 ||
      Math.abs(rect.y - title.y) > 14
    )
      continue;
    if (
      (/[\p{L}\p{N}]/u.test(text) &&
        !/^([上下前后]一?个?[月年页]|prev|next)/i.test(text.replace(/^\W*?(?=\p{L})/u, ""))) ||
      titles.some((piece) => covers(piece.rect, rect) || holds(element, piece.element))
    )
      continue;
    if (titleBoxes.some((box) => holds(box, element))) continue;
    if (NAMES.close.test(classOf(element)) || /[×✕]/.test(text)) continue;
    // A button may be drawn in layers.
    const outer = arrows.findIndex((other) => holds(other, element) || covers(view.rect(other), rect));
    if (outer >= 0) arrows.splice(outer, 1);
    arrows.push(element);
  }
  const middles = sheets.map(({ cells }) => extentOf(cells).x);
  return arrows
    .sort((a, b) => view.rect(a).x - view.rect(b).x)
    .map((element) => {
      const offsets = middles.map((middle) => Math.abs(view.rect(element).x - middle));
      const sheet = offsets.indexOf(Math.min(...offsets));
      return { element, sheet, forward: view.rect(element).x > middles[sheet] };
    });
}

const clockInput = (view) =>
  view.elements.find((at) => isTyped(at) && (/时间/.test(at.placeholder) || /^\d\d:\d\d/.test(at.value)));

/** A small box each for the hour, the minute and perhaps the second. */
const clockParts = (view) =>
  view.elements.filter(
    (at) =>
      isTyped(at) &&
      (at.maxLength === 2 || /^(23|24|59|60)$/.test(at.max)) &&
      view.rect(at).y > view.rect(popup.roots[0]).y,
  );

/** Columns of hours, minutes and seconds. */
function clockColumns(view) {
  const columns = new Map();
  for (const phrase of view.phrases.filter(({ text }) => /^\d\d$/.test(text))) {
    const list = lineage(phrase.element, 4).find((at) => view.phrasesIn(at).length > 1);
    columns.set(list, [...(columns.get(list) ?? []), phrase]);
  }
  return [...columns.values()].filter(
    (column) =>
      column.length >= 12 && column[0].text === "00" && Math.abs(column[0].rect.x - column[1].rect.x) < 4,
  );
}

/** The calendar as plain data, `Calendar` in popup.py, or null. Its elements stay in `popup.calendar`. */
function calendarIn(view) {
  const found = gridsIn(view);
  const clocks = clockColumns(view);
  // A calendar that slides keeps the months on either side just outside the window.
  const inSight = (found?.runs ?? []).filter(
    (cells) => extentOf(cells).x > 0 && extentOf(cells).x < innerWidth,
  );
  const slides = found?.runs.length === 3 && inSight.length === 1;
  const sheets = (slides ? inSight : (found?.runs ?? [])).map((cells) => ({
    cells,
    header: headerOf(view, cells),
  }));
  const titled = sheets.filter(({ header }) => header && (found.unit !== "day" || header.month));
  const readable = found?.unit === "year" ? sheets : titled;
  if (!readable.length && found?.unit !== "day" && clocks.length < 2) return null;
  const arrows = titled.length ? arrowsOf(view, titled) : [];
  popup.calendar = { sheets: readable, arrows, clocks };
  const timed = view.phrases.some(({ text }) => /时间|\d\d:\d\d/.test(text)) || Boolean(clockInput(view));
  return {
    unit: found?.unit ?? "time",
    sheets: readable.map(({ cells, header }) =>
      found.unit === "year" ? [cells[0].number, cells.at(-1).number] : [header.year, header.month],
    ),
    arrows: arrows.map(({ sheet, forward }) => [sheet, forward]),
    clocks: clocks.length,
    timed: timed || clocks.length >= 2 || clockParts(view).length >= 2,
    slides: readable.length < (found?.runs.length ?? 0),
    ranged: view.elements.slice(0, 3).some((at) => NAMES.range.test(classOf(at))),
  };
}

/** A quicker look than `lookAtPopup`, for turning pages. */
const lookAtCalendar = () => calendarIn(new View(popup.roots)) ?? calendarIn(new View(popupRoots()));

/** Presses an arrow up to some times, for as long as the calendar turns at once. */
async function turnCalendar(arrow, times) {
  const shown = () => JSON.stringify(calendarIn(new View(popup.roots)));
  for (let turn = 1, before = shown(); popup.calendar.arrows[arrow]?.element.isConnected; turn += 1) {
    await click((popup.lastArrow = popup.calendar.arrows[arrow].element));
    await microtasks();
    const after = shown();
    if (turn >= times || after === before) return;
    before = after;
  }
}

/** Sets the year or the month where the title is made of native lists. Says whether one changed. */
function jumpCalendar(year, month) {
  for (const { element } of popup.calendar.sheets[0].header?.line ?? []) {
    if (element.localName !== "select") continue;
    const meant = ({ text }) =>
      /\d{4}/.test(text) ? parseInt(text) === year : (monthIn(text) || Number(text)) === month;
    const option = [...element.options].find(meant);
    if (!option || option.selected) continue;
    beginAction(element);
    option.selected = true;
    sendEvent(element, "change");
    return true;
  }
  return false;
}

async function pickCell(sheet, number) {
  const { cells } = popup.calendar.sheets[sheet];
  const view = new View(popup.roots);
  let cell = cells.find((one) => one.number === number)?.phrase.element;
  if (!cell) {
    // A word such as 今天 stands in for this day: count along from a day that shows its number.
    const known = cells.findLast((one) => one.number < number) ?? cells[0];
    cell =
      view.phrases[view.phrases.findIndex(({ node }) => node === known.phrase.node) + number - known.number]
        ?.element;
  }
  if (!cell || lineage(cell, 2).some((at) => isDisabled(view, at))) return false;
  hover(cell);
  await click(cell);
  return true;
}

/** Clicks one number in the hours, minutes or seconds. */
async function pickClock(column, number) {
  const cell = popup.calendar.clocks[column]?.find(({ text }) => Number(text) === number);
  if (cell) await click(cell.element);
  return Boolean(cell);
}

/** Where the clock is not on show: types into the calendar's box for a time, or presses its 选择时间. */
async function openClock(time) {
  const view = new View(popup.roots);
  const input = clockInput(view);
  const parts = clockParts(view);
  if (input && !input.readOnly) parts.splice(0, parts.length, input);
  for (const [at, part] of parts.entries()) {
    typeInto(part, part === input ? time : (time.split(":")[at] ?? "00"));
    sendEvent(part, "change");
    part.blur();
  }
  const opener = view.phrases.find(({ text }) => /^选择时间$/.test(text))?.element;
  if (opener && !parts.length) await click(opener);
}
