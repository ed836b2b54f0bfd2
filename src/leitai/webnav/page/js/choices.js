// Tells a row of choices or tabs from a toolbar or a menu, and reads which of its members are on.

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
  const states = weights.map((weight) => weight > plain + VIVID / 2);
  return { states: states.includes(true) ? states : raisedIn(view, row), declared: false };
}

const isFilled = (view, element) => isPainted(view.style(element).backgroundColor);

/** On a pale track, all that may mark the chosen one is that it alone is filled. */
function raisedIn(view, row) {
  const [raised, more] = row.filter(({ box }) => isFilled(view, box));
  return row.map((one) => one === raised && !more && row.length > 1 && isFilled(view, parentOf(one.slot)));
}

/** A toolbar's buttons stand apart, each in its frame. Segments touch, or only the chosen one is drawn. */
function isSegmented(view, row, states) {
  const drawn = ({ box }, at) => isFramed(view, box) === states[at];
  if (distance(view.rect(row[0].box), view.rect(row[1].box)) < 1) return true;
  // With no track, one filled button and one plain are a form's main action and its second.
  const pair = row.length === 2 && row.some(({ box }) => isFilled(view, box));
  return row.every(drawn) && (!pair || isFilled(view, parentOf(row[0].slot)));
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

const severalAllowed = new WeakSet();

/** "radio", "checkbox" or "tab" for a row that offers a choice, and null for a toolbar or a menu. */
function choiceKind(view, row, label) {
  const captions = row.map((button) => button.caption);
  const { states, declared } = chosenIn(view, row);
  const chosen = states.filter(Boolean).length;
  // 全部签到, after the first place, is an order.
  const open = captions.some((caption, at) => WORDS.anything.test(caption) && (!at || caption.length <= 3));
  const ticks = row.map((button) => tickIn(view, button));
  if (
    ticks.every(Boolean) &&
    !row.some(({ box, kind }) => kind === "link" || (box.matches("button") && row.length === 1))
  )
    return ticks[0];
  if (row.length < 2 || (!label && captions.some((caption) => WORDS.signOut.test(caption)))) return null;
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
  const segmented =
    chosen === 1 && row.every(({ purpose }) => purpose === "other") && isSegmented(view, row, states);
  if (!label) {
    // 找菜谱 beside 重选 is a button, and 成绩查询 beside 考试安排 a tab.
    const searches = row.filter(({ purpose }) => purpose === "search");
    const resets = captions.some((caption) => /^(重[置选填]|清[空除])/.test(caption));
    if (!declared && searches.length === 1 && (resets || !/..(查询|检索|搜索)$/.test(searches[0].caption)))
      return null;
    if (chosen !== 1) return open ? "radio" : null;
    // As radios they are pressed only when they are named, which is safer for what may be a toolbar.
    if (!declared && row[0].box.matches("button, .btn")) return open || segmented ? "radio" : null;
    return open || captions.some((caption) => /排序|最新|默认/.test(caption)) ? "radio" : "tab";
  }
  const toolbar = row.length < 3 || /操作$|按钮/.test(label);
  if (toolbar && !open && !declared && !segmented && row[0].box.matches("button, input")) return null;
  // A row that began with none on does not turn into radios when the first is set.
  if (chosen > 1 || /多选/.test(label) || (chosen === 0 && !open)) severalAllowed.add(row[0].box);
  return severalAllowed.has(row[0].box) ? "checkbox" : "radio";
}
