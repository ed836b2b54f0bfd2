// Finds what can be pressed, and tells buttons and links from rows of choices and tabs.

const PRESSED =
  "button, a, summary, input[type=button], input[type=submit], input[type=reset], input[type=image], [role=button], [role=tab], [onclick]";
const CHOICE_LENGTH = 24;
const listening = new WeakSet();

const noteListener = (event) => listening.add(event.composedPath()[0]);

function isPressable(view, element) {
  if (element.matches(PRESSED) || listening.has(element)) return element.localName !== "body";
  const parent = parentOf(element);
  return view.style(element).cursor === "pointer" && (!parent || view.style(parent).cursor !== "pointer");
}

function leadsAway(element) {
  const href = lineage(element, 3)
    .find((at) => at.localName === "a")
    ?.getAttribute("href")
    ?.trim();
  return Boolean(href) && !/^(#(?![/!])|javascript:)/i.test(href);
}

const isInMenu = (element) =>
  lineage(element, 8).some(
    (at) => at.matches("nav, [role=navigation], [role=menubar], [role=menu]") || NAMES.menu.test(classOf(at)),
  ) && !lineage(element, 4).some((at) => at.localName === "form" || /tabs|pills/.test(classOf(at)));

/** The head of a folded panel, such as an accordion's, whose hidden body holds fields. */
function isFoldHeader(view, element) {
  if (element.localName === "summary") return !element.parentElement.open;
  if (saysItDrops(element) || view.rect(element).width < 200) return false;
  const body = lineage(element, 2)
    .map((at) => at.nextElementSibling)
    .find(Boolean);
  if (body && !view.within(body).length && body.querySelector("input, select, textarea"))
    return view.rect(element).width >= 400;
  return (
    element.getAttribute("aria-expanded") === "false" && view.rect(element).width >= 400 && !isInMenu(element)
  );
}

/** A clickable wrapper around several like things is a row of them, and each is pressed by itself. */
function partsOf(view, element) {
  if (
    element.matches("button, summary, input, [role=tab]") ||
    (element.localName === "a" && leadsAway(element))
  )
    return [element];
  const wordy = [...childrenOf(element)].filter(
    (child) => child.nodeType === Node.ELEMENT_NODE && /[\p{L}\p{N}]/u.test(view.textOf(child)),
  );
  if (wordy.some((child) => view.within(child).some((at) => at.matches(PRESSED)))) return [];
  const alike =
    wordy.length >= 2 &&
    wordy.slice(1).every((child) => child.localName === wordy[1].localName) &&
    !wordy.some((child) => /^[(（]?\d+[)）]?$/.test(view.textOf(child)) && wordy.length === 2);
  if (view.style(element).cursor !== "pointer")
    return wordy.length >= 2 || view.rect(element).height > BOX_HEIGHT_PX.oneLine ? [] : [element];
  if (alike) return wordy.flatMap((child) => partsOf(view, child));
  return wordy.length === 1 && view.phrasesIn(wordy[0]).length > 2 ? partsOf(view, wordy[0]) : [element];
}

function buttonCaption(view, element) {
  if (element.localName === "input" && element.type !== "image") {
    return tidyCaption(
      element.getAttribute("value") ?? { submit: "提交", reset: "重置" }[element.type] ?? "",
    );
  }
  const text = tidyCaption(view.textOf(element));
  if (/[\p{L}\p{N}×✕✖]/u.test(text)) return text;
  const titles = view
    .within(element)
    .flatMap((at) => ["aria-label", "title", "alt"].map((name) => at.getAttribute(name)));
  return tidyCaption(titles.find(Boolean) ?? "");
}

function makeButton(view, element) {
  const button = {
    family: "button",
    box: element,
    caption: buttonCaption(view, element),
    phrases: view.phrasesIn(element),
  };
  button.kind = leadsAway(element) ? "link" : "button";
  if (!button.caption || /^(search|close)$/i.test(button.caption)) {
    const names = [
      ...view.within(element).map(iconNames),
      view.style(element).backgroundImage.slice(0, 200),
      view.textOf(element),
    ].join(" ");
    if (NAMES.clear.test(names)) button.caption = NAMES.close.test(names) ? "关闭" : "";
    else if (NAMES.otherAction.test(names.replace(/search[-_]?submit|submit[-_]?search/gi, "")))
      button.caption = "";
    else if (NAMES.search.test(`${names} ${element.getAttribute("onclick")}`) || /🔍|🔎/u.test(names))
      button.caption = "搜索";
    else if (element.matches("button, [role=button], form *") && showsMagnifier(view, element))
      button.caption = "搜索";
  }
  button.purpose =
    isFoldHeader(view, element) && !commits(button.caption) ? "unfold" : purposeOf(button.caption);
  if (WORDS.advanced.test(button.caption) && element.getAttribute("type") === "submit")
    button.purpose = "search";
  if (element.type === "reset") button.purpose = "reset";
  return button;
}

/** In a row of links, the current one is often plain text. */
function currentChoices(view, buttons) {
  const rows = Map.groupBy(
    buttons.filter(({ phrases }) => phrases.length).map(({ box }) => slotOf(view, box)),
    parentOf,
  );
  return [...rows]
    .filter(([, slots]) => slots.length >= 2)
    .flatMap(([row, slots]) => {
      const isCurrent = (element) => {
        const text = view.textOf(element);
        if (!text || text.length > CHOICE_LENGTH || /[:：]$/.test(text) || slots.includes(element))
          return false;
        if (
          view
            .within(element)
            .some((at) => isTyped(at) || isPressable(view, at) || at.matches("select, input"))
        )
          return false;
        const stressed = element.matches("b, strong, em") && view.order(element) > view.order(slots[0]);
        return (
          stressed ||
          WORDS.anything.test(text) ||
          view.within(element).some((at) => NAMES.on.test(classOf(at)))
        );
      };
      return [...row.children].filter(isCurrent).slice(0, 1);
    });
}

/** `taken` holds what fields and toggles own. A magnifying glass inside a text box is still a button. */
function findButtons(view, taken, fields) {
  const buttons = [];
  const seen = new Set();
  for (const element of view.elements) {
    if (seen.has(element) || taken.has(element) || !isPressable(view, element)) continue;
    const inside = view.within(element);
    if (inside.some((at) => taken.has(at) || at.matches("input[type=password], input[type=file]"))) continue;
    if (element.localName === "label" && element.control) continue;
    for (const part of partsOf(view, element)) {
      view.within(part).forEach((at) => seen.add(at));
      if (view.rect(part).width >= 4 && view.rect(part).height >= 4) buttons.push(makeButton(view, part));
    }
  }
  buttons.push(...currentChoices(view, buttons).map((element) => makeButton(view, element)));
  buttons.sort((a, b) => view.order(a.box) - view.order(b.box));
  for (const { box, input } of fields.filter((field) => field.kind === "text")) {
    const icons = view.within(box).filter((at) => at !== box && !holds(at, input) && isPressable(view, at));
    buttons.push(
      ...icons
        .map((icon) => makeButton(view, icon))
        .filter((button) => button.purpose === "search")
        .slice(0, 1),
    );
  }
  return buttons;
}

/** The outermost element that holds this button's text and no other. */
function slotOf(view, element) {
  const count = view.phrasesIn(element).length;
  return (
    lineage(element, 4).findLast(
      (at) => view.facts.has(at) && view.phrasesIn(at).length === count && !view.within(at).some(isTyped),
    ) ?? element
  );
}

/** Runs of short sibling buttons, which may be rows of choices. */
function buttonRows(view, buttons, isCaptionBetween) {
  const rows = [];
  for (const button of buttons) {
    if (
      !button.phrases.length ||
      button.caption.length > CHOICE_LENGTH ||
      button.purpose === "unfold" ||
      WORDS.fold.test(button.caption)
    )
      continue;
    button.slot = slotOf(view, button.box);
    const last = rows.at(-1)?.at(-1);
    const siblings = last && parentOf(last.slot) === parentOf(button.slot);
    const leads =
      last &&
      WORDS.anything.test(last.caption) &&
      rows.at(-1).length === 1 &&
      distance(view.rect(last.box), view.rect(button.box)) < 60;
    if ((siblings || leads) && !isCaptionBetween(last.box, button.box)) rows.at(-1).push(button);
    else rows.push([button]);
  }
  return rows;
}

/** Which members of a row are on: by the page's word, or else those that stand out from the plainest. */
function chosenIn(view, row) {
  const declared = row.map(({ box, slot }) =>
    declaredState([...new Set([...view.within(slot).slice(0, 6), box])]),
  );
  const plainText = row.map(
    ({ box }) => !box.matches("a") && row.filter((other) => other.box.matches("a")).length === row.length - 1,
  );
  if (row.length > 2 && plainText.includes(true)) return { states: plainText, declared: true };
  if (declared.some((state) => state !== null)) return { states: declared.map(Boolean), declared: true };
  const weights = row.map(({ slot }) => emphasis(view, slot));
  const plain = row.length > 1 ? Math.min(...weights) : 2 * VIVID;
  return { states: weights.map((weight) => weight > plain + VIVID / 2), declared: false };
}

function tickIn(view, button) {
  const named = /checkbox|radio|switch/i
    .exec(view.within(button.slot).slice(0, 4).map(classOf).join(" "))?.[0]
    .toLowerCase();
  return (
    view
      .within(button.slot)
      .map((at) => tickOf(view, at))
      .find(Boolean) ?? (named === "switch" ? "checkbox" : named)
  );
}

/** "radio", "checkbox" or "tab" for a row that offers a choice, and null for a toolbar or a menu. */
function choiceKind(view, row, label) {
  const captions = row.map((button) => button.caption);
  const { states, declared } = chosenIn(view, row);
  const chosen = states.filter(Boolean).length;
  const open = captions.some((caption) => WORDS.anything.test(caption));
  const ticks = row.map((button) => tickIn(view, button));
  if (
    ticks.every(Boolean) &&
    !row.some(({ box, kind }) => kind === "link" || (box.matches("button") && row.length === 1))
  )
    return ticks[0];
  if (row.length < 2) return null;
  const tabbed = row.every(
    ({ box }) => roleOf(box) === "tab" || lineage(box, 3).some((at) => roleOf(at) === "tab"),
  );
  if (
    tabbed ||
    (!label && chosen === 1 && NAMES.tab.test(namesAround(row[0].box, 4)) && row[0].kind !== "link")
  )
    return "tab";
  // A toolbar's one coloured button is not a choice, and a wrong guess here could press 删除.
  const acts = row.filter(({ purpose }) => purpose !== "other" && purpose !== "search").length;
  if (acts && !(label && (open || declared || acts * 3 <= row.length))) return null;
  if (row.some(({ caption }) => /^(查询|搜索|检索)$/.test(caption)) || isInMenu(row[0].box)) return null;
  if (row.some(({ kind }) => kind === "link")) return label && (open || chosen === 1) ? "radio" : null;
  if (!label) {
    if (chosen !== 1 || (!declared && row[0].box.matches("button"))) return open ? "radio" : null;
    return open || captions.some((caption) => /排序|最新|默认/.test(caption)) ? "radio" : "tab";
  }
  if (row.length < 3 && !open && !declared && row[0].box.matches("button, input")) return null;
  return chosen > 1 || /多选/.test(label) || (chosen === 0 && !open) ? "checkbox" : "radio";
}
