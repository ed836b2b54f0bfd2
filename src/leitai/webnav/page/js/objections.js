// Reads what a page says against a form: a message beside a field, or one that floats above the page.

const OBJECTION = { length: 60, belowPx: 36, besidePx: 60 };
const hints = new Set();
const hintedFields = new Set();
let lookedBefore = false;

/** What stands by a field when it first comes into view is a hint, however red it is. */
function noteHints(view, controls) {
  const fresh = controls.filter(({ id, family }) => family !== "button" && !hintedFields.has(id));
  const isByFresh = ({ rect }) => fresh.some((field) => distance(field.rect, rect) <= OBJECTION.besidePx);
  for (const phrase of view.phrases) if (!lookedBefore || isByFresh(phrase)) hints.add(phrase.text);
  for (const { id } of fresh) hintedFields.add(id);
  lookedBefore = true;
}

function isRed(colour) {
  const { red, green, blue } = channels(colour);
  return red > 150 && red - Math.max(green, blue) > 70;
}

/** The field that a message stands in, under or after. */
function fieldObjectedTo(view, phrase, fields) {
  const near = fields.filter(({ box }) => {
    const rect = view.rect(box);
    const gap = distance(rect, phrase.rect);
    if (sameLine(rect, phrase.rect)) return phrase.rect.left > rect.x && gap <= OBJECTION.besidePx;
    return phrase.rect.y > rect.y && gap <= OBJECTION.belowPx;
  });
  const kin = ({ box }) => kinship(box, phrase.element) - distance(view.rect(box), phrase.rect) / 1000;
  return near.sort((a, b) => kin(b) - kin(a))[0];
}

/** A framework may mark a field first, and write its message a moment later. */
function isMarkedWrong(id) {
  const { box, input } = registry.get(id) ?? {};
  return input?.ariaInvalid === "true" || /error|invalid/i.test(namesAround(box, 5));
}

/** Each is `Objection` in objections.py. Once a request was `sent`, red text may be part of its results. */
function objections(sent) {
  // A document that the press has loaded was never scanned, and its hints cannot be told from objections.
  if (!lookedBefore) return [];
  const view = new View();
  const controls = [...registry.values()].filter(({ box }) => view.shows(box));
  const fields = controls.filter(({ family }) => family !== "button");
  return view.phrases.flatMap((phrase) => {
    const { node, element, text } = phrase;
    if (hints.has(text) || text.length > OBJECTION.length || !/\p{L}{2}/u.test(text)) return [];
    if (WORDS.nothingFound.test(text.replace(/^请.*/, ""))) return [];
    const red = isRed(view.style(element).color);
    const floats = lineage(element, 5).some(
      (at) => view.style(at).position === "fixed" || roleOf(at) === "alert",
    );
    const named = NAMES.error.test(namesAround(element, 2));
    const complains = WORDS.complaint.test(text);
    if (!(complains ? red || floats || named : red && named)) return [];
    const owns = ({ box, phrases }) =>
      (holds(box, element) && covers(view.rect(box), phrase.rect)) ||
      phrases?.some((own) => own.node === node);
    if (controls.some(owns)) return [];
    const field = red || named ? fieldObjectedTo(view, phrase, fields) : null;
    const listed = lineage(element, 6).some((at) => at.matches("a[href], tr"));
    if (!field && (!complains || listed || (sent && !floats))) return [];
    return [{ text, field: field?.id ?? "", caption: field?.caption ?? "", fresh: !beforeSearch.has(node) }];
  });
}
