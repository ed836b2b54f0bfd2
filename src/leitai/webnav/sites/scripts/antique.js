// What the libraries of 2010 did to the built-ins, which breaks code that a tool runs in the page's own world.

Array.from = (items) => Array.prototype.slice.call(items);

Array.prototype.toJSON = function () {
  return `[${this.join(", ")}]`;
};

Array.prototype.remove = function (item) {
  return this.filter((other) => other !== item);
};

window.Map = function () {
  this.elements = {};
  this.put = (key, value) => (this.elements[key] = value);
  this.get = (key) => this.elements[key];
};
