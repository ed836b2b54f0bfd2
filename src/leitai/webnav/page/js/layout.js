// What is on show and where: one walk through the document, its shadow roots and its same-origin frames.

const UNREAD_TAGS = new Set(["script", "style", "noscript", "template", "head", "option", "optgroup"]);
const CHILDLESS_TAGS = new Set(["svg", "select", "textarea", "canvas", "video", "object"]);
const ICON_PX = 34;
const closedRoots = new WeakMap();

const styleOf = (element, pseudo) => element.ownerDocument.defaultView.getComputedStyle(element, pseudo);
const isFrame = (node) => node.localName === "iframe" || node.localName === "frame";
const roleOf = (element) => element.getAttribute("role") ?? "";
const classOf = (element) => element.getAttribute("class") ?? "";
/** An icon font draws a word, such as `search`, as one picture. */
const isLigature = (element) =>
  !element.childElementCount &&
  /^\s*[a-z_\d]+\s*$/.test(element.textContent) &&
  /^[^,]*(icon|symbols)/i.test(styleOf(element).fontFamily);
const shadowOf = (element) => element.shadowRoot ?? closedRoots.get(element);

function childrenOf(node) {
  if (isFrame(node)) return node.contentDocument?.body ? [node.contentDocument.body] : [];
  if (node.localName === "slot" && node.assignedNodes().length) return node.assignedNodes();
  return CHILDLESS_TAGS.has(node.localName) ? [] : (shadowOf(node) ?? node).childNodes;
}

function parentOf(node) {
  if (node === document.documentElement) return null;
  const parent = node.assignedSlot ?? node.parentElement ?? node.parentNode?.host;
  return parent ?? (node.isConnected ? node.ownerDocument.defaultView?.frameElement : null) ?? null;
}

/** The element itself, then its ancestors. */
function lineage(element, limit = Infinity) {
  const line = [];
  for (let at = element; at && line.length < limit; at = parentOf(at)) line.push(at);
  return line;
}

function holds(ancestor, element) {
  for (let at = element; at; at = parentOf(at)) if (at === ancestor) return true;
  return false;
}

function commonAncestor(first, second) {
  const line = new Set(lineage(first));
  return lineage(second).find((element) => line.has(element));
}

/** The depth of the smallest element that holds both: the larger, the more they belong together. */
const kinship = (first, second) => lineage(commonAncestor(first, second)).length;

function makeRect(left, top, width, height) {
  return {
    left,
    top,
    width,
    height,
    right: left + width,
    bottom: top + height,
    x: left + width / 2,
    y: top + height / 2,
  };
}

function contentOrigin(frame) {
  const { left, top } = rectOf(frame);
  return { left: left + frame.clientLeft, top: top + frame.clientTop };
}

function originOf(owner) {
  const frame = owner === document ? null : owner.defaultView?.frameElement;
  return frame ? contentOrigin(frame) : { left: 0, top: 0 };
}

const shifted = (rect, origin) =>
  makeRect(rect.left + origin.left, rect.top + origin.top, rect.width, rect.height);
const rectOf = (element) => shifted(element.getBoundingClientRect(), originOf(element.ownerDocument));
const covers = (rect, { x, y }) => x >= rect.left && x <= rect.right && y >= rect.top && y <= rect.bottom;
const sameLine = (a, b) => Math.abs(a.y - b.y) <= Math.max(a.height, b.height) / 2;
const isSmall = (rect) =>
  rect.width >= 3 && rect.height >= 3 && rect.width <= ICON_PX && rect.height <= ICON_PX + 8;

function union(rects) {
  const left = Math.min(...rects.map((rect) => rect.left));
  const top = Math.min(...rects.map((rect) => rect.top));
  const right = Math.max(...rects.map((rect) => rect.right));
  return makeRect(left, top, right - left, Math.max(...rects.map((rect) => rect.bottom)) - top);
}

function distance(a, b) {
  return Math.hypot(
    Math.max(0, a.left - b.right, b.left - a.right),
    Math.max(0, a.top - b.bottom, b.top - a.bottom),
  );
}

