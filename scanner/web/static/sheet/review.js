import { attempt, confirmed, toast } from "../lib/dialogs.js";
import { button, capitalised, fill, h, heading, labelled, notice, sign, svg } from "../lib/dom.js";
import { Live } from "../lib/live.js";
import { photoButtons, uploadList } from "../lib/photos.js";
import { download } from "../lib/requests.js";
import { reopenScreen } from "../lib/router.js";
import { steady } from "../lib/taps.js";
import { say } from "../lib/texts.js";
import { regulars } from "../regulars/picker.js";
import { ruleButton } from "../rules.js";
import { doubtList } from "./doubts.js";
import { editField } from "./editor.js";
import { explanation } from "./explanation.js";
import { fieldAt, loadLayout, marksOf, nameAsWritten, outline, pictureOf, spotlight } from "./picture.js";
import { findingLead, scoreParts, statusChips, total } from "./score.js";

const KINDS = {
  lot: say("review.lots"), fence: say("review.fences"), points: say("review.points_sums"), box: say("review.boxes"), pool: say("review.pools"), token: say("review.circles"), ring: say("review.rings"), used: say("review.plan_lines"),
};

/** One sheet of a game or a tournament: its doubts, its score explained, and every field to correct. */
export async function sheetScreen({ setup, signal, gameId, sheetId, back, sheetLink, extra }) {
  const home = `/api/games/${gameId}`;
  const live = await Live.open(`${home}/sheets/${sheetId}`, signal, home);
  const title = heading(say("review.sheet"));
  const backButton = () => h("a", { class: "button", href: back.href }, back.sentence);
  const uploads = uploadList(live, signal, { replaces: sheetId });
  const remove = attempt(async () => {
    if (!(await confirmed(say("review.remove_sheet"), say("review.leaves_ranking_with"), say("review.remove")))) return;
    await live.change("DELETE", `/sheets/${sheetId}`);
    if (!signal.aborted) location.replace(back.href);
  });
  const actions = h("div", { class: "actions" }, backButton(), button(say("review.remove_sheet_too"), remove, { class: "button quiet" }));
  const review = live.state.sheet && reviewOf(setup, live, await loadLayout(home, sheetId), extra?.(live), actions);
  const gone = h("div", { class: "stack narrow" }, notice("info", say("review.sheet_has_been")), backButton());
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
  const name = nameForm(setup, live, layout, correct, !extra);
  const edit = (field) => (field.kind === "name" ? name.input.focus() : editField(layout, () => live.state.sheet, field, correct));
  const summary = h("section", { class: "card summary", "aria-label": say("review.score"), "aria-live": "polite", tabindex: -1 });
  const findings = h("section", { class: "stack" });
  const lines = h("section", { class: "card explanation", "data-tap": "brisk" });
  const doubts = doubtList(layout, { correct, edit, retake: () => photoButtons(setup, live, id), whenSettled: summary });
  const viewer = sheetViewer(layout, edit);
  const body = h("div", { class: "review" },
    h("div", { class: "stack side" }, doubts.region, summary, findings, h("div", { class: "actions" }, photoButtons(setup, live, id)), extra, name.form),
    h("div", { class: "studied" }, viewer.card, lines),
    h("div", { class: "stack rest" }, fieldChooser(layout, viewer, edit), actions, live.state.sheet.photo && contribution(live)));
  let shown;
  const show = (sheet, news) => {
    const reasons = sheet.provisional;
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
      sheet.provisional && h("p", { class: "facts" }, say("review.provisional_reasons", { reasons })));
    fill(findings, sheet.findings.map((finding, index) => findingNotice(finding, index, viewer.lamp, ruleButton(setup, layout.template, finding))));
    fill(lines, explanation(sheet, viewer.lamp));
    fill(viewer.marks, marksOf(sheet.marks));
    name.show(sheet);
  };
  return { body, show };
}

function contribution(live) {
  return h("details", { class: "card" }, h("summary", {}, say("review.help_to_improve")),
    h("div", { class: "stack" },
      h("p", {}, say("review.correct_every_field")),
      h("div", { class: "actions" }, button(say("review.save_without_name"), attempt(() => download(`${live.path}/contribution.zip`))))));
}

function findingNotice(finding, index, lamp, rule) {
  const { severity, message, fields } = finding;
  return h("div", { class: `notice ${severity}` }, sign(severity, index + 1),
    h("div", {}, findingLead(finding), message, " ",
      fields.length > 0 && h("button", { type: "button", class: "link-button", ...lamp(`finding ${index}`, fields) }, say("review.show_me")), fields.length > 0 && rule && " · ", rule));
}

function sheetViewer(layout, edit) {
  const [marks, light, cursor] = [svg("g"), svg("g"), svg("g")];
  const picture = pictureOf(layout, [0, 0, ...layout.size], say("review.sheet_with_what"), marks, light, cursor);
  const scroller = h("div", { class: "scroller" }, picture);
  const point = (field) => fill(cursor, field && outline(layout, field.box, "focus", 0.6));
  picture.dataset.control = "";
  picture.addEventListener("click", (event) => {
    const field = fieldAt(layout, picture, event);
    if (field) edit(field);
  });
  picture.addEventListener("pointermove", (event) => event.pointerType === "mouse" && point(fieldAt(layout, picture, event)));
  picture.addEventListener("pointerleave", () => point(null));
  const zoom = button(say("review.zoom_in"), () => (zoom.textContent = scroller.classList.toggle("zoomed") ? say("review.zoom_out") : say("review.zoom_in")), { class: "button quiet" });
  const card = h("section", { class: "card viewer" }, h("div", { class: "bar" }, h("h2", {}, say("review.tap_field_to")), zoom), scroller);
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
  return h("div", { class: "card inline" }, labelled(say("review.or_choose_field"), list), button(say("review.correct"), () => edit(layout.byId.get(list.value))));
}

function nameForm(setup, live, layout, correct, offersRegulars) {
  const input = h("input", { maxlength: setup.limits.name, autocomplete: "off" });
  const hints = h("div", { class: "stack" });
  let seen = "";
  let saving;
  let known = [];
  if (!live.state.sheet.named && !live.state.people.length && offersRegulars) {
    regulars().then((names) => {
      known = names;
      if (live.state.sheet) show(live.state.sheet);
    });
  }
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
    h("div", { class: "inline" }, labelled(say("review.players_name"), input), h("button", { class: "button" }, say("review.save_name"))),
    hints);
  const show = (sheet) => {
    if (input.value === seen) seen = input.value = sheet.player; // it follows other phones unless it is being edited
    const offered = sheet.named ? [] : live.state.people.length ? live.state.people : known;
    fill(hints,
      sheet.player && !sheet.named && h("small", { class: "facts" }, say("review.only_guess_from")),
      offered.length > 0 && h("div", { class: "answers" }, offered.map((name) => button(name, attempt(() => saveAs(name))))));
  };
  return { form, input, show };
}
