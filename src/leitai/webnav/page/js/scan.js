// Puts the finders together: the page as a list of controls, with ids that outlast a redraw or a reload.

const registry = new Map();
const idOfElement = new WeakMap();

/** A row of results, whose switches and buttons change records and are no part of the form. */
function isInResults(view, element) {
  const row = lineage(element, 9).find((at) => at.localName === "tr" || roleOf(at) === "row");
  if (
    !row ||
    row.children.length < 3 ||
    view.within(row).some((at) => isTyped(at) || at.localName === "select")
  )
    return false;
  const table = row.closest("table, [role=grid], [role=table]");
  const fields = table?.querySelector(
    "select, textarea, input:not([type=checkbox], [type=radio], [type=hidden], [type=button])",
  );
  const headed = table?.querySelector("thead, colgroup, [role=columnheader], tr > th + th");
  return Boolean(headed) || (!fields && row.children.length >= 4 && table?.querySelectorAll("tr").length > 2);
}

const isInPager = (element) => NAMES.pager.test(namesAround(element, 6));

function captionOfGroup(captions, members) {
  const rect = union(members.map((member) => member.rect));
  const others = captions.blocks;
  captions.blocks = others.filter((block) => !members.includes(block));
  let found = captions.find(members[0].box, members[0].rect);
  if (!found.phrase) found = { ...captions.find(members[0].box, rect), ...found };
  captions.blocks = others;
  const { phrase, after } = found;
  const heading =
    phrase &&
    phrase.rect.bottom <= rect.top + 8 &&
    captions.isHeading(phrase) &&
    !lineage(phrase.element, 3).some((at) => at.matches("legend, h4, h5"));
  const far = phrase && lineage(members[0].box, 8).every((at) => !holds(at, phrase.element));
  const stray = !phrase || heading || far || captions.leadsField(phrase, members[0].box);
  const stated = lineage(members[0].box, 4).find((at) => /group$/.test(roleOf(at)))?.ariaLabel ?? "";
  const spoken = /^\p{Script=Han}+$/u.test(stated) ? stated : "";
  return { own: stray ? spoken : tidyCaption(phrase.text), inherited: after?.label ?? "" };
}

/** A count of results is no part of a choice's name, and changes as other choices are made. */
function dropCounts(members) {
  const names = members.map(({ caption, phrases }) => {
    const badge = phrases.length > 1 && /^\d{1,4}\+?$/.test(phrases.at(-1).text);
    return caption.replace(badge ? /\s*\d+\+?$/ : /\s*[(（]\d+\+?[)）]$/, "");
  });
  if (names.every(Boolean) && new Set(names).size === names.length)
    members.forEach((member, at) => (member.caption = names[at]));
}

function groupChoices(view, captions, toggles, buttons) {
  const isCaptionBetween = (first, second) => {
    const [from, to] = [view.facts.get(first).textEnd, view.facts.get(second).text];
    const fieldBetween = captions.blocks.some(
      (block) =>
        block.placeholder !== undefined &&
        view.order(block.box) > view.order(first) &&
        view.order(block.box) < view.order(second),
    );
    return (
      fieldBetween ||
      captions.phrases.some(
        ({ index, text }) => index >= from && index < to && !/^[(（]?\d+[)）]?$/.test(text),
      )
    );
  };
  for (const members of groupToggles(view, toggles, isCaptionBetween)) {
    const { own, inherited } = captionOfGroup(captions, members);
    dropCounts(members);
    for (const toggle of members) {
      Object.assign(toggle, { members, group: own || (members.length > 1 ? inherited : ""), label: own });
      if (toggle.caption) continue;
      // A switch with no caption before it is named by the text after it, which may listen for clicks too.
      const after = own ? [] : ownPhrases(view, toggle);
      toggle.caption = own || tidyCaption(toggle.box.getAttribute("aria-label") ?? joined(after));
      toggle.group = "";
      for (const button of buttons)
        if (button.purpose === "other" && button.phrases.includes(after[0])) button.caption = "";
    }
  }
  for (const members of buttonRows(view, buttons, isCaptionBetween)) {
    const { own } = captionOfGroup(captions, members);
    const kind = choiceKind(view, members, own);
    if (!kind) continue;
    dropCounts(members);
    for (const button of members) {
      const caption = button.caption.replace(/^[☐☑☒□■○●◉◯⊙✓✔√]\s*/, "");
      Object.assign(button, {
        family: "choice",
        kind,
        members,
        caption,
        group: own,
        label: own,
        purpose: null,
      });
    }
  }
}