function isOutOfSight(element, style, box) {
  if (style.opacity === "0" || /^rect\((0|1)px,? (0|1)px/.test(style.clip)) return true;
  if (/^inset\((50|100)%/.test(style.clipPath)) return true;
  if (style.position !== "fixed" && style.position !== "absolute") return false;
  const view = element.ownerDocument.defaultView;
  if (box.right + view.scrollX < -500 || box.bottom + view.scrollY < -5000) return true;
  return style.position === "fixed" && box.width > 0 && (box.left >= view.innerWidth || box.right <= 0);
}

/** A toggle's wrapper may also hold the tick that is drawn for it. */
function wrapsOneInput(element) {
  const { childElementCount: count, firstElementChild: first } = element;
  if (count === 1) return first.matches("input, select");
  return count === 2 && isNativeToggle(first) && !element.textContent.trim();
}

/** A box squeezed to nothing hides what it holds, except for what is positioned out of it. */
function squeezeOf(element, style, box, inherited) {
  const escapes = style.position === "fixed" || (style.position === "absolute" && inherited === "static");
  let squeeze = escapes ? null : inherited;
  const flat =
    (box.height < 2 && style.overflowY !== "visible") || (box.width < 2 && style.overflowX !== "visible");
  if (flat && element.localName !== "body" && style.display !== "contents") squeeze ??= "static";
  return squeeze && style.position !== "static" ? "positioned" : squeeze;
}

/**
 * Bare text between two inputs may hold the first one's unit or name, and then the second one's caption.
 * Before a radio, it may hold the row's caption and then the radio's name.
 */
function endOfOwnText(node) {
  const { previousSibling: before, nextSibling: after } = node;
  const follows = after && /^(input|select)$/.test(before?.localName);
  const leads = after && isNativeToggle(after);
  const parts = (follows || leads) && /^(\s*(\S+?))(?:\s+|(?<=\D[:：]))(\S.*)$/su.exec(node.data);
  if (!parts) return null;
  const named = follows && isNativeToggle(before) && /([:：]|^[从自])\s*$/.test(parts[3]);
  const ends = named || (follows && WORDS.unit.test(parts[2])) || (leads && /[:：]$/.test(parts[2]));
  return ends ? [parts[1].length, node.length - parts[3].length] : null;
}

/**
 * A snapshot of what is on show under some roots. `elements` and `phrases` (text nodes) are in reading order,
 * and the things within an element are a slice of each.
 */
class View {
  constructor(roots = [document.body ?? document.documentElement]) {
    this.elements = [];
    this.phrases = [];
    this.unseen = [];
    this.facts = new Map();
    this.range = new Range();
    for (const root of roots) if (root.isConnected) this.visit(root, originOf(root.ownerDocument), null);
  }

  visit(element, origin, inherited) {
    if (UNREAD_TAGS.has(element.localName) || !element.ownerDocument.defaultView) return;
    const style = styleOf(element);
    const native = element.localName === "input" || element.localName === "select";
    const box = style.display === "none" ? null : element.getBoundingClientRect();
    if (!box || isOutOfSight(element, style, box)) {
      if (native) this.unseen.push(element);
      else if (wrapsOneInput(element)) this.unseen.push(element.firstElementChild);
      return;
    }
    const squeeze = squeezeOf(element, style, box, inherited);
    const shown =
      !squeeze && style.visibility === "visible" && !(native && (box.width < 2 || box.height < 2));
    const facts = {
      style,
      rect: shifted(box, origin),
      shown,
      index: this.elements.length,
      text: this.phrases.length,
    };
    this.facts.set(element, facts);
    if (shown) this.elements.push(element);
    else if (native) this.unseen.push(element);
    const inner = isFrame(element) ? contentOrigin(element) : origin;
    const shut = element.localName === "details" && !element.open;
    for (const child of isFrame(element) && !shown ? [] : childrenOf(element)) {
      if (shut && child.localName !== "summary") continue;
      if (child.nodeType === Node.ELEMENT_NODE) this.visit(child, inner, squeeze);
      else if (child.nodeType === Node.TEXT_NODE && shown && !isLigature(element))
        this.addPhrase(child, element, origin);
    }
    facts.end = this.elements.length;
    facts.textEnd = this.phrases.length;
  }

  addPhrase(node, element, origin) {
    const [cut, resume] = endOfOwnText(node) ?? [];
    for (const [start, end] of cut
      ? [
          [0, cut],
          [resume, node.length],
        ]
      : [[0, node.length]]) {
      const text = tidy(node.data.slice(start, end));
      if (!text) continue;
      this.range.setStart(node, start);
      this.range.setEnd(node, end);
      const box = this.range.getBoundingClientRect();
      if (box.width < 1 || box.height < 1 || box.right < -500) continue;
      this.phrases.push({ node, element, text, rect: shifted(box, origin), index: this.phrases.length });
    }
  }

  shows = (element) => Boolean(this.facts.get(element)?.shown);
  rect = (element) => this.facts.get(element)?.rect ?? rectOf(element);
  style = (element) => this.facts.get(element)?.style ?? styleOf(element);
  fontPx = ({ element }) => parseFloat(this.style(element).fontSize);
  order = (element) => this.facts.get(element)?.index ?? -1;

  /** The element and all on show inside it. */
  within(element) {
    const facts = this.facts.get(element);
    return facts ? this.elements.slice(facts.index, facts.end) : [];
  }

  phrasesIn(element) {
    const facts = this.facts.get(element);
    return facts ? this.phrases.slice(facts.text, facts.textEnd) : [];
  }

  textOf = (element) => joined(this.phrasesIn(element));
}

/** Pieces that touch, like a word with a highlighted part, join without a space. */
function joined(phrases) {
  const apart = (phrase, last) =>
    last && !(sameLine(last.rect, phrase.rect) && phrase.rect.left - last.rect.right < 2);
  return phrases.map((phrase, at) => (apart(phrase, phrases[at - 1]) ? " " : "") + phrase.text).join("");
}

/** A card's title, without the details in smaller type under it. */
function titleIn(view, phrases) {
  const [first] = phrases;
  const isDetail = (phrase) => phrase.rect.top > first.rect.y && view.fontPx(phrase) < view.fontPx(first);
  return joined(phrases.filter((phrase) => !isDetail(phrase)));
}

/** What the mouse would hit at a point, through frames and shadow roots. */
function elementAt({ x, y }) {
  let found = document.elementFromPoint(x, y);
  while (found) {
    const inside = isFrame(found) ? found.contentDocument : shadowOf(found);
    const origin = originOf(isFrame(found) && inside ? inside : found.ownerDocument);
    const deeper = inside?.elementFromPoint(x - origin.left, y - origin.top);
    if (!deeper || deeper === found) break;
    found = deeper;
  }
  return found;
}
