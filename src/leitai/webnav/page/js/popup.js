// A pop-up is whatever comes into view beside a field when it is clicked, wherever it lives in the DOM.

const POPUP_GAP_PX = 70;
let popup = null;

/** Notes what is on show before a field is touched. */
function expectPopup(id) {
  const control = controlOf(id);
  const view = new View();
  const inline = control.family === "tree";
  const key = ({ text, rect }) =>
    `${text}@${Math.round(rect.left + scrollX)},${Math.round(rect.top + scrollY)}`;
  const before = new Set([
    ...view.phrases.map((phrase) => phrase.node),
    ...view.phrases.map(key),
    ...view.elements,
  ]);
  popup = { id, before, key, inline, roots: inline ? [control.box] : [] };
}

/** The roots of what has appeared: each is the largest element that holds nothing that was there before. */
function popupRoots() {
  if (popup.inline) return popup.roots;
  const { box, caption } = controlOf(popup.id);
  const view = new View();
  watchChanges(view);
  const anchor = view.rect(box);
  const isOld = (phrase) => popup.before.has(phrase.node) || popup.before.has(popup.key(phrase));
  const found = new Set();
  // A label may float up from the face, onto the box's edge.
  const isOnFace = ({ element, rect, text }) =>
    (holds(box, element) && covers(anchor, rect)) || (text === caption && distance(anchor, rect) < 8);
  const fresh = view.phrases.filter((phrase) => !isOld(phrase) && !isOnFace(phrase));
  const inputs = view.elements.filter((at) => isTyped(at) && !popup.before.has(at) && !holds(box, at));
  for (const element of [...fresh.map((phrase) => phrase.element), ...inputs]) {
    if ([...found].some((root) => holds(root, element))) continue;
    const isNew = (at) =>
      !holds(at, box) && !(holds(box, at) && popup.before.has(at)) && !view.phrasesIn(at).some(isOld);
    const line = lineage(element);
    const root = line[line.findIndex((at) => !isNew(at)) - 1];
    if (root) found.add(root);
  }
  const extent = (root) =>
    union(
      [
        ...view.phrasesIn(root),
        ...view
          .within(root)
          .filter(isTyped)
          .map((at) => ({ rect: view.rect(at) })),
      ].map(({ rect }) => rect),
    );
  const floats = (root) =>
    [...lineage(root).filter((at) => !holds(at, box)), ...view.within(root).slice(0, 4)].some((at) =>
      isFloating(view.style(at)),
    );
  const isList = (root) =>
    view.phrasesIn(root).length >= 2 && root.localName !== "table" && !root.matches("tbody, tr");
  const isMessage = (root) =>
    roleOf(root) === "alert" ||
    (view.phrasesIn(root).length === 1 &&
      !root.querySelector("li, [role=option]") &&
      /error|invalid|explain|tooltip/i.test(view.within(root).map(classOf).join(" ")));
  const roots = [];
  const reach = [anchor];
  for (const root of [...found]
    .filter((at) => (floats(at) || isList(at)) && !isMessage(at))
    .sort((a, b) => distance(extent(a), anchor) - distance(extent(b), anchor))) {
    const outline =
      view.rect(root).height > 0 && view.rect(root).width < innerWidth * 0.9
        ? union([extent(root), view.rect(root)])
        : extent(root);
    const dialog = [root, ...root.children].some(
      (at) => view.style(at).position === "fixed" && view.phrasesIn(at).length >= 3,
    );
    if (!dialog && !reach.some((rect) => distance(rect, outline) <= POPUP_GAP_PX)) continue;
    roots.push(root);
    reach.push(outline);
  }
  popup.roots = roots.sort((a, b) => view.order(a) - view.order(b));
  return popup.roots;
}

/** The ways to open a field, in order: its middle, its arrow, and an icon just after it. */
async function openPopup(way) {
  const control = controlOf(popup.id);
  const view = new View([lineage(control.box, 3).at(-1)]);
  const rect = view.rect(control.box);
  const beside = (at) =>
    isSmall(view.rect(at)) &&
    view.rect(at).x > rect.x &&
    distance(view.rect(at), rect) < 14 &&
    !view.textOf(at);
  const isOpener = (at) =>
    NAMES.arrow.test(iconNames(at)) || NAMES.date.test(iconNames(at).replace(NAMES.notDate, ""));
  const saysChoose = (at) =>
    isPressable(view, at) &&
    distance(view.rect(at), rect) < 24 &&
    /^(请?选择|[.…]+)$/.test(view.textOf(at) || at.value);
  const icon = () =>
    arrowOf(view, control.box) ??
    view.elements.findLast((at) => (beside(at) && isOpener(at)) || saysChoose(at));
  const target = way === 0 ? middleOf(control) : icon();
  if (!target) return false;
  if (way === 0) hover(target);
  await click(target);
  return true;
}

