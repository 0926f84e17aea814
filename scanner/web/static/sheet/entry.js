// Entering a sheet by hand. What is entered stays on the phone until it is sent, in one piece.

import { attempt, closeToast, confirmed } from "../lib/dialogs.js";
import { button, capitalised, fill, h, heading, icon, labelled, notice } from "../lib/dom.js";
import { remember, remembered } from "../lib/memory.js";
import { announce, change, get } from "../lib/requests.js";
import { reopenScreen } from "../lib/router.js";
import { marksCard } from "./marks.js";
import { roundaboutFences } from "./roundabouts.js";
import { streetsEntry } from "./streets.js";

const TRACKS = {
  pools: ["pool", "Pools"], temps: ["temp", "Temps"], bis: ["bis", "Bis"], roundabouts: ["roundabout", "Roundabouts"], refusals: ["refusal", "Refusals"],
};

export async function entryScreen({ setup, signal, gameId, back, sheetLink }) {
  const home = `/api/games/${gameId}`;
  const blank = await get(`${home}/blank`, { signal });
  const memory = `sheet being entered in ${gameId}`;
  const known = new Set(blank.fields.flatMap(({ id, track }) => [id, track]));
  const values = Object.fromEntries(Object.entries(remembered(memory) ?? {}).filter(([id]) => known.has(id)));
  const sheet = {
    get: (id) => values[id] ?? "",
    set(id, value) {
      if (value) values[id] = value;
      else delete values[id];
      remember(memory, values);
    },
  };
  closeToast(); // its Undo would lie on the keypad
  const problem = h("div", { role: "alert" });
  const send = attempt(async () => {
    if (!blank.fields.some(({ id, kind }) => kind === "lot" && values[id])) return fill(problem, notice("error", "Enter the houses first."));
    const fences = Object.fromEntries(roundaboutFences(blank.fields, sheet.get).map((id) => [id, "yes"]));
    const outcome = await change("POST", `${home}/sheets/typed`, { values: { ...values, ...fences } }, { home, forget: memory });
    announce(outcome, home);
    if (!signal.aborted) location.replace(sheetLink(outcome.added[0]));
  });
  const clear = attempt(async () => {
    if (!(await confirmed("Start over?", "All that you have entered on this sheet is cleared.", "Clear it"))) return;
    remember(memory, null);
    reopenScreen();
  });
  const box = (id, label, attributes) => labelled(label, h("input", { value: sheet.get(id), autocomplete: "off", oninput: ({ target }) => sheet.set(id, target.value), ...attributes }));
  const points = blank.fields.filter(({ kind, group }) => kind === "points" && group !== "written").map(({ id, label }) => box(id, capitalised(label), { type: "number", min: 0, max: 999, inputmode: "numeric" }));
  return [
    h("div", { class: "sheet-head" }, h("a", { href: back.href }, `‹ ${back.text}`), heading("Enter a sheet")),
    h("form", { class: "stack entry", onsubmit: send },
      streetsEntry(blank, sheet, signal),
      tracksCard(blank, sheet),
      blank.variants.map((variant) => marksCard(variant, blank.fields, sheet)),
      h("section", { class: "card stack" },
        h("h2", {}, "Points and name"),
        h("div", { class: "trio" }, points),
        h("div", { class: "pair" }, box("name", "Player's name", { maxlength: setup.limits.name }), box("written.total", "Your own total, if any", { type: "number", min: -999, max: 9999 }))),
      problem,
      h("div", { class: "actions" }, h("button", { class: "button primary large" }, "Score this sheet"), button("Start over", clear, { class: "button quiet" }))),
  ];
}

/** A track is crossed from its start, so one tap on its last cross enters it. */
function tracksCard(blank, sheet) {
  const boxes = blank.fields.filter(({ kind }) => kind === "box");
  const rows = [...new Set(boxes.map(({ track }) => track))].map((track) => {
    const own = boxes.filter((field) => field.track === track);
    const [picture, name] = trackName(own[0]);
    const worth = blank.tracks[track];
    const row = h("div", { class: "boxes" });
    const show = () => {
      const count = Number(sheet.get(track));
      const cross = (number) => () => {
        const crossed = number === count ? number - 1 : number;
        sheet.set(track, crossed ? String(crossed) : "");
        show();
      };
      fill(row,
        own.map(({ id, number, label }) => button(worth?.[number - 1] ?? number, cross(number), { class: "box", "data-key": id, "aria-label": capitalised(label), "aria-pressed": String(number <= count) })),
        worth && h("b", {}, worth.at(-1)));
    };
    show();
    return h("div", { class: own.length > 5 ? "box-row long" : "box-row", role: "group", "aria-label": name }, h("h3", {}, icon(picture), name), row);
  });
  return h("section", { class: "card stack", "data-tap": "brisk" },
    h("div", {}, h("h2", {}, "Tracks"), h("p", { class: "facts" }, "Tap the last crossed box of each. For temps, tap how many.")),
    h("div", { class: "tracks" }, rows));
}

function trackName({ group, street, key }) {
  if (group === "park") return ["park", `Parks, street ${street}`];
  return TRACKS[key] ?? ["agent", `Estates of ${key.replace("estate", "")}`];
}
