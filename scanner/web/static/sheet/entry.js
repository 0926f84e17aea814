// Entering a sheet by hand. What is entered stays on the phone until it is sent, in one piece.

import { attempt, closeToast, confirmed } from "../lib/dialogs.js";
import { button, capitalised, fill, h, heading, icon, labelled, notice } from "../lib/dom.js";
import { remember, remembered } from "../lib/memory.js";
import { announce, change, get, newId } from "../lib/requests.js";
import { reopenScreen } from "../lib/router.js";
import { say } from "../lib/texts.js";
import { trackBoxes } from "./boxes.js";
import { marksCard } from "./marks.js";
import { roundaboutFences } from "./roundabouts.js";
import { streetsEntry } from "./streets.js";

const TRACKS = {
  pools: ["pool", say("entry.pools")], temps: ["temp", say("entry.temps")], bis: ["bis", say("entry.bis")], roundabouts: ["roundabout", say("entry.roundabouts")], refusals: ["refusal", say("entry.refusals")],
};

export async function entryScreen({ setup, signal, gameId, back, sheetLink }) {
  const home = `/api/games/${gameId}`;
  const blank = await get(`${home}/blank`, { signal });
  const memory = `sheet being entered in ${gameId}`;
  const known = new Set(blank.fields.flatMap(({ id, track }) => [id, track]));
  const values = Object.fromEntries(Object.entries(remembered(memory) ?? {}).filter(([id]) => known.has(id)));
  let request = remembered(memory)?.request ?? newId(); // the same sheet is the same request, even after a reload
  const sheet = {
    get: (id) => values[id] ?? "",
    set(id, value) {
      if (value) values[id] = value;
      else delete values[id];
      request = newId();
      remember(memory, { ...values, request });
    },
  };
  closeToast(); // its Undo would lie on the keypad
  const problem = h("div", { role: "alert" });
  const send = attempt(async () => {
    if (!blank.fields.some(({ id, kind }) => kind === "lot" && values[id])) return fill(problem, notice("error", say("entry.enter_houses_first")));
    const fences = Object.fromEntries(roundaboutFences(blank.fields, sheet.get).map((id) => [id, "yes"]));
    const outcome = await change("POST", `${home}/sheets/typed`, { values: { ...values, ...fences } }, { home, forget: memory, id: request }).catch((error) => {
      sheet.set("name", sheet.get("name")); // a request that was refused or cancelled cannot be made again
      throw error;
    });
    announce(outcome, home);
    if (!signal.aborted) location.replace(sheetLink(outcome.added[0]));
  });
  const clear = attempt(async () => {
    if (!(await confirmed(say("entry.start_over"), say("entry.all_you_have"), say("entry.clear")))) return;
    remember(memory, null);
    reopenScreen();
  });
  const box = (id, label, attributes) => labelled(label, h("input", { value: sheet.get(id), autocomplete: "off", oninput: ({ target }) => sheet.set(id, target.value), ...attributes }));
  const points = blank.fields.filter(({ kind, group }) => kind === "points" && group !== "written").map(({ id, label }) => box(id, capitalised(label), { type: "number", min: 0, max: 999, inputmode: "numeric" }));
  return [
    h("div", { class: "sheet-head" }, h("a", { href: back.href }, `‹ ${back.text}`), heading(say("entry.enter_sheet"))),
    h("form", { class: "stack entry", onsubmit: send, onkeydown: nextOnEnter },
      streetsEntry(blank, sheet, signal),
      tracksCard(blank, sheet),
      blank.variants.map((variant) => marksCard(variant, blank.fields, sheet)),
      h("section", { class: "card stack" },
        h("h2", {}, say("entry.points_name")),
        h("div", { class: "trio" }, points),
        h("div", { class: "pair" }, box("name", say("entry.players_name"), { maxlength: setup.limits.name }), box("written.total", say("entry.your_own_total"), { type: "number", min: -999, max: 9999 }))),
      problem,
      h("div", { class: "actions" }, h("button", { class: "button primary large" }, say("entry.score_sheet")), button(say("entry.start_over_too"), clear, { class: "button quiet" }))),
  ];
}

function tracksCard(blank, sheet) {
  const boxes = blank.fields.filter(({ kind }) => kind === "box");
  const rows = [...new Set(boxes.map(({ track }) => track))].map((track) => {
    const own = boxes.filter((field) => field.track === track);
    const [picture, name] = trackName(own[0]);
    const worth = blank.tracks[track];
    const row = h("div", { class: "boxes" });
    const cross = (count) => () => {
      sheet.set(track, count ? String(count) : "");
      show();
    };
    const show = () => fill(row, trackBoxes(own, worth, Number(sheet.get(track)), cross));
    show();
    return h("div", { class: own.length > 5 ? "box-row long" : "box-row", role: "group", "aria-label": name }, h("h3", {}, icon(picture), name), row);
  });
  return h("section", { class: "card stack", "data-tap": "brisk" },
    h("div", {}, h("h2", {}, say("entry.tracks")), h("p", { class: "facts" }, say("entry.tap_last_crossed"))),
    h("div", { class: "tracks" }, rows));
}

function trackName({ group, street, key }) {
  if (group === "park") return ["park", say("entry.parks_street_street", { street })];
  return TRACKS[key] ?? ["agent", say("entry.estates_size", { size: key.replace("estate", "") })];
}

function nextOnEnter(event) {
  if (event.key !== "Enter" || !event.target.matches("input")) return;
  event.preventDefault();
  const controls = [...event.currentTarget.querySelectorAll("input, .primary")];
  controls[controls.indexOf(event.target) + 1].focus();
}
