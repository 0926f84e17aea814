import { attempt } from "../lib/dialogs.js";
import { button, capitalised, fill, h, sign } from "../lib/dom.js";
import { say } from "../lib/texts.js";
import { isMark, readingName } from "../lib/words.js";
import { crop } from "./picture.js";

/** The doubts that matter, each with its likely readings. `whenSettled` takes the focus after the last. */
export function doubtList(layout, { correct, edit, retake, whenSettled }) {
  const region = h("section", { class: "stack" });
  const answering = new Set();
  let sheet;
  const answer = (field, value) => attempt(async () => {
    answering.add(field.id);
    show(sheet);
    try {
      await correct(field.id, value, sheet.values[field.id] ?? "");
    } finally {
      answering.delete(field.id);
      show(sheet);
      (region.querySelector("button") ?? whenSettled).focus({ preventScroll: true });
    }
  });
  const card = (doubt) => {
    const field = layout.byId.get(doubt.field);
    const reading = readingName(field, doubt.value);
    const key = (text, onclick, style, name) => button(text, onclick, { class: `button key ${style}`, "data-key": `${field.id} ${name}`, disabled: answering.has(field.id) });
    return h("div", { class: "card doubt-card", role: "group", "aria-label": capitalised(field.label) },
      h("h3", {}, sign("doubt"), capitalised(field.label)),
      doubt.decides && h("p", {}, h("strong", {}, say("doubts.answer_decides_whether"))),
      crop(layout, sheet, field),
      h("p", { class: "facts" }, doubt.reason && `${capitalised(doubt.reason.replace(/\.$/, ""))}. `, say("doubts.scored_for_now", { reading })),
      h("div", { class: "answers" },
        [doubt.value, ...doubt.alternatives].map((value) => key(readingName(field, value), answer(field, value), "large", value)),
        !isMark(field) && key(say("doubts.other"), () => edit(field), "", "other")),
      doubt.cause === "hidden" && h("div", { class: "actions" }, retake()));
  };
  const show = (latest) => {
    sheet = latest;
    const questions = sheet.doubts.filter(({ matters, field }) => matters && layout.byId.has(field));
    fill(region, questions.length > 0 && [h("h2", {}, say("doubts.doubts_what_written", { count: questions.length })), questions.map(card)]);
  };
  return { region, show };
}
