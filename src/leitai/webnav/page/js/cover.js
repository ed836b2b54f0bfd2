// What lies over the page: a notice to close, or a dialog that holds the form itself.

const COVERED_SHARE = 0.6;
const SIGN_IN_FIELDS = 4;

const isFloating = (style) => style.position === "fixed" || style.position === "absolute";

/** The layer that hides an element from the mouse, if any. */
function layerOver(view, element) {
  const rect = view.rect(element);
  const scrolledAway = (at) =>
    view.facts.has(at) &&
    view.style(at).overflowY !== "visible" &&
    !at.matches("body, html") &&
    !covers(view.rect(at), rect);
  const inSight =
    covers(makeRect(0, 0, innerWidth - 1, innerHeight - 1), rect) && !lineage(element).some(scrolledAway);
  const hit = inSight && elementAt(rect);
  if (!hit || holds(element, hit) || holds(hit, element)) return null;
  const layer = lineage(hit).findLast((at) => !holds(at, element) && isFloating(styleOf(at)));
  const large = (at) => rectOf(at).width > 240 && rectOf(at).height > 110;
  return layer && (large(layer) || large(hit) || layer.matches("dialog")) ? layer : null;
}

/** The things in front, when a mask or a large floating panel hides some of the form's controls. */
function frontOf(view, controls) {
  const inputs = controls.filter((control) => control.family !== "button" || control.purpose === "search");
  const layers = new Set(
    inputs
      .slice(0, 60)
      .map((control) => layerOver(view, control.box))
      .filter(Boolean),
  );
  const isMask = (at) =>
    at.matches("dialog:modal") ||
    view.rect(at).width * view.rect(at).height > COVERED_SHARE * innerWidth * innerHeight;
  const centre = elementAt({ x: innerWidth / 2, y: innerHeight / 2 });
  const middle = centre && lineage(centre).find((at) => at.matches("dialog:modal, [aria-modal=true]"));
  if (middle) layers.add(middle);
  if (!layers.size) return null;
  const masked =
    Boolean(middle) ||
    [...layers].some(isMask) ||
    lineage(elementAt({ x: 2, y: innerHeight - 2 })).some(
      (at) =>
        styleOf(at).position === "fixed" && isMask(at) && !inputs.some((control) => holds(at, control.box)),
    );
  const reachable = (control) => {
    const hit = elementAt(control.rect);
    return hit && (holds(control.box, hit) || (holds(hit, control.box) && !layers.has(hit)));
  };
  // A dialog is often its mask's sibling: whatever the mouse can still reach stands in front.
  const panels = masked
    ? controls
        .filter(reachable)
        .map((control) => lineage(control.box).findLast((at) => isFloating(styleOf(at))))
    : [];
  const roots = [...new Set([...layers, ...panels])].filter((root) => root && !root.matches("body, html"));
  return {
    masked,
    roots,
    controls: controls.filter((control) => roots.some((root) => holds(root, control.box))),
  };
}

/** A notice asks for nothing, or only to sign in. Anything else in front is a form. */
function isNotice(view, front) {
  const asks = front.controls.filter((control) => control.family !== "button" && control.kind !== "tab");
  const signsIn = (root) =>
    WORDS.signIn.test(view.textOf(root)) && view.within(root).some((at) => at.type === "password");
  const signIn = asks.length <= SIGN_IN_FIELDS && front.roots.some(signsIn);
  const searches = front.controls.some((control) => control.purpose === "search");
  return signIn || (!searches && asks.length <= 1 && asks.every((control) => control.kind === "checkbox"));
}

/** The button that closes a notice. 确定 does only where it is the notice's one button and nothing is asked. */
function closerOf(view, front) {
  const buttons = front.controls.filter(
    (control) => control.family === "button" && !isDisabled(view, control.box),
  );
  const closers = buttons.filter(
    (button) =>
      button.purpose === "dismiss" ||
      /^(我?已?阅读|我已阅读并知晓|继续(访问|浏览)|进入.{0,4})$/.test(button.caption),
  );
  const worded = buttons.filter((button) => button.caption);
  const asks = front.roots.some((root) => /[?？]|是否|确[定认]要?(删除|提交|支付)/.test(view.textOf(root)));
  const acknowledges = worded.length === 1 && WORDS.confirm.test(worded[0].caption) && !asks;
  return closers.find((button) => button.phrases.length) ?? closers[0] ?? (acknowledges ? worded[0] : null);
}
