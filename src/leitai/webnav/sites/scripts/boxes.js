// Boxes that take typing.

for (const input of all(".x-typed")) {
  enrol(input, () => [input.value], () => (input.value = ""));
}

for (const input of all(".x-bound")) {
  let known = "";
  input.addEventListener("input", () => (known = input.value));
  enrol(input, () => [known], () => (known = input.value = ""));
}

// What is typed counts only once a suggestion has been picked.
for (const input of all(".x-suggested")) {
  let picked = "";
  const menu = make("div", "x-menu");
  const list = menu.appendChild(make("ul"));

  input.addEventListener("input", async () => {
    const typed = input.value;
    picked = "";
    const markup = await fetchList(input, typed);
    if (input.value !== typed || picked) return;
    list.innerHTML = markup;
    if (typed && list.children.length) openPopup(input, menu);
    else closePopup();
  });
  list.addEventListener("click", (event) => {
    const entry = event.target.closest(".x-entry");
    if (!entry) return;
    picked = input.value = entry.textContent;
    closePopup();
  });
  enrol(input, () => [picked], () => (picked = input.value = ""));
}