/** A caption may listen for clicks too. It is plain text that ends in a colon or stands just before an input. */
function isClickableCaption(view, { box, phrases, rect }, inputs) {
  if (/[:：]$/.test(joined(phrases))) return true;
  if (!isPressable(view, box) && view.style(box).cursor !== "pointer") return false;
  if (!phrases.length || box.matches("a, button, input, li, [role]") || tickIn(view, { slot: box }))
    return false;
  const siblings = [box.previousElementSibling, box.nextElementSibling].filter(
    (at) => at?.localName === box.localName && view.shows(at) && view.textOf(at) && isPressable(view, at),
  );
  if (siblings.length || view.within(box).some((at) => isOutlined(view.style(at)))) return false;
  const next = inputs.find(
    (input) => view.order(input.box) > view.order(box) && distance(input.rect, rect) < 40,
  );
  return (
    lineage(box, 3).some((at) => at.matches("label, dt, th")) ||
    (Boolean(next) && view.style(box).cursor !== "pointer")
  );
}

function findControls(view) {
  const fields = findFields(view).filter(
    ({ box, input }) => !isInResults(view, box) && !(isInPager(box) && input && !input.readOnly),
  );
  fields.sort((a, b) => view.order(a.box) - view.order(b.box));
  for (const field of fields) {
    Object.assign(field, guessKind(view, field));
    field.placeholder = placeholderOf(view, field);
  }
  const taken = new Set(fields.flatMap((field) => view.within(field.box)));
  const toggles = findToggles(view, taken).filter(({ box }) => !isInResults(view, box));
  for (const toggle of toggles)
    [
      ...view.within(toggle.box),
      ...toggle.phrases
        .filter((phrase) => view.phrasesIn(phrase.element).length === 1)
        .map((phrase) => phrase.element),
    ].forEach((at) => taken.add(at));
  const buttons = findButtons(view, taken, fields).filter(
    ({ box }) => !isInPager(box) && !isInResults(view, box),
  );
  const controls = [...fields, ...toggles, ...buttons];
  for (const control of controls) {
    const phrases = control.switches ? [] : (control.phrases ?? []);
    control.rect = union([view.rect(control.box), ...phrases.map((phrase) => phrase.rect)]);
  }

  const owners = controls.filter(
    (control) => control.family !== "button" || !isClickableCaption(view, control, [...fields, ...toggles]),
  );
  const textsOf = (control) =>
    control.phrases ?? view.phrasesIn(control.box).filter((phrase) => !isFloatingLabel(control, phrase));
  const owned = new Set(owners.flatMap(textsOf));
  const free = view.phrases.filter((phrase) => !owned.has(phrase));
  // An icon, such as a stepper's minus, does not part a box from its caption.
  const parts = ({ family, caption, phrases, box }) =>
    family !== "button" || (caption && (phrases.length || box.localName === "input"));
  const captions = new Captions(view, free, owners.filter(parts));
  groupChoices(
    view,
    captions,
    toggles,
    owners.filter((control) => control.family === "button"),
  );
  captionFields(captions, fields);
  for (const field of fields)
    field.unsure ||=
      field.kind === "text" &&
      field.input?.type === "text" &&
      WORDS.date.test(`${field.placeholder} ${field.caption}`.trim());
  for (const control of owners)
    if (control.family !== "button") control.section = captions.sectionOf(control);
  const named = owners.filter((control) => control.caption || fields.includes(control));
  return named.sort((a, b) => view.order(a.box) - view.order(b.box));
}

