// Reads drawing as a person does: frames, arrows, tick boxes, and the emphasis that marks a choice.

const PSEUDOS = ["::before", "::after"];
const SIDES = ["Top", "Right", "Bottom", "Left"];
const VIVID = 40;

const palette = new Map();

/** A computed colour may be in any space, such as oklch, so the browser paints it. */
function channels(colour) {
  if (!palette.has(colour)) {
    const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    pen.fillStyle = colour;
    pen.fillRect(0, 0, 1, 1);
    const [red, green, blue, opacity] = pen.getImageData(0, 0, 1, 1).data;
    palette.set(colour, { red, green, blue, alpha: opacity / 255 });
  }
  return palette.get(colour);
}

const isPainted = (colour) => channels(colour).alpha > 0.02;

function chroma(colour) {
  const { red, green, blue, alpha } = channels(colour);
  return (Math.max(red, green, blue) - Math.min(red, green, blue)) * alpha;
}

function contrast(colour, ground) {
  const grey = ({ red, green, blue }) => (red + green + blue) / 3;
  return Math.abs(grey(channels(colour)) - grey(channels(ground))) * channels(colour).alpha;
}

/** The colour that an element is drawn on. */
function groundOf(view, element) {
  const isOpaque = (at) => at !== element && channels(view.style(at).backgroundColor).alpha > 0.5;
  const ground = lineage(element).find(isOpaque);
  return ground ? view.style(ground).backgroundColor : "white";
}

const hasBorder = (style, side) =>
  parseFloat(style[`border${side}Width`]) > 0 && isPainted(style[`border${side}Color`]);
/** A shadow with no offset and no blur draws a border. */
const hasRing = ({ boxShadow }) =>
  boxShadow.includes("inset") ||
  (boxShadow.match(/\w+\([^)]*\)(?= 0px 0px 0px [12]px)/g) ?? []).some(isPainted);
const isOutlined = (style) => SIDES.filter((side) => hasBorder(style, side)).length >= 3 || hasRing(style);

function pseudoStyles(element) {
  const drawn = (style) => style.content !== "none" && style.content !== "normal" && style.display !== "none";
  return PSEUDOS.map((pseudo) => styleOf(element, pseudo)).filter(drawn);
}

/** Whether the element is drawn as a box: outlined, underlined or filled. */
function isFramed(view, element) {
  const style = view.style(element);
  return isOutlined(style) || hasBorder(style, "Bottom") || isPainted(style.backgroundColor);
}

function isTriangle(style) {
  const sides = SIDES.filter((side) => hasBorder(style, side));
  const widths = SIDES.filter((side) => parseFloat(style[`border${side}Width`]) >= 3);
  const chevron = sides.length === 2 && style.transform !== "none";
  return (sides.length === 1 && widths.length >= 3) || chevron || style.clipPath.startsWith("polygon");
}

const OUTLINE_POINTS = 16;

/** "▼" or "▶" for a picture whose one outline keeps within such a triangle, as a chevron does too. */
function pointerIn(svg) {
  const shapes = [...svg.querySelectorAll("path, polyline, polygon, circle, rect, line")];
  const [shape, more] = shapes.filter((at) => styleOf(at).fill !== "none" || styleOf(at).stroke !== "none");
  const matrix = !more && shape?.getScreenCTM();
  const step = matrix && shape.getTotalLength() / OUTLINE_POINTS;
  if (!step) return "";
  const points = Array.from({ length: OUTLINE_POINTS + 1 }, (_, at) =>
    shape.getPointAtLength(at * step).matrixTransform(matrix),
  );
  const { x, y, top, left, width, height } = union(points.map((point) => makeRect(point.x, point.y, 0, 0)));
  const tapers = (across, along, wide, deep) => Math.abs(across / wide) <= (1 - along / deep) / 2 + 0.18;
  const isWedge = (wide, deep) => wide > 1.1 * deep && wide < 2.6 * deep;
  if (isWedge(width, height))
    return points.every((at) => tapers(at.x - x, at.y - top, width, height)) ? "▼" : "";
  return isWedge(height, width) && points.every((at) => tapers(at.y - y, at.x - left, height, width))
    ? "▶"
    : "";
}

