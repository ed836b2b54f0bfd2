// Finds what can be pressed, and what its caption or its icon says that it does.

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

const isMenu = (element) =>
  element.matches("nav, [role=navigation], [role=menubar], [role=menu]") ||
  (NAMES.menu.test(classOf(element)) && !/select(?!ed)/.test(classOf(element)));

const isInMenu = (element) =>
  lineage(element, 8).some(isMenu) &&
  !lineage(element, 4).some((at) => at.localName === "form" || /tabs|pills/.test(classOf(at)));

/** The head of a folded panel, such as an accordion's, whose hidden body holds fields. */
function isFoldHeader(view, element) {
  if (element.localName === "summary") return !element.parentElement.open;
  if (saysItDrops(element) || roleOf(element) === "tab" || !view.textOf(element)) return false;
  const controlled = element.ownerDocument.getElementById(element.getAttribute("aria-controls"));
  if (element.ariaExpanded === "false" && controlled?.querySelector("input, select, textarea")) return true;
  if (view.rect(element).width < 200) return false;
  // The last of a row of wide tabs also stands just before a hidden panel.
  const before = element.previousElementSibling;
  if (
    before?.localName === element.localName &&
    view.textOf(before) &&
    sameLine(view.rect(before), view.rect(element))
  )
    return false;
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
  // A card stacks a title and its details, in type of different sizes.
  const size = (child) => view.fontPx(view.phrasesIn(child)[0]);
  const isDetail = (child) =>
    size(child) !== size(wordy[0]) && !sameLine(view.rect(child), view.rect(wordy[0]));
  const alike =
    wordy.length >= 2 &&
    !wordy.some(isDetail) &&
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
  const text = tidyCaption(titleIn(view, view.phrasesIn(element)));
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
  // A sentence may speak of 修改 without being an order.
  const folds = isFoldHeader(view, element) && (!commits(button.caption) || button.caption.includes("，"));
  button.purpose = folds ? "unfold" : purposeOf(button.caption);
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
  buttons.forEach((button, at) => {
    const { caption, box } = button;
    const beside = [buttons[at - 1], buttons[at + 1]].filter(Boolean);
    // Beside 中级, 高级 is a grade and opens nothing.
    if (caption === "高级" && beside.some((other) => /级$/.test(other.caption))) button.purpose = "other";
    // With an arrow, or beside 搜索, 筛选 brings up the filters.
    const searches = (other) => /^(查询|搜索)$/.test(other.caption) && parentOf(other.box) === parentOf(box);
    if (
      /^(筛选|过滤)(条件|器)?$/.test(caption) &&
      (box.ariaExpanded || arrowOf(view, box) || beside.some(searches))
    )
      button.purpose = "unfold";
  });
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
