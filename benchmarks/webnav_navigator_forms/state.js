// Judges a page by its native inputs, hidden ones included, and by the faces of its drawn dropdowns.
// It shares no code with the navigator.
(() => {
  const valueOf = (element) => {
    if (element.type === "checkbox" || element.type === "radio") return element.checked;
    if (element.hasAttribute("aria-checked")) return element.getAttribute("aria-checked") === "true";
    if (element.hasAttribute("aria-valuenow") && !element.matches("input")) return element.ariaValueNow;
    if (element.localName === "select")
      return [...element.selectedOptions].map((option) => option.text.trim()).join();
    return element.matches("input, textarea") ? element.value : element.innerText.replace(/\s+/g, " ").trim();
  };
  const inputs = (faces) => [...document.querySelectorAll(["input", "select", "textarea", ...faces])];

  // A selector may end in "@N" for the Nth match, counted from 0.
  const find = (place) => {
    const [selector, index = 0] = place.split("@");
    return document.querySelectorAll(selector)[index];
  };

  // A list stands for several choices in any order, and "*" for a part that may hold anything.
  const agrees = (found, value) =>
    Array.isArray(value)
      ? value.every((one) => found?.includes(one)) &&
        found.replace(/[\s,]/g, "").length === value.join("").length
      : found === value || value === "*";

  return {
    snapshot: (faces) => new Map(inputs(faces).map((element) => [element, valueOf(element)])),
    faults(before, expected) {
      const named = Object.keys(expected).map(find);
      const wanted = Object.values(expected);
      const missing = Object.entries(expected).flatMap(([place, value], at) => {
        const found = named[at] && valueOf(named[at]);
        return agrees(found, value) ? [] : [`${place} is ${JSON.stringify(found)}`];
      });
      // A widget may show in a second input what it stores in the first, and one radio clears another.
      const echoes = (value) =>
        typeof value === "string" && value !== "" && wanted.some((text) => String(text).includes(value));
      const isNamed = (element) =>
        named.some((one) => one && (one.contains(element) || element.contains(one)));
      // A page that states its whole model has said all that changed.
      if ("#whole-model" in expected) return missing;
      const stray = [...before].filter(([element, old]) => {
        const value = valueOf(element);
        const cleared = element.type === "radio" && !value;
        const unseen = element.type === "hidden" || !element.isConnected;
        return value !== old && !isNamed(element) && !echoes(value) && !cleared && !unseen;
      });
      return [
        ...missing,
        ...stray.map(
          ([element]) => `${element.name || element.id || element.className} became ${valueOf(element)}`,
        ),
      ];
    },
  };
})();
