import { attempt, confirmed } from "./dialogs.js";
import { button, capitalised, countOf, fill, h, heading, labelled, notice, sign, svg } from "./dom.js";
import { editField } from "./editor.js";
import { photoButtons, uploadList } from "./photos.js";
import { findingsOf, scoreParts, statusChips, total } from "./ranking.js";
import { crop, fieldAt, loadSheet, nameAsWritten, outline, overlay, pictureOf } from "./sheet.js";
import { isMark, readingName } from "./words.js";

const GONE = "This sheet has been retaken or removed.";
const KINDS = {
  lot: "Lots", fence: "Fences", points: "Points and sums", box: "Boxes", pool: "Pools", duckling: "Ducklings", used: "Plan lines",
};

export async function reviewScreen(setup, live, id) {
  const current = () => live.game.sheets.find((sheet) => sheet.id === id);
  if (!current()) throw new Error(GONE);
  const layout = await loadSheet(live, id);
  const correct = (field, value) => live.change("PATCH", `/sheets/${id}`, { field, value });
  const name = nameForm(setup, layout, current(), correct);
  const edit = (field) => (field.kind === "name" ? name.input.focus() : editField(layout, current(), field, correct));
  const [title, summary, doubts, findings, uploads] = [
    heading(""), h("section", { class: "card summary", "aria-label": "Score", "aria-live": "polite" }),
    h("section", { class: "stack", tabindex: -1 }), h("section", { class: "stack" }), h("div", { class: "stack", "aria-live": "polite" }),
  ];
  const viewer = sheetViewer(layout, edit);
  const back = () => h("a", { class: "button", href: live.link }, "Back to the ranking");
  const body = h("div", { class: "review" },
    h("div", { class: "stack side" }, doubts, summary, findings, name.form),
    h("div", { class: "stack" }, viewer.card, uploads, h("div", { class: "actions" }, back(), photoButtons(setup, live, id), removeButton(live, id))));
  return {
    content: [h("div", { class: "sheet-head" }, h("a", { href: live.link }, "‹ Ranking"), title), body],
    update() {
      const sheet = current();
      if (!sheet) return fill(body, h("div", { class: "stack" }, notice("info", GONE), back()));
      const found = findingsOf(live.game, sheet);
      fill(title, sheet.name);
      fill(summary, h("div", { class: "bar" }, h("div", {}, h("h2", {}, `Rank ${sheet.rank} of ${live.game.sheets.length}`), statusChips(live.game, sheet)), total(sheet)), scoreParts(live.game, sheet));
      fill(doubts, doubtCards(layout, sheet, edit, (field, value) => answer(doubts, summary, () => correct(field, value))));
      fill(findings, found.map(findingNotice));
      fill(uploads, uploadList(live, id));
      fill(viewer.marks, overlay(layout, sheet, found));
      name.update(sheet);
    },
  };
}

/** The next doubt moves up under the finger, so a second tap must wait. Focus follows, for the keyboard. */
async function answer(doubts, summary, save) {
  if (doubts.ariaBusy === "true") return;
  doubts.ariaBusy = "true";
  await attempt(save)();
  doubts.ariaBusy = "false";
  summary.tabIndex = -1;
  (doubts.querySelector("button") ?? summary).focus({ preventScroll: true });
}

function doubtCards(layout, sheet, edit, settle) {
  const cards = sheet.doubts.map((doubt) => {
    const field = layout.byId.get(doubt.field);
    const readings = [doubt.value, ...doubt.alternatives].map((value) =>
      button(readingName(field, value), () => settle(field.id, value), { class: "button key large", "data-key": `${field.id} ${value}` }));
    return h("div", { class: "card doubt-card", role: "group", "aria-label": capitalised(field.label) },
      h("h3", {}, sign("doubt"), capitalised(field.label)),
      crop(layout, sheet, field),
      h("p", { class: "facts" }, doubt.reason && `${capitalised(doubt.reason)}. `, `Scored for now as “${readingName(field, doubt.value)}”.`),
      h("div", { class: "answers" }, readings, !isMark(field) && button("Other…", () => edit(field), { class: "button key", "data-key": `${field.id} other` })));
  });
  return cards.length > 0 && [h("h2", {}, `${countOf(cards.length, "doubt")}: what is written here?`), cards];
}

function findingNotice({ severity, message }, index) {
  return h("div", { class: `notice ${severity}` }, sign(severity, index + 1), h("div", {}, h("strong", {}, `${capitalised(severity)}. `), message));
}

function sheetViewer(layout, edit) {
  const marks = svg("g");
  const cursor = svg("g");
  const picture = pictureOf(layout, [0, 0, ...layout.size], "The sheet, with what was read", marks, cursor);
  const scroller = h("div", { class: "scroller" }, picture);
  const point = (field) => fill(cursor, field && outline(layout, field, "focus", 0.6));
  picture.addEventListener("click", (event) => {
    const field = fieldAt(layout, picture, event);
    if (field) edit(field);
  });
  picture.addEventListener("pointermove", (event) => event.pointerType === "mouse" && point(fieldAt(layout, picture, event)));
  picture.addEventListener("pointerleave", () => point(null));
  const zoom = button("Zoom in", () => (zoom.textContent = scroller.classList.toggle("zoomed") ? "Zoom out" : "Zoom in"));
  const list = h("select", { onchange: () => point(layout.byId.get(list.value)) }, Object.entries(KINDS).map(([kind, label]) => {
    const options = layout.fields.filter((field) => field.kind === kind).map((field) => h("option", { value: field.id }, capitalised(field.label)));
    return options.length > 0 && h("optgroup", { label }, options);
  }));
  const card = h("section", { class: "card stack viewer" },
    h("div", { class: "bar" }, h("h2", {}, "Tap any field to correct it"), zoom),
    scroller,
    h("div", { class: "inline" }, labelled("Or choose a field", list), button("Correct", () => edit(layout.byId.get(list.value)))));
  return { card, marks };
}

function nameForm(setup, layout, first, correct) {
  const input = h("input", { maxlength: setup.limits.name, autocomplete: "off" });
  const hint = h("small", { class: "facts" });
  let typing = false;
  const save = attempt(async (event) => {
    event.preventDefault();
    await correct("name", input.value);
    typing = false;
  });
  input.addEventListener("input", () => (typing = true));
  input.addEventListener("change", save);
  const form = h("form", { class: "card stack", onsubmit: save },
    first.photo && nameAsWritten(layout),
    h("div", { class: "inline" }, labelled("Player's name", input), h("button", { class: "button" }, "Save name")),
    hint);
  const update = (sheet) => {
    if (!typing) input.value = sheet.player;
    fill(hint, sheet.player && !sheet.named && "This is only a guess from the handwriting. Correct it, or save it as it is.");
  };
  return { form, input, update };
}

function removeButton(live, id) {
  const remove = attempt(async () => {
    if (!(await confirmed("Remove this sheet?", "It leaves the ranking on every phone, with its corrections.", "Remove"))) return;
    await live.change("DELETE", `/sheets/${id}`);
    location.replace(live.link);
  });
  return button("Remove sheet", remove, { class: "button quiet" });
}
