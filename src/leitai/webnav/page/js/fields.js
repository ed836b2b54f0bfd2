// Finds the boxes of a form: text boxes, native and drawn dropdowns, and trees that are always on show.

const TYPED = new Set([
  "text",
  "search",
  "tel",
  "url",
  "email",
  "number",
  "range",
  "date",
  "month",
  "time",
  "datetime-local",
]);
const NATIVE_DATE_FORMATS = {
  date: "%Y-%m-%d",
  month: "%Y-%m",
  time: "%H:%M",
  "datetime-local": "%Y-%m-%dT%H:%M",
};
const BOX_HEIGHT_PX = { least: 16, oneLine: 64, most: 200 };

/** First options that name a list which has no other caption. */
const headings = new WeakSet();
const knownLists = new WeakSet();

function isTyped(element) {
  if (element.localName === "input") return TYPED.has(element.type);
  return (
    element.localName === "textarea" ||
    (element.isContentEditable && !element.parentElement?.isContentEditable)
  );
}

const isBoxSized = ({ width, height }, most) =>
  width >= 30 && height >= BOX_HEIGHT_PX.least && height <= most;
const saysItDrops = (element) =>
  roleOf(element) === "combobox" ||
  /listbox|tree|true|menu/.test(element.getAttribute("aria-haspopup") ?? "");

/** Wrappers of the same size hold a box's icons and tags. */
function withWrappers(view, box) {
  const rect = view.rect(box);
  const fits = (other) =>
    Math.abs(other.width - rect.width) <= 6 && Math.abs(other.height - rect.height) <= 14;
  const onlyInside = (element) => view.phrasesIn(element).every((phrase) => covers(rect, phrase.rect));
  let outer = box;
  for (const parent of lineage(box, 5).slice(1)) {
    if (
      !view.facts.has(parent) ||
      !fits(view.rect(parent)) ||
      !onlyInside(parent) ||
      parent.matches("td, body")
    )
      break;
    outer = parent;
  }
  return outer;
}

/** The box that a person sees around an input, which may itself be bare, tiny or transparent. */
function boxOf(view, input) {
  const rect = view.rect(input);
  const showsChoice = input.readOnly || saysItDrops(input) || rect.width < 30 || !view.shows(input);
  let box = input;
  for (const parent of lineage(input, 7).slice(1)) {
    if (view.shows(box) && isFramed(view, box) && (box !== input || isOutlined(view.style(box)))) break;
    if (!view.facts.has(parent) || parent.matches("td, form, body")) break;
    if (view.rect(parent).height > (showsChoice ? BOX_HEIGHT_PX.most : rect.height + 30)) break;
    if (
      view
        .within(parent)
        .some((other) => other !== input && (isTyped(other) || other.matches("select, label")))
    )
      break;
    const foreign = (phrase) =>
      !covers(rect, phrase.rect) && (!showsChoice || !isInFrame(view, phrase, parent, input));
    if (view.phrasesIn(parent).some(foreign)) break;
    box = parent;
  }
  const drawn = lineage(input)
    .slice(0, lineage(input).indexOf(box) + 1)
    .findLast((at) => view.shows(at) && isFramed(view, at));
  return withWrappers(view, drawn ?? (view.shows(input) && rect.width >= 30 ? input : box));
}

function isInFrame(view, phrase, wrapper, input) {
  // An underline may also be a whole row's, so it counts only around the sliver of an input among tags.
  const amongTags = !input.readOnly && view.rect(input).width < 30;
  const framed = (at) =>
    amongTags ? isFramed(view, at) : isOutlined(view.style(at)) || isPainted(view.style(at).backgroundColor);
  const frame = lineage(wrapper, 4).find(
    (at) => view.shows(at) && framed(at) && view.rect(at).height <= BOX_HEIGHT_PX.most,
  );
  return (
    Boolean(frame) &&
    !frame.matches("td, form") &&
    !/[:：]$/.test(phrase.text) &&
    !holdsOtherFields(view, frame)
  );
}

const holdsOtherFields = (view, frame) =>
  view.within(frame).filter((at) => isTyped(at) || at.matches("select, label")).length > 1;

/** An empty input may be transparent, for its label to show through. */
const liesUnderLabel = (view, input) =>
  styleOf(input).opacity === "0" &&
  [...(input.labels ?? [])].some(
    (label) => view.shows(label) && distance(view.rect(label), rectOf(input)) === 0,
  );

