// Keeps a ballot's buttons shut until its replay has played, in view, for long enough.
// The speed that a reviewer chose for one replay carries over to the next.

const TICK_MS = 250;

const notice = document.querySelector("[data-watch-seconds]");
const viewer = document.querySelector("leitai-replay");
let left = notice.dataset.watchSeconds * 1000;
let ended = false; // a replay may be shorter than the time asked for

viewer.setAttribute("speed", sessionStorage.speed ?? 1);
viewer.addEventListener("ratechange", () => (sessionStorage.speed = viewer.getAttribute("speed")));
viewer.addEventListener("ended", () => (ended = true));

const timer = setInterval(() => {
  if (document.hidden || (viewer.paused && !ended)) return;
  left -= TICK_MS;
  notice.querySelector("b").textContent = Math.ceil(left / 1000);
  if (left > 0) return;
  clearInterval(timer);
  notice.hidden = true;
  for (const button of document.querySelectorAll(".ballot button[name=side]")) button.disabled = false;
}, TICK_MS);
