// The only code that runs among the page's own scripts, for two facts that an isolated world cannot see:
// which elements listen for clicks, and which timers an action sets. It keeps to plain loops, since old
// scripts replace built-ins, and reading works without it if it fails.

(function (listenersOf) {
  var FOLLOWED_GENERATIONS = 2;
  var LONGEST_MS = 1000;

  function reportListeners(root) {
    var elements = root.querySelectorAll("*");
    for (var at = 0; at < elements.length; at += 1) {
      var listeners = listenersOf(elements[at]);
      if (listeners.click || listeners.mousedown) {
        elements[at].dispatchEvent(new CustomEvent("leitai-listens", { composed: true }));
      }
      if (elements[at].shadowRoot) reportListeners(elements[at].shadowRoot);
    }
  }

  // `setTimeout` is wrapped only for the moment after an action, and the timers run as they were set.
  function reportTimers(view) {
    var watching = 0;
    var generation = 0;
    var original;
    function reporting(callback, delay) {
      view.document.dispatchEvent(new view.CustomEvent("leitai-timer", { detail: +delay || 0 }));
      var next = generation + 1;
      if (typeof callback === "function" && next <= FOLLOWED_GENERATIONS && !(delay > LONGEST_MS)) {
        // A debounced search sets a timer of its own.
        original.call(view, watch, delay, 4, next);
      }
      return original.apply(view, arguments);
    }
    function watch(milliseconds, ofGeneration) {
      if (view.setTimeout !== reporting) original = view.setTimeout;
      view.setTimeout = reporting;
      generation = ofGeneration;
      watching += 1;
      original.call(view, restore, milliseconds);
    }
    function restore() {
      watching -= 1;
      if (!watching && view.setTimeout === reporting) view.setTimeout = original;
    }
    view.document.addEventListener("leitai-watch-timers", function (event) {
      event.preventDefault();
      watch(event.detail, 0);
    });
  }

  function visit(view) {
    try {
      var ping = new view.CustomEvent("leitai-watch-timers", { detail: 0, cancelable: true });
      if (view.document.dispatchEvent(ping)) reportTimers(view);
      for (var at = 0; at < view.length; at += 1) visit(view[at]);
    } catch (otherOrigin) {
      // That frame has a world of its own.
    }
  }

  visit(window);
  reportListeners(document);
})(getEventListeners);
