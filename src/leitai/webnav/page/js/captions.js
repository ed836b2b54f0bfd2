// Gives each field and each group of choices its caption, by where the texts around it stand.

const CAPTION = {
  length: 32,
  leftPx: 420,
  abovePx: 44,
  hintGapPx: 16,
  rangeGapPx: 90,
  remotePx: 120,
  panePx: 240,
};

/** Joins the pieces of one caption: those that touch, and characters spread out to fill a width. */
function mergedPhrases(phrases, blocks) {
  const merged = [];
  for (const phrase of phrases.filter(
    ({ text }) => /[\p{L}\d%‰㎡]/u.test(text) || WORDS.between.test(text) || /^[:：]$/.test(text),
  )) {
    const last = merged.at(-1);
    const gap =
      last && last.node !== phrase.node && sameLine(last.rect, phrase.rect)
        ? phrase.rect.left - last.rect.right
        : Infinity;
    const spread =
      gap < 60 &&
      last.spread &&
      /^\p{Script=Han}[:：]?$/u.test(phrase.text) &&
      !isBlocked(last.rect, phrase.rect, blocks);
    const spreads = /^\p{Script=Han}$/u.test(phrase.text) && !WORDS.between.test(phrase.text);
    if (gap > -2 && (gap < 2 || spread) && !/[:：]$/.test(last.text)) {
      Object.assign(last, {
        text: last.text + phrase.text,
        rect: union([last.rect, phrase.rect]),
        spread: spreads,
      });
    } else merged.push({ ...phrase, spread: spreads });
  }
  // A remark in brackets may be far longer than the caption before it.
  for (const phrase of merged.filter(({ text }) => text.length > CAPTION.length))
    phrase.text = phrase.text.replace(/\s*[(（].*[)）]/, "");
  const isAside = (text) => WORDS.aside.test(text) && !WORDS.unit.test(text);
  return merged.filter(({ text }) => tidyCaption(text) && text.length <= CAPTION.length && !isAside(text));
}

const isBlocked = (left, right, blocks) =>
  blocks.some(({ rect }) => rect.x > left.right && rect.x < right.left && sameLine(rect, left));

class Captions {
  /** `phrases` are the texts that no control owns, and `blocks` the controls, each with its `rect`. */
  constructor(view, phrases, blocks) {
    this.view = view;
    this.blocks = blocks;
    this.phrases = mergedPhrases(phrases, blocks);
  }

  /** The nearest text or control to the left, on a line that the rectangle spans. */
  leftOf(rect, candidates) {
    const beside = ({ rect: other }) =>
      other.right <= rect.left + 8 &&
      other.x < rect.left &&
      rect.left - other.right < CAPTION.leftPx &&
      other.y >= rect.top - 4 &&
      other.y <= rect.bottom + 4;
    return candidates
      .filter(beside)
      .reduce((best, next) => (!best || next.rect.right > best.rect.right + 2 ? next : best), null);
  }

  above(rect) {
    const over = ({ rect: other }) =>
      other.bottom <= rect.top + 8 &&
      other.y < rect.top &&
      rect.top - other.bottom <= CAPTION.abovePx &&
      other.right > rect.left - 4 &&
      other.left < rect.right;
    const cost = ({ rect: other }) => rect.top - other.bottom + Math.abs(other.left - rect.left) / 8;
    const nearest = [...this.phrases, ...this.blocks].filter(over).sort((a, b) => cost(a) - cost(b))[0];
    return nearest?.text && !WORDS.between.test(nearest.text) && !WORDS.unit.test(nearest.text)
      ? nearest
      : null;
  }

  /** The text that the page ties to an input. Copied `for` attributes are common, so it must also be near. */
  declared(control) {
    const input = control.native ?? control.input ?? control.box;
    const named = (input.getAttribute("aria-labelledby") ?? "")
      .split(/\s+/)
      .map((id) => input.getRootNode().getElementById?.(id));
    const near = (phrase) =>
      distance(phrase.rect, control.rect) < CAPTION.leftPx &&
      Math.abs(phrase.rect.y - control.rect.y) < control.rect.height + CAPTION.abovePx;
    const labels = [...named, ...(input.labels ?? [])].filter(Boolean);
    const fits = (phrase) =>
      near(phrase) &&
      !isBlocked(phrase.rect, control.rect, this.blocks) &&
      !WORDS.between.test(phrase.text) &&
      !WORDS.unit.test(phrase.text);
    return this.phrases.find(
      (phrase) =>
        labels.some((label) => holds(label, phrase.element)) &&
        phrase.rect.x < control.rect.right &&
        fits(phrase),
    );
  }

