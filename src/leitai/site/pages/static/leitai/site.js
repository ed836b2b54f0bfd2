// Small comforts. Every page works without them, except for previews and live results.

const PREVIEW_DELAY_MS = 250;
const MB = 2 ** 20;

function previewLive(editor) {
  const area = editor.querySelector("textarea");
  const pane = editor.querySelector(".preview");
  let timer;
  let latest = 0;

  async function refresh() {
    const request = ++latest;
    const body = new URLSearchParams({
      text: area.value,
      base: area.getAttribute("base") ?? "",
      csrfmiddlewaretoken: area.form.elements.csrfmiddlewaretoken.value,
    });
    const response = await fetch("/preview/", { method: "POST", body, redirect: "manual" });
    const html = await response.text();
    if (response.ok && request === latest) pane.innerHTML = html;
  }

  area.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(refresh, PREVIEW_DELAY_MS);
  });
  if (area.value) refresh();
}

function showChosenFile(input) {
  const [file] = input.files;
  if (!file) return;
  input.parentElement.querySelector("strong").textContent = file.name;
  input.setCustomValidity(file.size > input.dataset.mostMb * MB ? input.dataset.tooLarge : "");
  input.reportValidity();
}

// A second click on a slow upload would spend a second attempt.
function sendOnce(event) {
  const form = event.target;
  if (form.method !== "post") return;
  const question = event.submitter?.dataset.confirm ?? form.dataset.confirm;
  const sending = form.enctype === "multipart/form-data" && form.querySelector("[aria-busy]");
  if (sending || (question && !confirm(question))) {
    event.preventDefault();
  } else if (form.enctype === "multipart/form-data") {
    event.submitter?.setAttribute("aria-busy", "true");
  }
}

// Selecting and copying also works over plain HTTP, where browsers withhold navigator.clipboard.
function copy(button) {
  getSelection().selectAllChildren(document.getElementById(button.dataset.copy));
  if (document.execCommand("copy")) button.textContent = button.dataset.done;
}

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (menu !== except) menu.open = false;
  }
}

document.querySelectorAll(".editor").forEach(previewLive);
for (const tab of document.querySelectorAll(":is(.sections, .tabs, .index) [aria-current=page]")) {
  tab.parentElement.scrollTo({ left: tab.offsetLeft - innerWidth / 3 });
}
document.addEventListener("submit", sendOnce);
document.addEventListener("change", ({ target }) => {
  if (target.matches(".drop input")) showChosenFile(target);
});
document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-copy]")) copy(target);
  if (target.matches("[data-print]")) print();
  closeMenus(target.closest(".menu"));
});
document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  closeMenus();
  document.querySelector("[aria-busy]")?.removeAttribute("aria-busy");
});
addEventListener("pageshow", () => document.querySelector("[aria-busy]")?.removeAttribute("aria-busy"));