/** The drawn dropdown that stands in for a hidden `<select>`. */
function faceOf(view, select) {
  const chosen = tidy(select.selectedOptions[0]?.text ?? "");
  const wrapper = view.facts.has(parentOf(select)) ? select : parentOf(select);
  const around = parentOf(wrapper);
  if (view.shows(around) && isOutlined(view.style(around)) && lineage(around, 2).some(saysItDrops))
    return around;
  return [wrapper.nextElementSibling, wrapper.previousElementSibling].find((face) => {
    if (!face || !view.shows(face) || face.matches("select, label, input")) return false;
    if (!isBoxSized(view.rect(face), BOX_HEIGHT_PX.most) || face.querySelector("select")) return false;
    if (NAMES.dropdown.test(classOf(face)) || (chosen && view.textOf(face).includes(chosen))) return true;
    return [...face.querySelectorAll("input")].some(saysItDrops);
  });
}

function hasHiddenList(view, box) {
  const near = [...box.children, box.nextElementSibling].filter(
    (element) => element && !view.phrasesIn(element).length,
  );
  const lists = near.filter(
    (element) =>
      !element.matches("script, style, select, svg") && !element.querySelector("input[type=text], select"),
  );
  return lists.some(
    (list) =>
      [...list.querySelectorAll("*")].filter((at) => !at.childElementCount && at.textContent.trim()).length >=
      2,
  );
}

/** A page that listens at the document gives no other sign that a box can be clicked. */
function looksLikeList(view, element) {
  const rect = view.rect(element);
  if (
    element.childElementCount < 2 ||
    !isBoxSized(rect, BOX_HEIGHT_PX.oneLine) ||
    element.matches("td, th") ||
    !isOutlined(view.style(element))
  )
    return false;
  // Several parts that can each be pressed are tabs, and what is hidden beside them is a panel.
  const parts = [...element.children].filter((at) => view.phrasesIn(at).length && isPressable(view, at));
  return (
    parts.length < 2 &&
    ((rect.width <= 400 && hasHiddenList(view, element)) || (!parts.length && arrowOf(view, element))) &&
    !view.within(element).some((at) => at.matches(PRESSED))
  );
}

/** A dropdown made of plain elements. Reading clicks it, so it needs a positive sign and a harmless caption. */
function isDrawnDropdown(view, element) {
  if (!isBoxSized(view.rect(element), BOX_HEIGHT_PX.oneLine) || leadsAway(element)) return false;
  const text = tidyCaption(view.textOf(element));
  if (WORDS.turnsPage.test(text)) return false;
  if (text.length > 40 || view.phrasesIn(element).length > 6) return false;
  // Its choice may read like an order, as 执行 does, once it is known for a list.
  if (lineage(element, 3).some((at) => knownLists.has(at))) return true;
  if (isInMenu(element) && !WORDS.filter.test(text)) return false;
  if (roleOf(element) === "combobox") return true;
  if (WORDS.prompt.test(text) && !/文件|图片|附件/.test(text)) return true;
  if (WORDS.prompt.test(view.textOf(valueCell(view, element)))) return !/文件|图片|附件/.test(text);
  if (purposeOf(text) !== "other" || WORDS.fold.test(text) || element.matches("summary, [role=tab]"))
    return false;
  if (saysItDrops(element) || element.matches("[data-toggle=dropdown], [data-bs-toggle=dropdown]"))
    return true;
  if (isFoldHeader(view, element) || element.ariaExpanded === "true") return false;
  const outlined = view.within(element).some((at) => isOutlined(view.style(at)) && view.rect(at).width >= 60);
  if (text && (arrowOf(view, element) || hasHiddenList(view, element))) return true;
  if (element.matches("button, a, input") || !outlined) return false;
  const leftAligned = view
    .phrasesIn(element)
    .every(
      ({ rect }) => view.rect(element).right - rect.right > 2 * (rect.left - view.rect(element).left) + 10,
    );
  return leftAligned || text.endsWith("选择") || NAMES.dropdown.test(namesAround(element, 2));
}

function showsToggle(view, element) {
  const drawn = (input) => isNativeToggle(input) && view.shows(parentOf(input)) && holds(element, input);
  return view.within(element).some((at) => roleOf(at) in TOGGLE_ROLES) || view.unseen.some(drawn);
}

