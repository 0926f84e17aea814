// Elements are built from nodes and text, never from markup, so what users type stays text.

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

export const h = (tag, attributes, ...children) => build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Replace a region's content. Keyboard focus returns to the element with the same `data-key`. */
export function fill(region, ...children) {
  const key = region.contains(document.activeElement) && document.activeElement.dataset.key;
  region.replaceChildren(...present(children));
  if (key) region.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

export const useStyles = (href) => document.head.append(h("link", { rel: "stylesheet", href }));

export const icon = (name) => h("img", { class: "icon", src: new URL(`../../icons/${name}.svg`, import.meta.url), alt: "" });

export const button = (text, onclick, attributes = {}) =>
  h("button", { type: "button", class: "button", "data-key": text, onclick, ...attributes }, text);

export const heading = (text) => h("h1", { tabindex: -1 }, text);

let controls = 0;

export function labelled(text, control, hint) {
  control.id ||= `control-${++controls}`;
  if (hint) control.setAttribute("aria-describedby", `${control.id}-hint`);
  return h("div", { class: "field" },
    h("label", { for: control.id }, text),
    control,
    hint && h("small", { id: `${control.id}-hint` }, hint));
}

/** Radio buttons or check boxes that look like a row of tiles. Each option is [value, text, icon]. */
export function choices(legend, name, options, chosen, type = "radio") {
  const tiles = options.map(([value, text, picture]) =>
    h("label", { class: "choice" },
      h("input", { type, name, value, checked: [chosen].flat().includes(value), "data-key": `${name} ${value}` }),
      h("span", {}, picture && icon(picture), text)));
  return h("fieldset", { class: "choices" }, h("legend", {}, legend), h("div", {}, tiles));
}

/** A button that opens the camera or the file chooser. */
export function fileButton(text, onfiles, { style = "", ...attributes } = {}) {
  const onchange = ({ target }) => {
    const files = [...target.files];
    target.value = "";
    if (files.length) onfiles(files);
  };
  return h("label", { class: `button ${style}` }, text, h("input", { type: "file", onchange, ...attributes }));
}

const SIGNS = { error: "✕", warning: "!", doubt: "?", good: "✓", info: "i" };

export const sign = (kind, text = SIGNS[kind]) => h("span", { class: `sign ${kind}`, "aria-hidden": "true" }, text);

export const notice = (kind, ...content) => h("div", { class: `notice ${kind}` }, sign(kind), h("div", {}, content));

export const tick = (text, attributes) => h("label", { class: "tick" }, h("input", { type: "checkbox", ...attributes }), text);

/** A part of a form that is out of sight must neither be sent nor block the form as invalid. */
export function reveal(fieldset, shown) {
  fieldset.hidden = fieldset.disabled = !shown;
}

export const signed = (points) => String(points).replace("-", "−");
export { capitalised } from "./texts.js";