/** Somewhere dull to click: the element around the whole form, so that a dialog which holds it stays open. */
function backdropOf(box) {
  const others = [...registry.values()]
    .map((control) => control.box)
    .filter((other) => other !== box && other.isConnected && !holds(box, other));
  const around = lineage(box)
    .slice(1)
    .find(
      (at) =>
        others.filter((other) => holds(at, other)).length >= 2 && rectOf(at).height > BOX_HEIGHT_PX.oneLine,
    );
  return around && !around.matches(`label, ${PRESSED}`) && styleOf(around).cursor !== "pointer"
    ? around
    : box.ownerDocument.body;
}

/** An empty sheet over the whole window that came with the pop-up, to catch a click elsewhere. */
function veilOfPopup() {
  const veil = elementAt({ x: 1, y: 1 });
  const fresh = veil && !popup.before.has(veil) && !veil.textContent.trim();
  return fresh && rectOf(veil).width > innerWidth * 0.9 ? veil : null;
}

/** A phone's picker slides up from the bottom edge, and often has no other way out than its 确定. */
function isBottomSheet(view) {
  return view.elements.some((at) => {
    const { width, bottom, top } = view.rect(at);
    return width >= innerWidth - 20 && Math.abs(bottom - innerHeight) < 4 && top > innerHeight / 4;
  });
}

/** The ways to close a pop-up, in order: a click elsewhere, its close button, its field, Escape, a sheet's 确定. */
async function closePopup(way) {
  const control = controlOf(popup.id);
  const target = middleOf(control);
  if (way === 0) {
    unhover(target);
    popup.roots.filter((root) => root.isConnected).forEach(unhover);
    focused(control.box.ownerDocument)?.blur?.();
    await click(veilOfPopup() ?? backdropOf(control.box));
  } else if (way === 1) {
    const view = new View(popup.roots);
    const closer = findButtons(view, new Set(), []).find(
      (button) => /^(关闭|取消|[×✕✖])$/.test(button.caption) && !button.box.matches("li, dd, [role=option]"),
    );
    if (!closer) return false;
    await click(closer.box);
  } else if (way === 2) await click(arrowOf(viewOf(control), control.box) ?? target);
  else if (way === 4) return Boolean(control.input) && isBottomSheet(new View(popup.roots)) && confirmPopup();
  else {
    beginAction(target);
    ["keydown", "keyup"].forEach((type) => sendKey(control.input ?? target, type, "Escape", 27));
  }
  return true;
}

/** The pop-up's own 确定, which belongs to the field and not to the form. */
function popupConfirmer(view) {
  // A choice may bring up a question of the page's own, which is not the navigator's to answer.
  if (view.phrases.some(({ text }) => /[?？]$|^是否.{2,}[吗么]|^确[定认]要/.test(text))) return null;
  const rows = popup.rows ?? [];
  const confirms = ({ text, element }) =>
    WORDS.confirm.test(text.replaceAll(" ", "")) && !rows.some((row) => holds(row.item, element));
  const drawn = view.phrases.findLast(confirms)?.element;
  return (
    drawn ??
    view.elements.find((at) => at.matches("input[type=button]") && WORDS.confirm.test(tidyCaption(at.value)))
  );
}

async function confirmPopup() {
  const confirmer = popup.inline ? null : popupConfirmer(new View(popupRoots()));
  if (confirmer) await click(confirmer);
  return Boolean(confirmer);
}

/** The input that filters the pop-up's list: one inside the pop-up, or the field's own. */
function filterInput(view) {
  const { box } = controlOf(popup.id);
  const typable = (at) => isTyped(at) && !at.readOnly && !at.disabled;
  return (
    view.elements.find(typable) ??
    [...box.querySelectorAll("input")].find((at) => typable(at) && styleOf(at).display !== "none")
  );
}

function filterPopup(text) {
  const input = filterInput(new View(popup.roots));
  if (input) typeInto(input, text);
  return Boolean(input);
}

