import { button, h, labelled, tick } from "../lib/dom.js";
import { say } from "../lib/texts.js";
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
      editor.editWithUndo(
        say("designer_free_boxes.removed_label", { label: box.label }),
        "extras",
        () => boxes.splice(index, 1),
        putBack,
      );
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
      labelled(say("designer_free_boxes.label_box_number", { number: index + 1 }), input),
      h(
        "div",
        { class: "bar" },
        tick(say("designer_free_boxes.penalty"), {
          checked: Boolean(box.penalty),
          onchange,
          "data-key": `${key} penalty`,
        }),
        button(say("designer_free_boxes.remove"), remove, {
          class: "button quiet",
          "aria-label": say("designer_free_boxes.remove_box_number", { number: index + 1 }),
        }),
      ),
      remarksAt(key),
    );
  };
  const add = () => {
    boxes.push({ label: say("designer_free_boxes.bonus") });
    editor.design.extras = boxes;
  };
  return section(
    "extras",
    say("designer_free_boxes.free_boxes"),
    null,
    h("p", { class: "facts" }, say("designer_free_boxes.for_rule_your")),
    boxes.map(row),
    boxes.length < most && button(say("designer_free_boxes.add_free_box"), () => editor.edit(add)),
    remarksAt("extras"),
  );
}
