// Dropdowns and trees.

for (const select of all(".x-listed")) {
  const changed = () => announce(select, select.value);
  select.addEventListener("change", changed);
  followParent(select, (markup) => (select.innerHTML = markup));
  enrol(select, () => [...select.selectedOptions].map((option) => option.value), () => {
    select.value = "";
    changed();
  });
}

function toggleBranch(branch) {
  const opening = branch.nextElementSibling.hidden;
  // Where the levels stand side by side, only one branch of each level has room to be open.
  const sideBySide = getComputedStyle(branch.nextElementSibling).position === "absolute";
  const closing = sideBySide ? all(".x-branch", branch.closest("ul")) : [branch];
  for (const other of closing) {
    other.nextElementSibling.hidden = true;
    other.classList.remove("x-open");
  }
  branch.nextElementSibling.hidden = !(opening || sideBySide);
  branch.classList.toggle("x-open", opening || sideBySide);
}

function wire(chooser) {
  const face = chooser.querySelector(".x-face");
  const shown = face.querySelector(".x-shown");
  const prompt = shown.textContent;
  const menu = (chooser.querySelector("template")?.content ?? chooser).querySelector(".x-menu");
  const several = menu.classList.contains("x-several");
  const confirm = menu.querySelector(".x-confirm");
  let chosen = [];

  const marked = () => all(".x-entry.x-on", menu).map((entry) => entry.textContent);

  function choose(texts) {
    chosen = texts;
    for (const entry of all(".x-entry", menu)) entry.classList.toggle("x-on", texts.includes(entry.textContent));
    if (shown.matches("input")) shown.value = texts.join("、");
    else shown.textContent = texts.join("、") || prompt;
    shown.classList.toggle("x-empty", !texts.length);
  }

  function settle(texts) {
    const changed = String(texts) !== String(chosen);
    choose(texts);
    if (changed) announce(chooser, texts[0] ?? "");
  }

  face.addEventListener("click", () => {
    if (opened?.popup === menu) return closePopup();
    choose(chosen); // Drops the marks that were never confirmed.
    openPopup(face, menu);
  });
  menu.addEventListener("click", (event) => {
    const target = event.target.closest(".x-entry, .x-branch, .x-confirm");
    if (!target) return;
    if (target.matches(".x-branch")) return toggleBranch(target);
    if (several && target !== confirm) {
      target.classList.toggle("x-on");
      if (!confirm) settle(marked());
      return;
    }
    settle(several ? marked() : [target.textContent]);
    closePopup();
  });
  followParent(chooser, (markup) => {
    menu.firstElementChild.innerHTML = markup;
    settle([]);
  });
  enrol(chooser, () => chosen, () => settle([]));
}

all(".x-chooser").forEach(wire);
