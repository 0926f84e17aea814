// The streets of a sheet that is entered by hand, and the keypad that moves along them.

import { button, capitalised, fill, h, icon } from "../lib/dom.js";
import { say } from "../lib/texts.js";
import { ROUNDABOUT, roundaboutFences } from "./roundabouts.js";

const ROOM_PX = 12; // between the house and the keypad
const SECOND_DIGIT_MS = 900;

export function streetsEntry(blank, sheet, signal) {
  const lots = blank.fields.filter(({ kind }) => kind === "lot");
  const beside = (kind, lot) => blank.fields.find((field) => field.kind === kind && field.street === lot.street && field.number === lot.number);
  const town = h("div", { class: "town", "data-tap": "brisk" });
  const where = h("p", { class: "facts", "aria-live": "polite" });
  let cursor = lots.findLastIndex(({ id }) => sheet.get(id)) + 1;
  let last = cursor - 1; // the house that Bis and Fence apply to

  const moveTo = (index, touched) => {
    [cursor, last] = [index, touched];
    show();
    const house = town.querySelector("[aria-current]")?.getBoundingClientRect();
    if (house) window.scrollBy(0, Math.max(0, house.bottom + ROOM_PX - keypad.getBoundingClientRect().top) || Math.min(0, house.top - house.height));
  };
  const write = (value) => {
    if (cursor >= lots.length) return;
    sheet.set(lots[cursor].id, value);
    moveTo(cursor + 1, cursor);
  };
  const isGiven = (field) => roundaboutFences(blank.fields, sheet.get).includes(field.id);
  const toggle = (field) => {
    if (field && !isGiven(field)) sheet.set(field.id, sheet.get(field.id) ? "" : "yes");
    show();
  };
  const actions = {
    empty: () => write(""),
    roundabout: () => write(ROUNDABOUT),
    bis() {
      const [, number, letter] = /^(\d+)(b?)$/.exec(sheet.get(lots[last]?.id)) ?? [];
      if (number) sheet.set(lots[last].id, letter ? number : `${number}b`);
      show();
    },
    fence: () => toggle(lots[last] && beside("fence", lots[last])),
    back: () => moveTo(Math.max(cursor - 1, 0), Math.max(cursor - 1, 0)),
  };

  const mark = (field, style, ...content) =>
    field && h("button", { type: "button", class: style, "data-key": field.id, "aria-label": capitalised(field.label), "aria-pressed": String(Boolean(sheet.get(field.id)) || isGiven(field)), onclick: () => toggle(field) }, content);
  const plot = (lot) => {
    const index = lots.indexOf(lot);
    const value = sheet.get(lot.id);
    const house = button(value === ROUNDABOUT ? icon("roundabout") : value, () => moveTo(index, index),
      { class: "house", "data-key": lot.id, "aria-label": `${capitalised(lot.label)}: ${value === ROUNDABOUT ? say("entry.roundabout") : value || say("entry.empty")}`, "aria-current": index === cursor && "true" });
    return h("div", { class: "plot" }, mark(beside("pool", lot), "pool-mark", icon("pool")), house, mark(beside("fence", lot), "fence"));
  };
  const show = () => {
    const streets = [...new Set(lots.map(({ street }) => street))];
    fill(town, streets.map((street) =>
      h("div", { class: "row", role: "group", "aria-label": say("entry.street_street", { street }) }, h("h3", {}, say("entry.street_street", { street })), h("div", {}, lots.filter((lot) => lot.street === street).map(plot)))));
    where.textContent = cursor < lots.length ? capitalised(lots[cursor].label) : say("entry.was_last_lot");
  };

  const key = (text, action, attributes) => button(text, action, { class: "button key", ...attributes });
  const keypad = h("div", { class: "entry-keys", "data-tap": "brisk" },
    where,
    h("div", { class: "keypad", role: "group", "aria-label": say("entry.house_number"), "data-tap": "repeat" }, blank.numbers.map((number) => key(String(number), () => write(String(number))))),
    h("div", { class: "answers" },
      key("‹", actions.back, { "aria-label": say("entry.back_one_lot"), "data-tap": "repeat" }),
      key(say("entry.empty_too"), actions.empty, { "data-tap": "repeat" }),
      key(icon("roundabout"), actions.roundabout, { "aria-label": say("entry.roundabout_too"), "data-key": "roundabout" }),
      key(say("entry.bis"), actions.bis),
      key(say("entry.fence"), actions.fence)));
  followKeyboard(blank.numbers, { ...actions, write }, signal);
  show();
  return h("section", { class: "card streets" },
    h("h2", {}, say("entry.houses")),
    h("p", { class: "facts" }, say("entry.go_along_each")),
    town,
    keypad);
}

/** On a real keyboard, 1 and then 2 in quick succession is 12. */
function followKeyboard(numbers, { write, empty, roundabout, bis, fence, back }, signal) {
  const letters = { " ": empty, "-": empty, o: roundabout, b: bis, f: fence, "|": fence, Backspace: back, ArrowLeft: back };
  let before = { digits: "", at: -Infinity };
  document.addEventListener("keydown", (event) => {
    const typed = event.key;
    const belongsElsewhere = event.target.matches("input, dialog *") || (typed === " " && event.target.matches("button:focus-visible"));
    if (belongsElsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
    const longer = before.digits + typed;
    const goesOn = before.digits && event.timeStamp - before.at < SECOND_DIGIT_MS && numbers.map(String).includes(longer);
    before = { digits: /^\d$/.test(typed) ? (goesOn ? longer : typed) : "", at: event.timeStamp };
    if (goesOn) back();
    if (before.digits) write(before.digits);
    else if (Object.hasOwn(letters, typed)) letters[typed]();
    else return;
    event.preventDefault();
  }, { signal });
}
