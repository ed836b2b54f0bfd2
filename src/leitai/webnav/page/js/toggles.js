// Finds radios, checkboxes and switches that say what they are, by a native input or an ARIA role.

const TOGGLE_ROLES = { radio: "radio", checkbox: "checkbox", switch: "checkbox" };
const OWN_TEXT_GAP_PX = 28;

const isNativeToggle = (element) =>
  element.localName === "input" && (element.type === "radio" || element.type === "checkbox");

/** The element that stands for a hidden input: its label, the widget drawn after it, or its wrapper. */
function toggleFace(view, input) {
  if (view.shows(input)) return input;
  const wrapper = lineage(input, 4)
    .slice(1)
    .find((at) => view.shows(at) && (at.localName === "label" || roleOf(at) in TOGGLE_ROLES));
  const next = input.nextElementSibling;
  const drawn =
    next &&
    view.shows(next) &&
    !next.matches("input, select, br") &&
    view.rect(next).height <= BOX_HEIGHT_PX.oneLine;
  const alone = (at) => at.querySelectorAll("input").length === 1;
  const [inner, outer] = lineage(input, 3)
    .slice(1)
    .filter((at) => view.shows(at));
  // A switch's track may slide behind a small window.
  const slides = outer && view.style(outer).overflowX === "hidden" && outer.childElementCount === 1;
  const parent = slides && view.rect(outer).width <= 90 ? outer : inner;
  const snug =
    parent &&
    alone(parent) &&
    view.rect(parent).height <= 44 &&
    view.rect(parent).width <= 240 &&
    (view.within(parent).length > 1 || isSmall(view.rect(parent)) || isDrawnSwitch(view, parent));
  const label = [...input.labels].find(
    (at) => view.shows(at) && distance(view.rect(at), view.rect(parent ?? at)) === 0,
  );
  if (wrapper && alone(wrapper)) return wrapper;
  // A switch may stand between the names of its two states.
  if (snug && view.within(parent).some((at) => at !== next && isDrawnSwitch(view, at))) return parent;
  return (drawn && next) || (snug && parent) || label;
}

/** A pill with a knob, and at most a word such as 开 in it. */
function isDrawnSwitch(view, element) {
  const { width, height } = view.rect(element);
  if (height < 12 || height > 34 || width < height * 1.5 || width > 90 || view.textOf(element).length > 4)
    return false;
  const style = view.style(element);
  if (
    (style.cursor !== "pointer" && !listening.has(element)) ||
    parseFloat(style.borderTopLeftRadius) < height * 0.4 ||
    !isFramed(view, element)
  )
    return false;
  const knob = (size) =>
    Math.abs(parseFloat(size.width) - parseFloat(size.height)) < 2 && parseFloat(size.height) >= height * 0.6;
  const parts = [
    ...view
      .within(element)
      .slice(1)
      .filter((at) => isPainted(view.style(at).backgroundColor))
      .map(view.rect),
    ...pseudoStyles(element),
  ];
  return /switch/i.test(classOf(element)) || parts.some(knob);
}

function isSwitch(view, toggle) {
  const { width, height } = view.rect(toggle.box);
  const named = /switch/i.test(
    `${roleOf(toggle.box)} ${namesAround(toggle.input ?? toggle.box, 2)} ${classOf(toggle.box)}`,
  );
  // With its label after it, a switch is read as any checkbox is.
  const labelled = [...(toggle.input?.labels ?? [])].some((label) =>
    view
      .phrasesIn(label)
      .some(({ text, rect }) => !WORDS.onOrOff.test(text) && rect.left >= view.rect(toggle.box).right),
  );
  return (
    toggle.kind === "checkbox" &&
    !labelled &&
    (named ||
      isDrawnSwitch(view, toggle.box) ||
      (!view.textOf(toggle.box) && width > height * 1.6 && height <= 32))
  );
}

