import { attempt, openDialog } from "../lib/dialogs.js";
import { button, capitalised, fill, h, labelled, notice, tick } from "../lib/dom.js";
import { say } from "../lib/texts.js";
import { isMark, readingName } from "../lib/words.js";
import { trackBoxes } from "./boxes.js";
import { crop, fieldAt } from "./picture.js";

/**
 * Ask what a field holds. A tap on a neighbour in the crop moves there, to put a near miss right.
 * Closing the dialog withdraws an answer that is still on its way.
 */
export function editField(layout, currentSheet, first, correct) {
  const body = h("div", { class: "stack editor" });
  const dialog = openDialog(say("editor.correct_field"), body);
  const closed = new AbortController();
  dialog.addEventListener("close", () => closed.abort());
  const show = (field, trouble) => {
    const sheet = currentSheet();
    if (!sheet) return dialog.close();
    const boxes = field.track ? layout.fields.filter(({ track }) => track === field.track) : [];
    const value = field.track ? String(boxes.filter(({ id }) => sheet.values[id] === "yes").length) : (sheet.values[field.id] ?? "");
    const state = h("div", { role: "alert" }, trouble && notice("error", trouble));
    const controls = h("fieldset", { class: "stack" });
    const save = (answer) => attempt(async () => {
      const typed = answer();
      controls.disabled = true;
      fill(state, h("p", { class: "facts saving" }, say("editor.saving")));
      await correct(field.track || field.id, typed, value, closed.signal).then(() => dialog.close(), (error) => dialog.open && show(field, error.message));
    });
    const picture = crop(layout, sheet, field);
    picture.dataset.control = "";
    picture.addEventListener("click", (event) => {
      const other = fieldAt(layout, picture, event);
      if (other && other.kind !== "name" && !controls.disabled) show(other);
    });
    const key = (answer) => button(readingName(field, answer), save(() => answer), { class: "button key", "aria-pressed": String(answer === value) });
    const track = () => [
      h("p", {}, say("editor.tap_last_crossed")),
      h("div", { class: "boxes" }, trackBoxes(boxes, layout.tracks[field.track], Number(value), (count) => save(() => String(count)))),
      h("div", { class: "answers" }, button(say("editor.none_crossed"), save(() => "0"), { class: "button key", "aria-pressed": String(value === "0") })),
    ];
    fill(controls, field.track ? track() : isMark(field) ? h("div", { class: "answers" }, key("yes"), key("no")) : [field.kind === "lot" && keypad(layout, value, key), typedAnswer(field, value, save)]);
    fill(body,
      h("div", { class: "bar" }, h("h2", {}, capitalised(field.label)), button(say("editor.cancel"), () => dialog.close(), { class: "button quiet" })),
      picture, state, controls);
    (body.querySelector("[aria-pressed=true]") ?? body.querySelector("form input")).focus();
  };
  show(first);
}

function keypad(layout, value, key) {
  const numbers = h("div", { class: "keypad", role: "group", "aria-label": say("editor.house_number") });
  const showNumbers = () => fill(numbers, layout.numbers.map((number) => key(`${number}${bis.control.checked ? "b" : ""}`)));
  const bis = tick(say("editor.bis_copy"), { checked: value.endsWith("b"), onchange: showNumbers });
  showNumbers();
  return [bis, numbers, h("div", { class: "answers" }, key(""), key("O"))];
}

function typedAnswer(field, value, save) {
  const isLot = field.kind === "lot";
  const input = h("input", { value: isLot ? "" : value, autocomplete: "off", maxlength: 10, required: isLot, inputmode: !isLot && field.key !== "total" && "numeric" });
  input.addEventListener("focus", () => input.select());
  return h("form", { class: "inline", onsubmit: save(() => input.value) },
    labelled(isLot ? say("editor.something_else") : say("editor.points_or_nothing"), input),
    h("button", { class: isLot ? "button" : "button primary" }, say("editor.save")));
}
