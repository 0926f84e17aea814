// A plain script with no new syntax, so that the browsers that it is about can run it.

(() => {
  // The smallest modules with a vector instruction, and with a `try`.
  const start = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0];
  const bodies = [
    [10, 9, 1, 7, 0, 65, 0, 253, 15, 26, 11],
    [10, 8, 1, 6, 0, 6, 64, 25, 11, 11],
  ];
  const needs = ["WebAssembly", "OffscreenCanvas", "TransformStream", "reportError"];
  const isNew =
    needs.every((name) => name in window) &&
    bodies.every((body) => WebAssembly.validate(new Uint8Array(start.concat(body)))) &&
    CSS.supports("(width: 1cqw) and selector(:has(a))");
  if (!isNew) document.documentElement.classList.add("old-browser");
})();
