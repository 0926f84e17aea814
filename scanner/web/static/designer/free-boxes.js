import { button, h, labelled, tick } from "../lib/dom.js";
import { remarksAt, section } from "./controls.js";

/** @typedef {{label: string, penalty?: boolean}} FreeBox */

/** @param {import("./switches.js").Editor} editor */
export function freeBoxesCard(editor) {
  /** @type {FreeBox[]} */
  const boxes = editor.design.extras || [];
  const { boxes: most, label: maxlength } = editor.limits.variants.extras;
  /** @type {(box: FreeBox, index: number) => Element} */
  const row = (box, index) => {
    const key = `extras[${index + 1}]`;
    /** @param {{target: HTMLInputElement}} event */
    const oninput = ({ target }) => {
      box.label = target.value;
      editor.changed();
    };
    const onchange = () => editor.edit(() => Object.assign(box, { penalty: !box.penalty }));
    const putBack = () => boxes.length < most && boxes.splice(index, 0, box);
    const remove = () =>
      editor.editWithUndo(`Removed “${box.label}”.`, "extras", () => boxes.splice(index, 1), putBack);
    const input = h("input", {
      value: box.label,
      maxlength,
      "data-about": `${key}.label`,
      "data-key": key,
      oninput,
    });
    return h(
      "div",
      { class: "stack plan-form" },
      labelled(`Label of box ${index + 1}`, input),
      h(
        "div",
        { class: "bar" },
        tick("A penalty", { checked: Boolean(box.penalty), onchange, "data-key": `${key} penalty` }),
        button("Remove", remove, { class: "button quiet", "aria-label": `Remove box ${index + 1}` }),
      ),
      remarksAt(key),
    );
  };
  const add = () => {
    boxes.push({ label: "Bonus" });
    editor.design.extras = boxes;
  };
  return section(
    "extras",
    "Free boxes",
    null,
    h(
      "p",
      { class: "facts" },
      "For a rule of your own. What players write in a box is added, or subtracted.",
    ),
    boxes.map(row),
    boxes.length < most && button("Add a free box", () => editor.edit(add)),
    remarksAt("extras"),
  );
}
