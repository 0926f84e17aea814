import { attempt, confirmed, toast } from "../lib/dialogs.js";
import { button, capitalised, fill, h, heading, labelled, notice, sign, svg } from "../lib/dom.js";
import { Live } from "../lib/live.js";
import { photoButtons, uploadList } from "../lib/photos.js";
import { download } from "../lib/requests.js";
import { reopenScreen } from "../lib/router.js";
import { steady } from "../lib/taps.js";
import { doubtList } from "./doubts.js";
import { editField } from "./editor.js";
import { explanation } from "./explanation.js";
import { fieldAt, loadLayout, marksOf, nameAsWritten, outline, pictureOf, spotlight } from "./picture.js";
import { scoreParts, statusChips, total } from "./score.js";

const KINDS = {
  lot: "Lots", fence: "Fences", points: "Points and sums", box: "Boxes", pool: "Pools", token: "Circles", ring: "Rings", used: "Plan lines",
};

/** One sheet of a game or a tournament: its doubts, its score explained, and every field to correct. */
export async function sheetScreen({ setup, signal, gameId, sheetId, back, sheetLink, extra }) {
  const home = `/api/games/${gameId}`;
  const live = await Live.open(`${home}/sheets/${sheetId}`, signal, home);
  const title = heading("Sheet");
  const backButton = () => h("a", { class: "button", href: back.href }, `Back to the ${back.text.toLowerCase()}`);
  const uploads = uploadList(live, signal, { replaces: sheetId });
  const remove = attempt(async () => {
    if (!(await confirmed("Remove this sheet?", "It leaves the ranking, with its corrections.", "Remove"))) return;
    await live.change("DELETE", `/sheets/${sheetId}`);
    if (!signal.aborted) location.replace(back.href);
  });
  const actions = h("div", { class: "actions" }, backButton(), photoButtons(setup, live, sheetId), button("Remove sheet", remove, { class: "button quiet" }));
  const review = live.state.sheet && reviewOf(setup, live, await loadLayout(home, sheetId), extra?.(live), actions);
  const gone = h("div", { class: "stack narrow" }, notice("info", "This sheet has been retaken or removed."), backButton());
  live.watch(({ sheet, successor }, news) => {
    if (successor) location.replace(sheetLink(successor));
    if (sheet && !review) reopenScreen(); // its removal was undone
    gone.hidden = Boolean(sheet);
    if (review) review.body.hidden = !sheet;
    if (!sheet || !review) return;
    fill(title, sheet.name);
    review.show(sheet, news);
  });
  uploads.classList.add("retakes");
  return [h("div", { class: "sheet-head" }, h("a", { href: back.href }, `‹ ${back.text}`), title), uploads, gone, review?.body];
}

function reviewOf(setup, live, layout, extra, actions) {
  const { id } = live.state.sheet;
  const correct = (field, value, seen, signal) => live.change("PATCH", `/sheets/${id}`, { field, value, seen }, { signal });
  const name = nameForm(setup, live, layout, correct);
  const edit = (field) => (field.kind === "name" ? name.input.focus() : editField(layout, () => live.state.sheet, field, correct));
  const summary = h("section", { class: "card summary", "aria-label": "Score", "aria-live": "polite", tabindex: -1 });
  const findings = h("section", { class: "stack" });
  const lines = h("section", { class: "card explanation", "data-tap": "brisk" });
  const doubts = doubtList(layout, { correct, edit, whenSettled: summary });
  const viewer = sheetViewer(layout, edit);
  const body = h("div", { class: "review" },
    h("div", { class: "stack side" }, doubts.region, summary, findings, extra, name.form),
    h("div", { class: "studied" }, viewer.card, lines),
    h("div", { class: "stack rest" }, fieldChooser(layout, viewer, edit), actions, live.state.sheet.photo && contribution(live)));
  let shown;
  const show = (sheet, news) => {
    const now = JSON.stringify([sheet.values, sheet.doubts]);
    if (news.length && shown !== now) {
      toast(news[0].text);
      steady(doubts.region);
    }
    if (shown !== now) viewer.darken();
    shown = now;
    doubts.show(sheet);
    fill(summary,
      h("div", { class: "bar" }, h("div", {}, h("h2", {}, sheet.standing), statusChips(sheet)), total(sheet)),
      scoreParts(sheet.parts, sheet),
      sheet.provisional && h("p", { class: "facts" }, `Provisional: ${sheet.provisional}.`));
    fill(findings, sheet.findings.map((finding, index) => findingNotice(finding, index, viewer.lamp)));
    fill(lines, explanation(sheet, viewer.lamp));
    fill(viewer.marks, marksOf(sheet.marks));
    name.show(sheet);
  };
  return { body, show };
}