  /** The text that opens a small wrapper, for a control on the second line of a form's row. */
  opening(element, rect) {
    for (const wrapper of lineage(element, 6).slice(1)) {
      if (!this.view.facts.has(wrapper) || this.view.rect(wrapper).height > rect.height + 120) return null;
      const first = this.view.phrasesIn(wrapper)[0];
      const phrase =
        first && this.phrases.find(({ index }) => index >= first.index && index <= first.index + 1);
      if (
        phrase &&
        holds(wrapper, phrase.element) &&
        phrase.rect.right <= rect.left + 8 &&
        phrase.rect.top < rect.bottom
      )
        return phrase;
    }
    return null;
  }

  /** `{phrase}` for a caption of its own, `{after, between}` where it follows another control, or `{}`. */
  find(element, rect, { hasOwnName = false } = {}) {
    const neighbour = this.leftOf(rect, this.blocks);
    let left = this.leftOf(rect, this.phrases);
    if (left && neighbour && neighbour.rect.right > left.rect.right) left = null;
    const between = Boolean(
      left && neighbour && WORDS.between.test(left.text.replace(/^(万?元|岁|[㎡%年])\s*/, "")),
    );
    if (between) return { after: neighbour, between };
    if (left && neighbour && WORDS.unit.test(left.text) && left.rect.left - neighbour.rect.right < 24)
      left = null;
    if (left && /^[从自]$/.test(left.text)) left = this.leftOf(left.rect, this.phrases) ?? left;
    if (left && hasOwnName && (this.isHeading(left) || this.isInOtherPane(left, element, rect))) left = null;
    let above = this.above(rect);
    // A label that floats in the box above is that box's.
    if (
      above &&
      this.blocks.some((block) => block.input && block.box !== element && covers(block.rect, above.rect))
    )
      above = null;
    if (
      above &&
      hasOwnName &&
      this.blocks.filter((block) => holds(commonAncestor(above.element, element), block.box)).length > 2
    ) {
      const aligned =
        Math.abs(above.rect.left - rect.left) < 16 &&
        rect.top - above.rect.bottom < 16 &&
        !this.isHeading(above);
      if (!aligned) above = null;
    }
    const closeness = (other) => (other ? kinship(other.element ?? other.box, element) : -1);
    if (
      left &&
      (closeness(left) >= closeness(above) || (/[:：]$/.test(left.text) && !/[:：]$/.test(above.text)))
    )
      return { phrase: left };
    const headsColumn =
      above &&
      (Math.abs(above.rect.left - rect.left) < 16 || Math.abs(above.rect.x - rect.x) < 8) &&
      !this.isHeading(above) &&
      rect.top - above.rect.bottom < 20;
    if (above && (closeness(above) >= closeness(neighbour) || headsColumn)) {
      const opening = this.opening(element, rect);
      return { phrase: closeness(opening) > closeness(above) ? opening : above };
    }
    if (neighbour) return { after: neighbour };
    const opening = this.opening(element, rect);
    return opening && hasOwnName && this.isHeading(opening) ? {} : { phrase: opening };
  }

  /** A hint in small type may stand between a field and its caption, where the three are wrapped alone. */
  beforeHint(hint, element) {
    const phrase = this.phrases[this.phrases.indexOf(hint) - 1];
    const wrapper = phrase && commonAncestor(phrase.element, element);
    const isCaption =
      phrase &&
      this.view.fontPx(phrase) > this.view.fontPx(hint) &&
      distance(phrase.rect, hint.rect) < CAPTION.hintGapPx &&
      !this.isHeading(phrase) &&
      !hint.element.closest("label") &&
      wrapper === commonAncestor(hint.element, element) &&
      this.blocks.every(({ box }) => box === element || !holds(wrapper, box));
    return isCaption ? phrase : hint;
  }

  /** Whether a text stands in a tall column of its own, as a sidebar's does. */
  isInOtherPane(phrase, element, rect) {
    const pane = lineage(phrase.element).findLast((at) => !holds(at, element));
    return (
      Boolean(pane) &&
      !/[:：]$/.test(phrase.text) &&
      this.view.rect(pane).height > rect.height + CAPTION.panePx
    );
  }

  /** Whether a text is the caption of a field on its right, and so not of an element under it. */
  leadsField(phrase, element) {
    return this.blocks.some(
      ({ placeholder, rect, box }) =>
        placeholder !== undefined &&
        sameLine(rect, phrase.rect) &&
        rect.left >= phrase.rect.right - 8 &&
        kinship(box, phrase.element) > kinship(element, phrase.element),
    );
  }

  isHeading(phrase) {
    const titled = lineage(phrase.element, 3).some((at) =>
      at.matches("h1, h2, h3, h4, h5, legend, summary, caption, [role=heading]"),
    );
    const labels =
      lineage(phrase.element, 3).some((at) => at.matches("th, label, dt")) || /[:：]$/.test(phrase.text);
    return (
      titled ||
      (!labels && this.view.fontPx(phrase) >= 16 && this.view.style(phrase.element).fontWeight >= 500)
    );
  }