/** The scrolling box of a list that draws only the rows in sight, and the extent of those rows. */
function virtualList(view) {
  if (popup.rows?.[0]?.frame) return {};
  const scrolls = (at) =>
    at.scrollHeight > at.clientHeight + 8 &&
    view.style(at).overflowY !== "visible" &&
    view.phrasesIn(at).length > 1;
  const scroller = view.elements.findLast(scrolls);
  const drawn = scroller && union(view.phrasesIn(scroller).map((phrase) => phrase.rect));
  return scroller && scroller.scrollHeight - drawn.height >= 60 ? { scroller, drawn } : {};
}

function canScrollPopup() {
  const { scroller } = virtualList(new View(popup.roots));
  return Boolean(scroller) && scroller.scrollTop + scroller.clientHeight < scroller.scrollHeight - 2;
}

/** Moves such a list a page down, or to the top. Says whether it moved. */
function scrollPopup(toTop) {
  const view = new View(popup.roots);
  const { scroller, drawn } = virtualList(view);
  if (!scroller || (toTop && !scroller.scrollTop)) return false;
  const before = scroller.scrollTop;
  beginAction(scroller);
  scroller.scrollTop = toTop
    ? 0
    : before + Math.max(drawn.bottom - view.rect(scroller).top - 70, scroller.clientHeight / 2);
  sendEvent(scroller, "scroll");
  return scroller.scrollTop !== before;
}

/** The pop-up as plain data, `Popup` in popup.py, or null when none is open. */
function lookAtPopup() {
  const roots = popupRoots();
  if (!roots.length) return null;
  const view = new View(roots);
  const wheels = wheelsIn(view);
  const calendar = wheels.length ? null : calendarIn(view);
  popup.rows = calendar ? [] : wheels.length ? wheelRows(view, wheels) : rowsIn(roots, view);
  const { box, input, label } = controlOf(popup.id);
  // A sheet repeats its field's caption as a title.
  const [first, second] = popup.rows;
  if (second && first.text === label && first.level !== second.level) popup.rows.shift();
  const declared = [box, input, ...view.elements.slice(0, 12)].some(
    (at) => at?.getAttribute("aria-multiselectable") === "true",
  );
  const named = NAMES.multiple.test(
    [
      namesAround(box, 2),
      ...[...box.querySelectorAll("div, span"), ...view.elements.slice(0, 8)].map(classOf),
    ].join(" "),
  );
  const cursors = [...lineage(box, 2), ...box.querySelectorAll("*")].map((at) =>
    at.getAttribute("aria-activedescendant"),
  );
  const isStep = ({ text, element }) => WORDS.prompt.test(text) && NAMES.tab.test(namesAround(element, 4));
  const ticked = popup.rows.some((row) => row.tickKind === "checkbox");
  return {
    rows: popup.rows.map((row) => ({
      text: row.text,
      level: row.level,
      column: row.column,
      branch: Boolean(row.expander),
      sideways: row.sideways,
      open: row.open,
      selected: row.selected,
      stated: Boolean(row.stated),
      pointed: !row.tickKind && Boolean(row.item.id) && cursors.includes(row.item.id),
    })),
    calendar,
    wheels: wheels.length > 0,
    stepped: view.phrases.some(isStep),
    multiple: declared || named || ticked,
    searchable: Boolean(filterInput(view)),
    acts: offersActions(
      controlOf(popup.id),
      popup.rows.map(({ text }) => text),
    ),
    confirmable: Boolean(popupConfirmer(view)),
    loading: view.phrases.some((phrase) => WORDS.loading.test(phrase.text)),
  };
}

/** A row by its place in the last look. The list may have been redrawn since. */
function rowAt(place) {
  const { item, text, level } = popup.rows[place];
  if (item.isConnected && tidy(item.textContent).replaceAll(" ", "").includes(text.replaceAll(" ", "")))
    return popup.rows[place];
  return rowsIn(popupRoots()).find((row) => row.text === text && Math.abs(row.level - level) < DOM_LEVEL_PX);
}

async function clickRows(places, part) {
  for (const place of places) {
    const row = rowAt(place);
    const target = row && { expander: row.expander, tick: row.tick ?? row.label, label: row.label }[part];
    if (row?.frame) await turnWheel(row);
    if (!target || row.frame) continue;
    hover(target);
    await click(target);
  }
}

function hoverRow(place) {
  const { label } = rowAt(place) ?? {};
  if (!label) return;
  beginAction(label);
  hover(label);
}

/** Whether a row is drawn more strongly than the plainest, as a chosen one is. */
function standsOut(place) {
  const view = new View(popup.roots);
  const weights = popup.rows.map((row) => emphasis(view, row.item));
  return weights[place] > Math.min(...weights) + VIVID / 2;
}