function contribution(live) {
  return h("details", { class: "card" }, h("summary", {}, "Help to improve the reader"),
    h("div", { class: "stack" },
      h("p", {}, "Correct every field first. Then save this sheet's picture and what is written on it, with the name and title painted out. Nothing is sent: look at the file, and pass it on to the project if you like."),
      h("div", { class: "actions" }, button("Save without the name", attempt(() => download(`${live.path}/contribution.zip`))))));
}

function findingNotice({ severity, undecided, message, fields }, index, lamp) {
  return h("div", { class: `notice ${severity}` }, sign(severity, index + 1),
    h("div", {}, h("strong", {}, undecided ? "Undecided. " : `${capitalised(severity)}. `), message, " ",
      fields.length > 0 && h("button", { type: "button", class: "link-button", ...lamp(`finding ${index}`, fields) }, "Show me")));
}

function sheetViewer(layout, edit) {
  const [marks, light, cursor] = [svg("g"), svg("g"), svg("g")];
  const picture = pictureOf(layout, [0, 0, ...layout.size], "The sheet, with what was read", marks, light, cursor);
  const scroller = h("div", { class: "scroller" }, picture);
  const point = (field) => fill(cursor, field && outline(layout, field.box, "focus", 0.6));
  picture.dataset.control = "";
  picture.addEventListener("click", (event) => {
    const field = fieldAt(layout, picture, event);
    if (field) edit(field);
  });
  picture.addEventListener("pointermove", (event) => event.pointerType === "mouse" && point(fieldAt(layout, picture, event)));
  picture.addEventListener("pointerleave", () => point(null));
  const zoom = button("Zoom in", () => (zoom.textContent = scroller.classList.toggle("zoomed") ? "Zoom out" : "Zoom in"), { class: "button quiet" });
  const card = h("section", { class: "card viewer" }, h("div", { class: "bar" }, h("h2", {}, "Tap a field to correct it"), zoom), scroller);
  let lit;
  const shine = (key, fields = []) => {
    lit = key;
    fill(light, key && spotlight(layout, fields));
    for (const one of document.querySelectorAll("[data-lamp]")) one.ariaPressed = String(one.dataset.key === key);
    if (key) light.querySelector(".outline")?.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "smooth" });
  };
  const lamp = (key, fields) => ({ "data-lamp": true, "data-key": key, "aria-pressed": String(lit === key), onclick: () => shine(lit === key ? null : key, fields) });
  return { card, marks, point, lamp, darken: () => shine(null) };
}

/** For a keyboard, and for fields too small to hit. */
function fieldChooser(layout, viewer, edit) {
  const list = h("select", { onchange: () => viewer.point(layout.byId.get(list.value)) }, Object.entries(KINDS).map(([kind, label]) => {
    const options = layout.fields.filter((field) => field.kind === kind).map((field) => h("option", { value: field.id }, capitalised(field.label)));
    return options.length > 0 && h("optgroup", { label }, options);
  }));
  return h("div", { class: "card inline" }, labelled("Or choose a field", list), button("Correct", () => edit(layout.byId.get(list.value))));
}

function nameForm(setup, live, layout, correct) {
  const input = h("input", { maxlength: setup.limits.name, autocomplete: "off" });
  const hints = h("div", { class: "stack" });
  let seen = "";
  let saving;
  const saveAs = (name) => {
    input.value = name.trim();
    // Leaving the box for its button asks twice.
    saving ??= correct("name", input.value, seen).finally(() => {
      saving = null;
      seen = input.value = live.state.sheet?.player ?? "";
    });
    return saving;
  };
  const save = attempt(() => saveAs(input.value));
  input.addEventListener("change", save);
  const form = h("form", { class: "card stack", onsubmit: attempt(() => saveAs(input.value)) },
    live.state.sheet.photo && layout.byId.has("name") && nameAsWritten(layout),
    h("div", { class: "inline" }, labelled("Player's name", input), h("button", { class: "button" }, "Save name")),
    hints);
  const show = (sheet) => {
    if (input.value === seen) seen = input.value = sheet.player; // it follows other phones unless it is being edited
    const offered = sheet.named ? [] : live.state.people;
    fill(hints,
      sheet.player && !sheet.named && h("small", { class: "facts" }, "This is only a guess from the handwriting. Correct it, or save it as it is."),
      offered.length > 0 && h("div", { class: "answers" }, offered.map((name) => button(name, attempt(() => saveAs(name))))));
  };
  return { form, input, show };
}
