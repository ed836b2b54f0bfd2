// What a field's face shows: its value, its prompt, and the signs of what kind of field it is.

const isPromptText = (phrase) =>
  WORDS.prompt.test(phrase.text) || /placeholder/i.test(classOf(phrase.element));

/** A caption that is drawn inside its box. */
const isFloatingLabel = ({ family, input }, { element, text }) =>
  family === "typed" &&
  !WORDS.prompt.test(text) &&
  [...(input.labels ?? [])].some((label) => holds(label, element) && !holds(label, input));

/** The texts drawn inside a box: its prompt, its choice or its tags. */
function phrasesOnFace(view, field) {
  const rect = view.rect(field.box);
  const wordy = (phrase) => /[\p{L}\p{N}]/u.test(phrase.text) && !/^[xXvV]$/.test(phrase.text);
  return view
    .phrasesIn(field.box)
    .filter((phrase) => covers(rect, phrase.rect) && wordy(phrase) && !isFloatingLabel(field, phrase));
}

function isPromptOption(option) {
  const text = tidy(option.text);
  return (
    option.index === 0 &&
    !WORDS.anything.test(text.replace(/^[-—\s]+/, "")) &&
    (option.value === "" || WORDS.prompt.test(text) || headings.has(option))
  );
}

/** What a field holds now, as a list of texts. */
function valuesOf(view, field) {
  if (field.family === "slider" || field.family === "rating") return scaleValues(field);
  if (field.family === "transfer") return transferred(field);
  if (field.family === "tree")
    return rowsIn([field.box])
      .filter((row) => row.selected)
      .map((row) => row.text);
  const typed = field.input ? (field.input.value ?? field.input.innerText) : "";
  const drawn = phrasesOnFace(view, field).filter((phrase) => !WORDS.prompt.test(phrase.text));
  const texts = drawn.map((phrase) => phrase.text.replace(/\s*[▼▾▽⌄∨▲▴]$/, ""));
  const faced = [typed === texts.join(", ") ? "" : typed, ...texts].filter(Boolean);
  if (!field.native)
    return field.family === "typed" && field.kind === "text" ? [typed].filter(Boolean) : faced;
  const chosen = [...field.native.selectedOptions]
    .filter((option) => !isPromptOption(option))
    .map((option) => tidy(option.text));
  // Some widgets never write back to the `<select>` that they were made from.
  const stale =
    field.family !== "native" &&
    typed &&
    typed !== tidy(field.native.options[0]?.text ?? "") &&
    !chosen.some((text) => typed.includes(text));
  return stale ? faced : chosen;
}

function placeholderOf(view, field) {
  if (field.handles || field.stars || field.panels) return "";
  const first = field.native?.options[0];
  const drawn = phrasesOnFace(view, field).find((phrase) => isPromptText(phrase) || field.kind === "text");
  const prefilled = WORDS.prompt.test(field.input?.value ?? "") ? field.input.value : "";
  const own = field.input?.getAttribute("placeholder") || field.box.getAttribute("data-placeholder");
  return tidy((first && isPromptOption(first) && first.text) || own || drawn?.text || prefilled);
}

/** Every attribute of the input and its box, where date pickers leave their settings. */
function settingsOf(field) {
  const elements = [
    field.input,
    field.box,
    parentOf(field.box),
    field.box.previousElementSibling?.matches("input") && field.box.previousElementSibling,
  ];
  const attributes = elements.filter(Boolean).flatMap((element) => [...element.attributes]);
  return attributes
    .filter(({ name }) => name !== "style")
    .map(({ name, value }) => `${name}=${value.slice(0, 200)}`)
    .join(" ");
}

/** An input that only narrows a list down, as the one among a dropdown's tags does. */
function filtersList(input, box) {
  const line = lineage(input, Math.max(6, lineage(input).indexOf(box) + 2));
  const names = line.map(classOf).join(" ");
  const listed = NAMES.dropdown.test(names) || box.querySelector("select");
  return line.some(saysItDrops) && Boolean(listed) && !NAMES.suggests.test(names);
}

const takesNumber = (input) => ["number", "range"].includes(input.type) || roleOf(input) === "spinbutton";

/** "text", "date" or "select" at first sight. Opening the field settles it where `unsure` is set. */
function guessKind(view, field) {
  const { input, box } = field;
  if (field.family === "tree") return { kind: "tree" };
  if (field.handles || field.stars) return { kind: "text" };
  if (field.native || field.panels) return { kind: "select" };
  if (input && input.type in NATIVE_DATE_FORMATS) return { kind: "date" };
  if (input && (input.localName !== "input" || takesNumber(input))) return { kind: "text" };
  const names = [
    namesAround(box, 2),
    ...view.within(box).map(iconNames),
    input?.getAttribute("onclick"),
    input?.getAttribute("onfocus"),
  ];
  const dateLike =
    NAMES.date.test(names.join(" ").replace(NAMES.notDate, "")) || input?.hasAttribute("lay-key");
  if (dateLike) return { kind: "date", unsure: true };
  if (!input || input.readOnly || arrowOf(view, box) || view.style(input).cursor === "pointer")
    return { kind: "select", unsure: true };
  if (filtersList(input, box)) return { kind: "select", unsure: true };
  return { kind: "text", unsure: /选择/.test(input.placeholder) || /^\d{4}[-/.年]\d\d?/.test(input.value) };
}
