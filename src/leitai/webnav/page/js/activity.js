// Senses whether the page is still answering an action, and keeps it from leaving while it is explored.

const PACE = { timerWindowMs: 90, longestTimerMs: 1000, changesMs: 700, frameMs: 60 };
const activity = { actedAt: -Infinity, changedAt: -Infinity, timersUntil: 0, changed: false, refused: "" };
const restless = new WeakSet();
const watched = new WeakSet();
const documents = new Set();
const leaving = new AbortController();
let guarded = false;

const changes = new MutationObserver((records) => {
  // What changes while nothing is being done is a clock or a carousel, and is not waited for.
  const unprompted = performance.now() - activity.actedAt > PACE.changesMs;
  for (const { target, type, attributeName } of records) {
    if (attributeName === "type") unmasked.add(target);
    if (unprompted && type !== "childList") restless.add(target);
    else if (!restless.has(target))
      Object.assign(activity, { changed: true, changedAt: performance.now() + 1 });
  }
});

function watchChanges(view) {
  const roots = view.elements
    .flatMap((at) => [shadowOf(at), isFrame(at) && at.contentDocument])
    .filter(Boolean);
  for (const root of [document, ...roots].filter((at) => !watched.has(at))) {
    watched.add(root);
    documents.add(root);
    changes.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
    const options = { capture: true, signal: leaving.signal };
    root.addEventListener("submit", refuseWhileGuarded, options);
    root.addEventListener("invalid", ({ target }) => (activity.refused = target.validationMessage), options);
    // The real mouse may arrive well after it was aimed.
    root.addEventListener("click", (event) => event.isTrusted && watchTimers(event.target), options);
    root.addEventListener("pointermove", (event) => (activity.mouseMoved ||= event.isTrusted), options);
    root.addEventListener("leitai-timer", noteTimer, options);
    root.defaultView?.navigation?.addEventListener("navigate", refuseWhileGuarded, options);
  }
}

function refuseWhileGuarded(event) {
  if (!guarded || event.destination?.sameDocument) return;
  // A frame may load a calendar or a dialog; only the documents that hold the form must stay.
  if (
    event.type === "navigate" &&
    ![...registry.values()].some(({ box }) => box.ownerDocument.defaultView?.navigation === event.target)
  )
    return;
  event.preventDefault();
  if (event.type === "submit") event.stopImmediatePropagation();
}

function noteTimer({ detail: delay }) {
  if (delay <= PACE.longestTimerMs)
    activity.timersUntil = Math.max(activity.timersUntil, performance.now() + delay + 10);
}

/** Starts the clock for an action, and has page_world.js report the timers that the action sets. */
function beginAction(element, windowMs = PACE.timerWindowMs) {
  Object.assign(activity, { actedAt: performance.now(), changed: true, refused: "", mouseMoved: false });
  watchTimers(element, windowMs);
}

function watchTimers(element, windowMs = PACE.timerWindowMs) {
  element.ownerDocument?.dispatchEvent(new CustomEvent("leitai-watch-timers", { detail: windowMs }));
}

function finishAnimations() {
  for (const root of documents) {
    for (const animation of root.getAnimations()) {
      const { endTime } = animation.effect?.getComputedTiming() ?? {};
      if (endTime <= PACE.longestTimerMs && animation.playbackRate && animation.playState === "running") {
        animation.finish();
        activity.changed = true;
      }
    }
  }
}

/** Lets one frame pass. Says whether the page changed in it, and whether a timer of the last action is due. */
async function tick() {
  finishAnimations();
  await new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, PACE.frameMs);
  });
  finishAnimations();
  const now = performance.now();
  const changed = activity.changed;
  activity.changed = false;
  return { changed, timers: now < activity.timersUntil };
}