/** A toggle's own text is inside it, in its label, or just to its right. */
function ownPhrases(view, toggle) {
  const wordy = (phrases) => phrases.filter((phrase) => /[\p{L}\p{N}]/u.test(phrase.text));
  const inside = wordy(view.phrasesIn(toggle.box));
  if (inside.length) return inside;
  const rect = view.rect(toggle.box);
  const label = [...(toggle.input?.labels ?? [])].find(
    (at) => view.shows(at) && distance(view.rect(at), rect) <= 2 * OWN_TEXT_GAP_PX,
  );
  const labelled = label && label.querySelectorAll("input").length <= 1 ? wordy(view.phrasesIn(label)) : [];
  if (labelled.length) return labelled;
  const next = view.phrases[view.facts.get(toggle.box).textEnd];
  const gap = next ? next.rect.left - rect.right : Infinity;
  return gap > -4 && gap <= OWN_TEXT_GAP_PX && sameLine(next.rect, rect) && !/[:：]$/.test(next.text)
    ? [next]
    : [];
}

function findToggles(view, taken) {
  const toggles = [];
  for (const input of [...view.elements, ...view.unseen].filter(isNativeToggle)) {
    const box = toggleFace(view, input);
    if (box && !taken.has(box)) toggles.push({ family: "toggle", kind: input.type, input, box });
  }
  for (const element of view.elements.filter(
    (at) => (roleOf(at) in TOGGLE_ROLES || isDrawnSwitch(view, at)) && !taken.has(at),
  )) {
    const isSame = ({ input, box }) =>
      holds(element, input ?? box) || holds(box, element) || covers(view.rect(element), view.rect(box));
    if (toggles.some(isSame)) continue;
    toggles.push({ family: "toggle", kind: TOGGLE_ROLES[roleOf(element)] ?? "checkbox", box: element });
  }
  for (const toggle of toggles) {
    toggle.switches = isSwitch(view, toggle);
    toggle.phrases = toggle.switches ? view.phrasesIn(toggle.box) : ownPhrases(view, toggle);
  }
  toggles.sort((a, b) => view.order(a.box) - view.order(b.box));
  takeNamesBefore(view, toggles);
  for (const toggle of toggles)
    toggle.caption = toggle.switches ? "" : tidyCaption(titleIn(view, toggle.phrases));
  return toggles;
}

/** In a row such as 男○ 女○, which ends with a bare toggle, each one's name stands before it. */
function takeNamesBefore(view, toggles) {
  toggles.forEach((last, end) => {
    if (last.phrases.length || last.box !== last.input) return;
    const before = ({ box }) => view.phrases[view.facts.get(box).text - 1];
    const isChained = (one, next) =>
      one?.kind === next.kind && one.phrases[0] === before(next) && !one.input?.labels.length;
    let start = end;
    while (isChained(toggles[start - 1], toggles[start])) start -= 1;
    const row = toggles.slice(start, end + 1);
    const adjoins = (toggle) => before(toggle) && distance(before(toggle).rect, view.rect(toggle.box)) < 16;
    if (row.length > 1 && row.every(adjoins) && !/[:：]$/.test(before(row[0]).text))
      for (const toggle of row) toggle.phrases = [before(toggle)];
  });
}

function isToggleOn(view, { box, input }) {
  if (box.hasAttribute("aria-checked")) return declaredState([box]);
  const named = /checked|radioed|onswitch/i.test(classOf(box).replace(/un-?checked/gi, ""));
  // Some widgets never tell the input that they hide.
  if (input) return input.checked || (named && !view.shows(input));
  return named || (declaredState(view.within(box).slice(0, 4)) ?? emphasis(view, box) > 3 * VIVID);
}

/** Splits toggles into the groups that a person sees: neighbours of one kind with no caption between them. */
function groupToggles(view, toggles, isCaptionBetween) {
  const groups = [];
  for (const toggle of toggles) {
    const last = groups.at(-1)?.at(-1);
    const names = [last?.input?.name, toggle.input?.name];
    const named = toggle.kind === "radio" && names.every(Boolean);
    const near =
      last &&
      distance(view.rect(last.box), view.rect(toggle.box)) < 900 &&
      Math.abs(view.rect(last.box).y - view.rect(toggle.box).y) < 70;
    const together = named ? names[0] === names[1] : near && !isCaptionBetween(last.box, toggle.box);
    if (last?.kind === toggle.kind && together && !last.switches && !toggle.switches)
      groups.at(-1).push(toggle);
    else groups.push([toggle]);
  }
  return groups;
}