/** Whether the element, or what CSS puts before or after it, is a triangle or one of some glyphs. */
function drawsPointer(view, element, glyphs) {
  if (element.localName === "svg") return isSmall(view.rect(element)) && glyphs.test(pointerIn(element));
  const drawn = (style) => isTriangle(style) || glyphs.test(style.content.replace(/["\s]/g, ""));
  return (
    (isSmall(view.rect(element)) && isTriangle(view.style(element))) || pseudoStyles(element).some(drawn)
  );
}

/** Whether an element is only a space: neither it nor anything in it is drawn. */
function isBlank(view, element) {
  const pictured = (style) => style.backgroundImage !== "none" || style.maskImage !== "none";
  const inked = (at) =>
    at.matches("svg, img, canvas") ||
    pseudoStyles(at).length > 0 ||
    pictured(view.style(at)) ||
    isPainted(view.style(at).backgroundColor) ||
    SIDES.some((side) => hasBorder(view.style(at), side));
  return !element.textContent.trim() && !view.within(element).some(inked);
}

/** Everything that an icon's author called it. */
function iconNames(element) {
  const named = ["class", "id", "data-icon", "icon", "aria-label", "src"].map((name) =>
    element.getAttribute(name),
  );
  const use = element.localName === "svg" ? element.querySelector("use") : null;
  const ligature = isLigature(element) && element.textContent;
  return [...named, use?.href.baseVal, ligature].filter((name) => name && name.length < 200).join(" ");
}

/** The mark at a box's right end that says that it drops down. */
function arrowOf(view, box) {
  const rect = view.rect(box);
  const atEnd = (other) => other.x > rect.x && distance(rect, other) === 0;
  const glyph = view
    .phrasesIn(box)
    .find((phrase) => WORDS.arrow.test(phrase.text) || /[▼▾▽⌄∨]$/.test(phrase.text));
  if (glyph) return glyph.element;
  const arrows = view.within(box).filter((element) => {
    const icon = isSmall(view.rect(element)) && atEnd(view.rect(element));
    if (icon && NAMES.arrow.test(iconNames(element))) return true;
    return (icon || view.rect(element).right > rect.x + 10) && drawsPointer(view, element, WORDS.arrow);
  });
  // One arrow above another steps a number, and a click on it would change the value.
  const icons = view.within(box).filter((at) => isSmall(view.rect(at)) && atEnd(view.rect(at)));
  const isStacked = (one, other) =>
    Math.abs(one.y - other.y) >= Math.max(4, (one.height + other.height) / 2 - 6);
  const steps = arrows.some((arrow) =>
    [...arrows, ...icons].some((other) => isStacked(view.rect(arrow), view.rect(other))),
  );
  return steps && box.querySelector("input:not([readonly], [type=hidden])") ? undefined : arrows[0];
}

function tickShape(style, width, height) {
  if (!(width >= 9 && width <= 24 && Math.abs(width - height) <= 2)) return null;
  if (!isOutlined(style) && !isPainted(style.backgroundColor)) return null;
  const radius = style.borderTopLeftRadius;
  return parseFloat(radius) >= (radius.endsWith("%") ? 40 : width * 0.4) ? "radio" : "checkbox";
}

/** The small circle or square that an element draws without any text in it: "radio", "checkbox" or null. */
function tickOf(view, element) {
  if (element.localName === "input")
    return ["radio", "checkbox"].includes(element.type) ? element.type : null;
  const { width, height } = view.rect(element);
  const text = view.textOf(element);
  if (/^[☐☑☒□■]/.test(text)) return "checkbox";
  if (/^[○●◉◯⊙]/.test(text)) return "radio";
  const own = /^[✓✔√]?$/.test(text) ? tickShape(view.style(element), width, height) : null;
  const before = styleOf(element, "::before");
  if (own || before.content === "none") return own;
  return tickShape(before, parseFloat(before.width), parseFloat(before.height));
}

/** On or off by the page's own word for it, or null where it has none. */
function declaredState(elements) {
  for (const element of elements) {
    if (element.matches("input[type=radio], input[type=checkbox]")) return element.checked;
    for (const name of ["aria-checked", "aria-selected", "aria-pressed", "aria-current"]) {
      if (element.hasAttribute(name)) return !["false", "mixed", ""].includes(element.getAttribute(name));
    }
  }
  return elements.some((element) => NAMES.on.test(`${classOf(element)} ${element.dataset.state}`)) || null;
}

/** How much an element and its parts stand out: the sum of their colour, fill and weight. */
function emphasis(view, element) {
  const ground = groundOf(view, element);
  const weigh = (style) =>
    chroma(style.backgroundColor) +
    contrast(style.backgroundColor, ground) +
    Math.max(0, ...(style.backgroundImage.match(/(?<=gradient.*)\w+\([^()]*\)/g) ?? []).map(chroma)) +
    (hasBorder(style, "Bottom") ? chroma(style.borderBottomColor) : 0);
  const parts = view.within(element).slice(0, 8);
  const paint = parts.flatMap((part) => [view.style(part), ...pseudoStyles(part)]).map(weigh);
  const phrases = view.phrasesIn(element);
  const ink = view.style(phrases.at(-1)?.element ?? element);
  const ticked = phrases.some((phrase) => /^[✓✔√☑☒■●◉⊙]/.test(phrase.text));
  return (
    paint.reduce((sum, part) => sum + part, 0) +
    chroma(ink.color) +
    (ink.fontWeight >= 600 ? VIVID : 0) +
    (ticked ? 255 : 0)
  );
}

function isDisabled(view, element) {
  const off = (at) => at.matches(":disabled, [aria-disabled=true]") || NAMES.off.test(classOf(at));
  return view.style(element).cursor === "not-allowed" || lineage(element, 2).some(off);
}

const namesAround = (element, levels) => lineage(element, levels).map(classOf).join(" ");

const GLYPH_PX = 48;

/** Whether a character of an icon font is a magnifying glass: a ring, with a handle to the lower right. */
function isMagnifier(glyph, { fontFamily, fontWeight }, owner) {
  const canvas = Object.assign(owner.createElement("canvas"), { width: 2 * GLYPH_PX, height: 2 * GLYPH_PX });
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  pen.font = `${fontWeight} ${GLYPH_PX}px ${fontFamily}`;
  const size = pen.measureText(glyph);
  const width = size.actualBoundingBoxLeft + size.actualBoundingBoxRight;
  const height = size.actualBoundingBoxAscent + size.actualBoundingBoxDescent;
  pen.fillText(glyph, size.actualBoundingBoxLeft, size.actualBoundingBoxAscent);
  const { data } = pen.getImageData(0, 0, canvas.width, canvas.height);
  const inked = (x, y) => data[4 * (Math.floor(y * height) * canvas.width + Math.floor(x * width)) + 3] > 60;
  const radii = Array.from({ length: 14 }, (_, at) => 0.24 + at * 0.02);
  const onRing = (angle) =>
    radii.some((radius) => inked(0.43 + radius * Math.cos(angle), 0.43 + radius * Math.sin(angle)));
  const ring = Array.from({ length: 24 }, (_, at) => (at * Math.PI) / 12).every(onRing);
  const blank = [
    [0.43, 0.43],
    [0.3, 0.43],
    [0.43, 0.55],
    [0.95, 0.05],
    [0.05, 0.95],
    [0.04, 0.04],
    [0.45, 0.97],
    [0.97, 0.45],
  ];
  const handle = [0.82, 0.86, 0.9].every((along) =>
    [-0.05, 0, 0.05].some((off) => inked(along + off, along - off)),
  );
  return ring && handle && !blank.some(([x, y]) => inked(x, y));
}

function showsMagnifier(view, element) {
  return view
    .within(element)
    .slice(0, 4)
    .some((part) => {
      const drawn = [
        [part.textContent, view.style(part)],
        ...pseudoStyles(part).map((style) => [style.content, style]),
      ];
      return drawn.some(([text, style]) => {
        const glyph = /[\uE000-\uF8FF]/.exec(text);
        return glyph && isMagnifier(glyph[0], style, part.ownerDocument);
      });
    });
}
