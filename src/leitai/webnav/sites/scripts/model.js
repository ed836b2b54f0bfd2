// The page's own record of what has been entered. The files of this folder are served as one script.

const parts = [];
const watchers = [];

// Like querySelectorAll, but it also looks inside shadow roots.
function all(selector, root = document) {
  const found = [];
  for (const element of root.querySelectorAll("*")) {
    if (element.matches(selector)) found.push(element);
    if (element.shadowRoot) found.push(...all(selector, element.shadowRoot));
  }
  return found;
}

function paneOf(element) {
  return element.closest(".x-pane") ?? paneOf(element.getRootNode().host);
}

// `read` gives the part's values, and `clear` puts it back as it was when the page opened.
function enrol(element, read, clear) {
  parts.push({ name: element.dataset.v, pane: paneOf(element), read, clear });
}

function announce(element, value) {
  for (const watcher of watchers) {
    if (watcher.name === element.dataset.v && watcher.pane === paneOf(element)) watcher.notify(value);
  }
}

// Each time the parent of a dependent list changes, `refill` gets the list's new markup.
function followParent(element, refill) {
  if (!element.dataset.u) return;
  let latest;
  const notify = async (value) => {
    latest = value;
    const markup = await fetchList(element, value);
    if (latest === value) refill(markup);
  };
  watchers.push({ name: element.dataset.u, pane: paneOf(element), notify });
}

async function fetchList(element, text) {
  const response = await fetch(`${element.dataset.v}?q=${encodeURIComponent(text)}`);
  return response.text();
}

function make(tag, className = "", text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}
