// A control and its state as plain data, for Python.

function isControlDisabled(view, { native, input, box, family }) {
  // A drawn list may lock the input inside it, or the `<select>` behind it, only against typing.
  const drawn =
    family === "dropdown" ||
    (family === "typed" &&
      view.style(box).cursor === "pointer" &&
      box !== input &&
      view.style(input).cursor !== "not-allowed");
  return (
    isDisabled(view, box) ||
    (!drawn && isDisabled(view, native ?? input ?? box)) ||
    Boolean(native?.disabled && input?.disabled)
  );
}

function stateOf(view, control) {
  const state = {
    values: [],
    checked: false,
    disabled: isControlDisabled(view, control),
  };
  if (control.family === "toggle") state.checked = isToggleOn(view, control);
  else if (control.family === "choice")
    state.checked = chosenIn(view, control.members).states[control.members.indexOf(control)];
  else if (control.family !== "button" && !(recording && isSecret(control)))
    state.values = valuesOf(view, control);
  const validity = control.family === "typed" ? control.input.validity : null;
  state.complaint =
    validity && !validity.valid && !validity.valueMissing ? control.input.validationMessage : "";
  return state;
}

function nativeOptions(select) {
  const options = [...select.options].filter(
    (option) => !isPromptOption(option) && !option.disabled && !option.hidden,
  );
  return options.map((option) => tidy(option.text)).filter(Boolean);
}

/** Whether a list is a menu of actions, like 更多操作 with 删除 in it, and no filter, like 操作类型. */
function offersActions(control, options) {
  if (
    !options.some((text) => text.length <= 6 && commits(text)) ||
    options.some((text) => WORDS.anything.test(text))
  )
    return false;
  const face = tidyCaption(viewOf(control).textOf(control.box));
  const names = [control.label, control.placeholder, face].filter(Boolean);
  const isButton =
    control.family === "dropdown" &&
    !control.native &&
    (face || !control.placeholder) &&
    !WORDS.prompt.test(face) &&
    !options.includes(face);
  return (
    names.some((name) => /(操作|管理|更多)\W*$/.test(name)) ||
    Boolean(
      isButton &&
      !control.label &&
      !WORDS.noun.test(face) &&
      !WORDS.heading.test(face) &&
      options.filter(commits).length * 2 >= options.length,
    )
  );
}

/** A control as plain data: `Sighting` in sighting.py. */
function describe(view, control) {
  const { input, native, rect, box } = control;
  const typed = control.family === "typed";
  const sharesFrame = (other) =>
    other &&
    input &&
    lineage(input, kinship(input, input) - kinship(input, other.box)).every(
      (at) => !isOutlined(view.style(at)),
    );
  return {
    id: control.id,
    family: control.family,
    kind: control.kind,
    caption: control.caption,
    labelled: Boolean(control.label),
    group: control.group ?? "",
    group_id: control.members?.[0].id ?? "",
    placeholder: control.placeholder ?? "",
    unit: control.stars ? "星" : (control.unit ?? ""),
    section: control.section ?? "",
    purpose: control.purpose ?? "",
    unsure: Boolean(control.unsure),
    options: native ? nativeOptions(native) : control.panels ? transferOptions(control) : [],
    acts: Boolean(native) && offersActions(control, nativeOptions(native)),
    multiple: native ? native.multiple : Boolean(control.panels),
    editable: Boolean(input) && !input.readOnly && control.family !== "toggle",
    numeric: typed ? takesNumber(input) : Boolean(control.handles || control.stars),
    native_format: (typed && NATIVE_DATE_FORMATS[input.type]) || "",
    settings: control.placeholder === undefined ? "" : settingsOf(control),
    range_start: control.rangeStart?.id ?? "",
    range_end: control.rangeEnd?.id ?? "",
    shares_frame: Boolean(sharesFrame(control.rangeStart ?? control.rangeEnd)),
    rect: [rect.left, rect.top, rect.width, rect.height],
    state: stateOf(view, control),
  };
}
