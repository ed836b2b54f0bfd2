// Reports what a person does: each control that they touch, and the whole form when they press a button.
// It reports through a binding, at once, since the press may take the page away.

const SECRET_WORDS =
  /密码|口令|密钥|验证码|校验码|安全码|passw|pwd|secret|token|cvv|one-time-code|(^|\W)pin(\W|$)/i;
const unmasked = new WeakSet();
let recording = false;

/** A password box is no control at all. These are its cousins: one shown in clear, or masked by style. */
function isSecret({ input, caption, placeholder }) {
  if (!input) return false;
  const names = [caption, placeholder, input.name, input.id, input.autocomplete].join(" ");
  return (
    unmasked.has(input) ||
    (styleOf(input).webkitTextSecurity ?? "none") !== "none" ||
    SECRET_WORDS.test(names)
  );
}

function controlAt(target) {
  const owns = (control) =>
    holds(control.box, target) ||
    control.input === target ||
    control.phrases?.some(({ element }) => element === target && !holds(element, control.box));
  const owners = [...registry.values()].filter((control) => control.box.isConnected && owns(control));
  return owners.find((control) => control.family === "button") ?? owners[0];
}

function report(event) {
  if (!event.isTrusted || (event.type === "keydown" && (event.key !== "Enter" || event.isComposing))) return;
  const target = event.composedPath()[0];
  if (target.nodeType !== Node.ELEMENT_NODE || target.type === "password") return;
  const seen = event.type === "input" && controlAt(target) ? null : scan();
  const control = controlAt(target);
  const text = target.childElementCount <= 2 && !isTyped(target) ? tidy(target.textContent).slice(0, 80) : "";
  leitaiReport(
    JSON.stringify({ event: event.type, id: control?.id ?? "", text, controls: seen?.controls ?? [] }),
  );
}

/** May be called again at any time: a listener is added only once. */
function startRecording() {
  recording = true;
  watchChanges(new View());
  for (const root of [...documents].filter((at) => at.defaultView)) {
    for (const type of ["click", "pointerdown", "input", "keydown"]) {
      root.defaultView.addEventListener(type, report, { capture: true, signal: leaving.signal });
    }
  }
}
