import { attempt, openDialog } from "../lib/dialogs.js";
import { button, capitalised, fill, h, labelled, notice, tick } from "../lib/dom.js";
import { isMark, readingName } from "../lib/words.js";
import { crop, fieldAt } from "./picture.js";

/**
 * Ask what a field holds. A tap on a neighbour in the crop moves there, to put a near miss right.
 * Closing the dialog withdraws an answer that is still on its way.
 */
export function editField(layout, currentSheet, first, correct) {
  const body = h("div", { class: "stack editor" });
  const dialog = openDialog("Correct a field", body);
  const closed = new AbortController();
  dialog.addEventListener("close", () => closed.abort());
  const show = (field, trouble) => {
    const sheet = currentSheet();
    if (!sheet) return dialog.close();
    const value = sheet.values[field.id] ?? "";
    const state = h("div", { role: "alert" }, trouble && notice("error", trouble));
    const controls = h("fieldset", { class: "stack" });
    const save = (answer) => attempt(async () => {
      const typed = answer();
      controls.disabled = true;
      fill(state, h("p", { class: "facts saving" }, "Saving…"));
      await correct(field.id, typed, value, closed.signal).then(() => dialog.close(), (error) => dialog.open && show(field, error.message));
    });
    const picture = crop(layout, sheet, field);
    picture.dataset.control = "";
    picture.addEventListener("click", (event) => {
      const other = fieldAt(layout, picture, event);
      if (other && other.kind !== "name" && !controls.disabled) show(other);
    });
    const key = (answer) => button(readingName(field, answer), save(() => answer), { class: "button key", "aria-pressed": String(answer === value) });
    fill(controls, isMark(field) ? h("div", { class: "answers" }, key("yes"), key("no")) : [field.kind === "lot" && keypad(layout, value, key), typedAnswer(field, value, save)]);
    fill(body,
      h("div", { class: "bar" }, h("h2", {}, capitalised(field.label)), button("Cancel", () => dialog.close(), { class: "button quiet" })),
      picture, state, controls);
    (body.querySelector("[aria-pressed=true]") ?? body.querySelector("form input")).focus();
  };
  show(first);
}

function keypad(layout, value, key) {
  const numbers = h("div", { class: "keypad", role: "group", "aria-label": "House number" });
  const showNumbers = () => fill(numbers, layout.numbers.map((number) => key(`${number}${bis.control.checked ? "b" : ""}`)));
  const bis = tick("A bis copy", { checked: value.endsWith("b"), onchange: showNumbers });
  showNumbers();
  return [bis, numbers, h("div", { class: "answers" }, key(""), key("O"))];
}

function typedAnswer(field, value, save) {
  const isLot = field.kind === "lot";
  const input = h("input", { value: isLot ? "" : value, autocomplete: "off", maxlength: 10, required: isLot, inputmode: !isLot && field.key !== "total" && "numeric" });
  input.addEventListener("focus", () => input.select());
  return h("form", { class: "inline", onsubmit: save(() => input.value) },
    labelled(isLot ? "Something else" : "Points, or nothing if blank", input),
    h("button", { class: isLot ? "button" : "button primary" }, "Save"));
}
