// Judges a page by its native inputs, hidden ones included. It shares no code with the navigator.
(() => {
  const valueOf = (element) => {
    if (element.type === "checkbox" || element.type === "radio") return element.checked;
    if (element.localName === "select") return [...element.selectedOptions].map((option) => option.text.trim()).join();
    return element.value ?? element.innerText.replace(/\s+/g, " ").trim();
  };
  const inputs = () => [...document.querySelectorAll("input, select, textarea")];

  // A selector may end in "@N" for the Nth match, counted from 0.
  const find = (place) => {
    const [selector, index = 0] = place.split("@");
    return document.querySelectorAll(selector)[index];
  };

  return {
    snapshot: () => new Map(inputs().map((element) => [element, valueOf(element)])),
    faults(before, expected) {
      const named = Object.keys(expected).map(find);
      const wanted = Object.values(expected);
      const missing = Object.entries(expected).flatMap(([place, value], at) => {
        const found = named[at] && valueOf(named[at]);
        return found === value ? [] : [`${place} is ${JSON.stringify(found)}`];
      });
      // A widget may show in a second input what it stores in the first, and one radio clears another.
      const echoes = (value) => typeof value === "string" && wanted.some((text) => String(text).includes(value));
      const stray = [...before].filter(([element, old]) => {
        const value = valueOf(element);
        const cleared = element.type === "radio" && !value;
        const unseen = element.type === "hidden" || !element.isConnected;
        return value !== old && !named.includes(element) && !echoes(value) && !cleared && !unseen;
      });
      return [...missing, ...stray.map(([element]) => `${element.name || element.id} became ${valueOf(element)}`)];
    },
  };
})()