function isOpenTree(view, element) {
  const named = roleOf(element) === "tree" || /(^|[\s_-])z?tree($|\s)/.test(classOf(element));
  return (
    named &&
    !isInMenu(element) &&
    view.rect(element).height > BOX_HEIGHT_PX.least &&
    rowsIn([element]).some((row, _, rows) => row.expander && (rows.length > 1 || !row.sideways))
  );
}

/** Each field is `{family, box, input?, native?}`. What lies inside a field's box belongs to it. */
function findFields(view) {
  const fields = [];
  const taken = new Set();
  const add = (field) => {
    fields.push(field);
    const rect = view.rect(field.box);
    const inside = (element) =>
      field.family === "tree" ||
      field.family === "transfer" ||
      !isTyped(element) ||
      covers(rect, view.rect(element));
    for (const element of view.within(field.box)) if (inside(element)) taken.add(element);
    taken.add(field.input);
  };
  findSliders(view).forEach(add);
  for (const element of view.elements) {
    const field = !taken.has(element) && (ratingOf(view, element) ?? transferOf(view, element));
    if (field) add(field);
  }
  for (const select of view.unseen.filter((element) => element.localName === "select")) {
    const transparent = styleOf(select).opacity === "0" && isBoxSized(rectOf(select), BOX_HEIGHT_PX.oneLine);
    const face = transparent ? parentOf(select) : faceOf(view, select);
    if (!face || taken.has(face)) continue;
    add({
      family: transparent ? "native" : "dropdown",
      box: face,
      native: select,
      input: view.within(face).find(isTyped),
    });
  }
  const veiled = view.unseen.filter(
    (input) => isTyped(input) && styleOf(input).display !== "none" && view.shows(parentOf(input)),
  );
  const inputs = [
    ...view.elements.filter(isTyped),
    ...veiled.filter(
      (input) =>
        (input.readOnly || saysItDrops(input) || liesUnderLabel(view, input)) &&
        !fields.some(({ box }) => holds(box, input)),
    ),
  ];
  // Where two inputs share a box, the one that draws it comes first.
  for (const input of inputs.sort(
    (a, b) => Number(isOutlined(view.style(b))) - Number(isOutlined(view.style(a))),
  )) {
    if (taken.has(input)) continue;
    const box = boxOf(view, input);
    // Its input may go once something is chosen.
    if (saysItDrops(input)) knownLists.add(box);
    if (view.rect(box).width >= 16) add({ family: "typed", box, input });
  }
  for (const element of view.elements) {
    if (taken.has(element)) continue;
    if (element.localName === "select") add({ family: "native", box: element, native: element });
    else if (view.phrasesIn(element).length < 500 && isOpenTree(view, element))
      add({ family: "tree", box: element });
    else if (!isPressable(view, element) && !saysItDrops(element) && !looksLikeList(view, element)) continue;
    else if (view.within(element).some((at) => taken.has(at) || at.matches("select, input"))) continue;
    else if (element.control || showsToggle(view, element.closest("label") ?? element)) continue;
    else if (isDrawnDropdown(view, element)) {
      knownLists.add(element);
      add({ family: "dropdown", box: valueCell(view, element) ?? framedAround(view, element) });
    }
  }
  return fields;
}

/** A row of a phone's list is clicked as a whole, and holds its caption, its value and an arrow. */
function valueCell(view, row) {
  const [caption, value, arrow, more] = [...row.children].filter(view.shows);
  if (isOutlined(view.style(row))) return null;
  if (caption && !value) return valueCell(view, caption);
  if (!arrow || more || !view.textOf(caption)) return null;
  const fills = view.rect(value).width > view.rect(row).width / 3 && !isFramed(view, caption);
  return fills && view.rect(arrow).width <= ICON_PX && !/[\p{L}\p{N}]/u.test(view.textOf(arrow))
    ? value
    : null;
}

/** A clickable label may be only a part of the box, beside its arrow. */
function framedAround(view, element) {
  const parent = parentOf(element);
  const alone = view
    .phrasesIn(parent)
    .every((phrase) => holds(element, phrase.element) || WORDS.arrow.test(phrase.text));
  const boxed =
    view.shows(parent) &&
    isOutlined(view.style(parent)) &&
    isBoxSized(view.rect(parent), BOX_HEIGHT_PX.oneLine);
  return alone && boxed && !parent.matches("td") && !view.within(parent).some(isTyped) ? parent : element;
}