  unitOf(rect) {
    const after = ({ rect: other, text }) =>
      WORDS.unit.test(text) && sameLine(other, rect) && other.x > rect.x && other.left - rect.right < 24;
    return this.phrases.find(after)?.text.replace(/[()（）]/g, "") ?? "";
  }

  /** The last heading before a control, inside something that holds the control too. */
  sectionOf(control) {
    this.headings ??= this.phrases.filter((phrase) => this.isHeading(phrase));
    const before = this.view.facts.get(control.box).text;
    const heading = this.headings.findLast(
      (phrase) => phrase.index < before && tidyCaption(phrase.text) !== control.caption,
    );
    return heading && lineage(heading.element, 5).some((at) => holds(at, control.box))
      ? tidyCaption(heading.text)
      : "";
  }
}

/** A label around an input that is there for screen readers only. */
function unseenLabel({ input }) {
  const label = input?.closest("label");
  const text = label && !label.querySelector("select, textarea") ? tidyCaption(label.textContent) : "";
  return /^\p{Script=Han}{2,8}$/u.test(text) ? text : "";
}

/** What a field calls itself: in its placeholder, in a text that floats over it, or in its first option. */
function ownNameOf(captions, { placeholder, rect, native }) {
  if (!WORDS.barePrompt.test(placeholder)) return placeholder;
  const floats = (phrase) => covers(rect, phrase.rect) && phrase.rect.left < rect.left + rect.width / 3;
  const general = /^(?:全部|所有|不限)(.+)/.exec(tidy(native?.options[0]?.text ?? ""));
  return general?.[1] ?? tidyCaption(captions.phrases.find(floats)?.text ?? "");
}

/** A drawn list may show its caption before its choice, as in 来源：全部. */
function nameOnFace(view, { family, box }) {
  const [text] = (family === "dropdown" && /^\p{Script=Han}{2,8}(?= ?[:：])/u.exec(view.textOf(box))) || [];
  return text && { text };
}

function pairAsRange(start, end) {
  if (start.rangeStart || start.rangeEnd || !start.input || !end.input) return;
  start.rangeEnd = end;
  end.rangeStart = start;
}

/** Sets `caption`, `group`, `unit` and the range partners on fields that are in reading order. */
function captionFields(captions, fields) {
  fields.forEach((field, at) => {
    const first = field.native?.options[0];
    let ownName = ownNameOf(captions, field);
    const declared = captions.declared(field) ?? nameOnFace(captions.view, field);
    const hasOwnName = Boolean(ownName) && !WORDS.example.test(ownName);
    const found = captions.find(field.box, field.rect, { hasOwnName });
    const unseen = unseenLabel(field);
    const remote = unseen && found.phrase && distance(found.phrase.rect, field.rect) > CAPTION.remotePx;
    const phrase = found.between
      ? null
      : (declared ?? (remote ? { text: unseen } : captions.beforeHint(found.phrase, field.box)));
    if (
      !phrase &&
      first &&
      WORDS.heading.test(tidy(first.text)) &&
      !WORDS.heading.test(field.native.options[1]?.text)
    ) {
      headings.add(first);
      ownName = field.placeholder = tidy(first.text);
    }
    const input = field.native ?? field.input ?? field.box;
    const spoken = tidyCaption(input.getAttribute("aria-label") ?? input.getAttribute("title") ?? "");
    const last = fields[at - 1];
    field.unit = captions.unitOf(field.rect);
    field.label = phrase ? tidyCaption(phrase.text) : "";
    field.group = !phrase && found.after ? found.after.label || found.after.group || "" : "";
    const names = (one) => `${one.placeholder}|${one.label}`.split("|");
    const worded =
      last &&
      names(last).some((name) => WORDS.from.test(name)) &&
      names(field).some((name) => WORDS.until.test(name));
    const twins =
      last &&
      found.after === last &&
      last.kind === "date" &&
      field.kind === "date" &&
      last.input?.type === field.input?.type &&
      distance(last.rect, field.rect) < CAPTION.rangeGapPx;
    if (last?.kind !== "tree" && ((found.between && found.after === last) || worded || twins))
      pairAsRange(last, field);
    if (field.rangeStart && !field.label) field.label = last.label;
    if (field.rangeStart) field.rangeStart.unit ||= field.unit;
    const fallback = /\p{Script=Han}/u.test(spoken) && field.family !== "dropdown" ? spoken : "";
    field.caption = field.label || ownName || fallback || field.group || field.placeholder;
  });
}
