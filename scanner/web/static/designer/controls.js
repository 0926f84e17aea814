// The controls that several panels use. `key` is the place in the design, as the scorer's remarks name it.

import { button, h, icon } from "../lib/dom.js";
import { say } from "../lib/texts.js";
import { spares } from "./undo.js";

export const remarksAt = (key) => h("div", { class: "stack remarks", "data-slot": key, role: "status" });

export const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);

export const section = (picture, title, action, ...content) =>
  h("section", { class: "card stack" }, h("div", { class: "bar" }, h("h2", {}, icon(picture), title), action), content);

export const stepButton = (text, label, disabled, onclick) =>
  button(text, onclick, { class: "button step", "aria-label": label, "data-key": label, "data-tap": "repeat", disabled });

export function stepper(editor, text, value, [least, most], set, name = text) {
  const by = (step) => () => editor.edit(() => set(value + step));
  return h("div", { class: "stepper", role: "group", "aria-label": name },
    h("span", {}, text),
    stepButton("−", say("designer_controls.name_one_less", { name }), value <= least, by(-1)),
    h("output", {}, value),
    stepButton("+", say("designer_controls.name_one_more", { name }), value >= most, by(1)));
}

/** What is not a number is kept as typed, so that the scorer can say what is wrong with it. */
export function numberBox(editor, label, key, value, set) {
  const oninput = ({ target }) => {
    const typed = target.value.normalize("NFKC").trim();
    set(/^-?\d+$/.test(typed) ? Number(typed) : typed);
    editor.changed();
  };
  return h("input", { class: "number", inputmode: "numeric", maxlength: 3, value, "aria-label": label, "data-about": key, "data-key": key, oninput, onfocus: ({ target }) => target.select() });
}

/** A row of values. A new one is the last that was removed, or carries on from the last two. */
export function valueRow(editor, text, key, values, [fewest, most], { name = text, within = editor.limits.ranges.points } = {}) {
  const [last = within[0], before = last] = values.filter(Number.isInteger).slice(-2).reverse();
  const next = Math.max(within[0], Math.min(within[1], last + (last - before || 1)));
  return h("div", { class: "values", role: "group", "aria-label": name },
    h("div", { class: "stepper" },
      h("span", {}, text),
      stepButton("−", say("designer_controls.name_remove_last", { name }), values.length <= fewest, () => editor.edit(() => spares(values).push(values.pop()))),
      stepButton("+", say("designer_controls.name_add_value", { name }), values.length >= most, () => editor.edit(() => values.push(spares(values).pop() ?? next)))),
    h("div", { class: "boxes" }, values.map((value, index) =>
      numberBox(editor, say("designer_controls.name_value", { name, number: index + 1 }), `${key}[${index + 1}]`, value, (typed) => (values[index] = typed)))),
    remarksAt(key));
}
