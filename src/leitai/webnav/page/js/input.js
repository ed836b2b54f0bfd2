// Clicks and typing.
//
// Events are sent to the element itself, not to a point. They reach an option that is still sliding in,
// or scrolled out of its list, and so need no waiting for animations.

function sendMouse(element, types, { left, top, width, height } = element.getBoundingClientRect()) {
  const view = element.ownerDocument.defaultView;
  let allowed = true;
  for (const type of types) {
    const bubbles = !/enter|leave/.test(type);
    const init = {
      bubbles,
      cancelable: bubbles,
      composed: true,
      view,
      clientX: left + width / 2,
      clientY: top + height / 2,
    };
    Object.assign(init, {
      detail: /down|up|click/.test(type) ? 1 : 0,
      buttons: type.endsWith("down") ? 1 : 0,
      pointerType: "mouse",
      pointerId: 1, // the real mouse's, since capturing any other throws
      isPrimary: true,
    });
    const Kind = type.startsWith("pointer") ? PointerEvent : MouseEvent;
    for (const target of bubbles ? [element] : lineage(element, 4).reverse())
      allowed = target.dispatchEvent(new Kind(type, init));
  }
  return allowed;
}

const hover = (element) => sendMouse(element, ["pointerover", "mouseover", "mouseenter", "mousemove"]);
const unhover = (element) => sendMouse(element, ["pointerout", "mouseout", "mouseleave"]);

function focused(owner) {
  let active = owner.activeElement;
  while (active && shadowOf(active)?.activeElement) active = shadowOf(active).activeElement;
  return active;
}

/** Lets a framework run the updates that it has queued. */
async function microtasks() {
  for (let turn = 0; turn < 12; turn += 1) await null;
}

/** All that a mouse click does, focus included. It pauses where a browser would run the page's microtasks. */
async function click(element) {
  beginAction(element);
  if (sendMouse(element, ["pointerdown", "mousedown"])) {
    const focusable = lineage(element).find((at) =>
      at.matches("input, textarea, select, button, a[href], [tabindex], [contenteditable]"),
    );
    if (focusable) focusable.focus({ preventScroll: true });
    else focused(element.ownerDocument)?.blur?.();
  }
  await microtasks();
  if (element.isConnected) sendMouse(element, ["pointerup", "mouseup", "click"]);
}

function sendKey(element, type, key, keyCode) {
  element.dispatchEvent(
    new KeyboardEvent(type, {
      key,
      keyCode,
      which: keyCode,
      bubbles: true,
      cancelable: true,
      composed: true,
    }),
  );
}

const sendEvent = (element, type) =>
  element.dispatchEvent(new Event(type, { bubbles: true, composed: true }));

/** Replaces an input's text through the browser's own editor, so that every framework hears of it. */
function typeInto(input, text) {
  const locked = input.readOnly;
  input.focus({ preventScroll: true });
  beginAction(input, 0);
  activity.timersUntil = 0;
  if (locked) input.readOnly = false;
  const [key, keyCode] = text ? [text.at(-1), 65] : ["Backspace", 8];
  sendKey(input, "keydown", key, keyCode);
  const edited =
    !(input.type in NATIVE_DATE_FORMATS) && input.type !== "range" && focused(input.ownerDocument) === input;
  if (edited) {
    if (input.select) input.select();
    else input.ownerDocument.getSelection().selectAllChildren(input);
    input.ownerDocument.execCommand(text ? "insertText" : "delete", false, text);
  } else {
    input.value = text;
    ["input", "change"].forEach((type) => sendEvent(input, type));
  }
  sendKey(input, "keyup", key, keyCode);
  if (locked) input.readOnly = true;
}

/** The innermost element at the middle of a box, where a person's click would land. */
function middleOf(control) {
  const view = viewOf(control);
  if (control.family !== "typed" && control.phrases?.length) return control.phrases[0].element;
  const rect = view.rect(control.box);
  if (
    control.family === "typed" &&
    view.shows(control.input) &&
    view.rect(control.input).width > rect.width / 3
  )
    return control.input;
  const harmless = (at) =>
    !lineage(at, 3).some(
      (part) => holds(control.box, part) && part !== control.box && isSmall(view.rect(part)),
    );
  const hit = (at) => covers(view.rect(at), rect) && view.style(at).pointerEvents !== "none" && harmless(at);
  return view.within(control.box).findLast(hit) ?? control.box;
}

/** A point at which the real mouse reaches an element, or null if something covers it. */
function pointOf(element) {
  if (!holds(element, elementAt(rectOf(element))))
    element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  const rect = rectOf(element);
  beginAction(element);
  return holds(element, elementAt(rect)) ? [rect.x, rect.y] : null;
}

/** What the mouse would hit over a part of a box, which may be a transparent overlay. */
function hitAt(part, box) {
  part.scrollIntoView({ block: "nearest", behavior: "instant" });
  const hit = elementAt(rectOf(part));
  return hit && holds(box, hit) ? hit : part;
}

function chooseNative(id, texts) {
  const { native } = controlOf(id);
  const options = [...native.options];
  const wanted = texts.map((text) =>
    options.find((option) => tidy(option.text) === text && !option.disabled),
  );
  if (wanted.includes(undefined)) return false;
  native.focus({ preventScroll: true });
  beginAction(native);
  if (native.multiple) options.forEach((option) => (option.selected = wanted.includes(option)));
  else native.selectedIndex = wanted[0]?.index ?? 0;
  ["input", "change"].forEach((type) => sendEvent(native, type));
  native.blur();
  return true;
}

/** The ways to work a toggle, in order: its drawn face, what lies over its tick, and the input itself. */
async function flip(id, way) {
  const control = controlOf(id);
  const view = viewOf(control);
  const parts = view.within(control.slot ?? control.box);
  const drawn = control.phrases.find(
    (phrase) => holds(control.box, phrase.element) && !leadsAway(phrase.element),
  )?.element;
  const face =
    control.family === "choice"
      ? middleOf(control)
      : (!control.switches && drawn) || parts.at(-1) || control.box;
  const target =
    way === 1
      ? hitAt(parts.findLast((at) => isSmall(view.rect(at))) ?? face, control.box)
      : [face, null, control.input][way];
  activity.typedBefore = typedValues();
  if (target) await click(target);
  return Boolean(target);
}

const typedValues = () =>
  [...registry.values()].map((control) => (control.family === "typed" ? control.input.value : "")).join();

/** Presses the × that empties a box, which many widgets draw only under the mouse. */
async function clearBox(id) {
  const control = controlOf(id);
  hover(middleOf(control));
  await tick();
  const cross = [...control.box.querySelectorAll("*")].findLast(
    (at) => NAMES.clear.test(iconNames(at)) || /^[×✕✖]$/.test(at.textContent.trim()),
  );
  if (cross) await click(cross);
  unhover(middleOf(control));
  return Boolean(cross);
}