/** An element keeps its id. A new element takes that of the like one which it replaces. */
function assignIds(controls) {
  const anchor = (control) => control.anchor ?? control.native ?? control.input ?? control.box;
  const used = new Set();
  for (const control of controls) {
    const known = idOfElement.get(anchor(control));
    const renamed = control.members && known && !known.startsWith(`${control.group}/${control.caption}#`);
    if (known && !renamed && !used.has(known)) used.add((control.id = known));
  }
  // A widget may swap or hide the input inside its box once something is chosen.
  for (const control of controls.filter(({ id, placeholder }) => !id && placeholder !== undefined)) {
    const isSame = ({ id, box, caption }) =>
      !used.has(id) && caption === control.caption && (holds(box, control.box) || holds(control.box, box));
    const former = [...registry.values()].find(isSame);
    if (!former) continue;
    used.add((control.id = former.id));
    idOfElement.set(anchor(control), control.id);
  }
  for (const control of controls.filter(({ id }) => !id)) {
    const isFree = (id) =>
      !used.has(id) &&
      !(
        registry.has(id) &&
        anchor(registry.get(id)).isConnected &&
        idOfElement.get(anchor(registry.get(id))) === id
      );
    let count = 1;
    while (!isFree(`${control.group ?? ""}/${control.caption}#${count}`)) count += 1;
    used.add((control.id = `${control.group ?? ""}/${control.caption}#${count}`));
    idOfElement.set(anchor(control), control.id);
  }
  for (const control of controls) registry.set(control.id, control);
}

let opaqueFrames = [];
/** Custom elements that may hide a closed shadow root, which only DevTools can hand over. */
let sealed = [];
const plainTags = new Set();

function unseal(place, root) {
  if (root) closedRoots.set(sealed[place], root);
  else plainTags.add(sealed[place].localName);
}

/** The controls on show. Under a dialog that holds a form, only the dialog's own count. */
function scan() {
  const view = new View();
  watchChanges(view);
  let controls = findControls(view);
  assignIds(controls);
  noteHints(view, controls);
  const front = frontOf(view, controls);
  const notice = front && isNotice(view, front);
  const closer = front && closerOf(view, front);
  if (front?.masked && !notice) controls = front.controls;
  opaqueFrames = view.elements.filter(
    (at) => isFrame(at) && !at.contentDocument && isBoxSized(view.rect(at), Infinity),
  );
  sealed = view.elements.filter(
    (at) =>
      at.localName.includes("-") && !shadowOf(at) && !at.childElementCount && !plainTags.has(at.localName),
  );
  const seen = controls.map((control) => describe(view, control));
  return {
    controls: seen,
    notice: Boolean(notice),
    closer: closer?.id ?? "",
    frames: opaqueFrames.length,
    sealed: sealed.length,
  };
}

/** The control with an id, found again if the page has redrawn it. */
function controlOf(id) {
  const isLive = (control) =>
    control &&
    (control.members ?? [control]).every(({ box }) => box.isConnected && box.ownerDocument.defaultView);
  if (!isLive(registry.get(id)) || registry.get(id).input?.isConnected === false) scan();
  if (!isLive(registry.get(id))) throw new Error("leitai: gone");
  return registry.get(id);
}

const viewOf = (control) =>
  new View((control.members ?? [control]).map((member) => member.slot ?? member.box));

function state(id) {
  const control = controlOf(id);
  return stateOf(viewOf(control), control);
}

/** For each button, how closely it belongs with each field. */
function closeness(buttonIds, fieldIds) {
  const boxOfId = (id) => registry.get(id)?.box;
  return buttonIds.map((button) => fieldIds.map((field) => kinship(boxOfId(button), boxOfId(field))));
}
