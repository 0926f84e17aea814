import { openDialog } from "./dialogs.js";
import { button, capitalised, fill, h, labelled, notice } from "./dom.js";
import { crop, fieldAt } from "./sheet.js";
import { isMark, readingName } from "./words.js";

/** Ask what a field holds. A tap on a neighbour in the crop moves there, to put a near miss right. */
export function editField(layout, sheet, first, correct) {
  const body = h("div", { class: "stack editor" });
  const dialog = openDialog("Correct a field", body);
  const show = (field) => {
    const value = sheet.values[field.id] ?? "";
    const problem = h("div", { role: "alert" });
    const save = (answer) =>
      correct(field.id, answer).then(() => dialog.close(), (error) => fill(problem, notice("error", error.message)));
    const picture = crop(layout, sheet, field);
    picture.addEventListener("click", (event) => {
      const other = fieldAt(layout, picture, event);
      if (other && other.kind !== "name") show(other);
    });
    const key = (answer, text = readingName(field, answer)) =>
      button(text, () => save(answer), { class: "button key", "aria-pressed": String(answer === value) });
    fill(body,
      h("div", { class: "bar" }, h("h2", {}, capitalised(field.label)), button("Cancel", () => dialog.close(), { class: "button quiet" })),
      picture,
      isMark(field) ? h("div", { class: "answers" }, key("yes"), key("no")) : [field.kind === "lot" && keypad(layout, value, key), typed(field, value, save)],
      problem);
    body.querySelector(field.kind === "points" ? "input" : "[aria-pressed=true], input").focus();
  };
  show(first);
}

function keypad(layout, value, key) {
  const numbers = h("div", { class: "keypad", role: "group", "aria-label": "House number" });
  const bis = h("input", { type: "checkbox", checked: value.endsWith("b") });
  const showNumbers = () => fill(numbers, layout.numbers.map((number) => key(`${number}${bis.checked ? "b" : ""}`)));
  bis.addEventListener("change", showNumbers);
  showNumbers();
  return [h("label", { class: "tick" }, bis, "A bis copy"), numbers, h("div", { class: "answers" }, key(""), key("O"))];
}

function typed(field, value, save) {
  const isLot = field.kind === "lot";
  const input = h("input", { value: isLot ? "" : value, autocomplete: "off", maxlength: 10, required: isLot, inputmode: !isLot && field.id !== "written.total" && "numeric" });
  input.addEventListener("focus", () => input.select());
  const onsubmit = (event) => {
    event.preventDefault();
    save(input.value);
  };
  return h("form", { class: "inline", onsubmit },
    labelled(isLot ? "Something else" : "Points, or nothing if blank", input),
    h("button", { class: isLot ? "button" : "button primary" }, "Save"));
}
