// Tabs, the folded part, the notice and the buttons.

const tabs = all(".x-tab");
const panes = all(".x-pane");
let current = 0;

function onClick(selector, act) {
  for (const element of all(selector)) element.addEventListener("click", () => act(element));
}

async function send() {
  const query = new URLSearchParams({ t: tabs[current]?.textContent ?? "" });
  for (const part of parts.filter((candidate) => candidate.pane === panes[current])) {
    for (const value of part.read()) query.append(part.name, value);
  }
  if (document.querySelector(".x-leaves")) return location.assign(`found?${query}`);
  const response = await fetch(`rows?${query}`);
  document.querySelector(".x-found").innerHTML = await response.text();
}

onClick(".x-tab", (chosen) => {
  current = tabs.indexOf(chosen);
  tabs.forEach((tab) => tab.classList.toggle("x-on", tab === chosen));
  panes.forEach((pane, index) => (pane.hidden = index !== current));
});
onClick(".x-unfold", (toggle) => {
  const open = toggle.classList.toggle("x-open");
  all(".x-folded").forEach((section) => (section.hidden = !open));
});
onClick(".x-dismiss", (button) => button.closest(".x-veil").remove());
onClick(".x-reset", () => parts.forEach((part) => part.clear()));
onClick(".x-search", send);
for (const pane of panes) pane.addEventListener("submit", (event) => event.preventDefault());
