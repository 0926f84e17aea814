// A lot is "2.4", street 2 and lot 4, and a duckling "2.4-2.5", with the upper or left lot first.

import { button, choices, h, icon, tick } from "../lib/dom.js";
import { say } from "../lib/texts.js";
import { remarksAt, section, upTo } from "./controls.js";

const inWords = (place) => say("designer_ducklings.lot_lot_street", { street: place.split(".")[0], lot: place.split(".")[1] });

export function ducklingsPanel(editor) {
  const { ducklings } = editor.design;
  const present = Object.keys(ducklings).filter((name) => ducklings[name]);
  const brushes = present.flatMap((name) => [[`${name} duckling`, say("designer_ducklings.duckling"), name], [`${name} parent`, say("designer_ducklings.parent"), name]]);
  if (!brushes.some(([brush]) => brush === editor.brush)) editor.brush = brushes[0]?.[0];
  const picker = choices(say("designer_ducklings.what_tap_on"), "brush", brushes, editor.brush);
  picker.classList.add("brushes");
  for (const input of picker.querySelectorAll("input")) {
    const [family, placing] = input.value.split(" ");
    input.ariaLabel = placing === "parent" ? say("designer_ducklings.family_parent", { family }) : say("designer_ducklings.family_duckling", { family });
  }
  picker.addEventListener("change", ({ target }) => editor.show(() => (editor.brush = target.value)));
  const mend = button(say("designer_ducklings.remove_those_do"), () => editor.editWithUndo(say("designer_ducklings.removed_ducklings_did"), "ducklings", () => (editor.design.ducklings = editor.review.mended.ducklings)));
  const card = section("yellow", say("designer_ducklings.ducklings"), null,
    h("p", { class: "facts" }, say("designer_ducklings.duckling_sits_between")),
    Object.keys(ducklings).map((name) => familyTick(editor, name)),
    present.length > 0 && [picker, townMap(editor, present)],
    remarksAt("ducklings"),
    mend);
  const onreview = () => {
    const fitting = editor.review.mended.ducklings && Object.values(editor.review.mended.ducklings).flatMap((family) => family.between ?? []);
    mend.hidden = !fitting;
    for (const tile of card.querySelectorAll("[data-spot]")) tile.classList.toggle("astray", Boolean(fitting) && !fitting.includes(tile.dataset.spot));
  };
  return Object.assign(card, { onreview });
}

function familyTick(editor, name) {
  const { design } = editor;
  const onchange = ({ target }) => {
    if (!target.checked) return editor.editWithUndo(say("designer_ducklings.removed_family_family", { family: name }), "ducklings", () => (design.ducklings[name] = false));
    editor.brush = `${name} duckling`;
    editor.edit(() => (design.ducklings[name] = newFamily(design)));
  };
  return tick(say("designer_ducklings.family_family", { family: name }), { checked: Boolean(design.ducklings[name]), onchange, "data-key": `${name} family` });
}

/** A parent and one duckling, on the first hedge that is free. */
function newFamily({ streets, ducklings }) {
  const taken = Object.values(ducklings).filter(Boolean).flatMap(({ parent, between }) => [parent, ...between.flatMap((spot) => spot.split("-"))]);
  const hedges = spots(streets).filter(({ road }) => !road);
  const { lots } = hedges.find((spot) => !spot.lots.some((lot) => taken.includes(lot))) ?? hedges[0];
  return { parent: lots[0], between: [lots.join("-")] };
}

/** Ducklings that are off the map could not be tapped away, and a parent with none beside it is no family. */
function moveParent({ streets, ducklings }, name, parent) {
  const places = spots(streets).map(({ lots }) => lots.join("-"));
  const between = ducklings[name].between.filter((spot) => places.includes(spot));
  const taken = Object.values(ducklings).flatMap((family) => family.between ?? []);
  const beside = places.filter((spot) => spot.split("-").includes(parent));
  const first = beside.some((spot) => between.includes(spot)) ? null : beside.find((spot) => !taken.includes(spot));
  ducklings[name] = { parent, between: first ? [...between, first] : between };
}

/** Every lot, with its place on a grid of half lots. Streets are aligned at their right ends. */
function lotsOf(streets) {
  const longest = Math.max(...streets.map(({ lots }) => lots));
  return streets.flatMap(({ lots }, row) => upTo(lots).map((lot) => ({ place: `${row + 1}.${lot}`, lot, row, column: longest - lots + lot })));
}

/** Every place for a duckling: on a hedge between neighbours, or on the road between two streets. */
function spots(streets) {
  const lots = lotsOf(streets);
  return lots.flatMap(({ place, row, column }) => [false, true].flatMap((road) => {
    const other = lots.find((lot) => lot.row === row + road && lot.column === column + !road);
    return other ? [{ lots: [place, other.place], road, row, column }] : [];
  }));
}

function townMap(editor, present) {
  const { streets, ducklings } = editor.design;
  const [name, placing] = editor.brush.split(" ");
  const placed = (element, row, column) => {
    element.style.gridArea = `${row} / ${column} / span 1 / span 2`;
    return element;
  };
  const lotTile = ({ place, lot, row, column }) => {
    const parent = present.find((family) => ducklings[family].parent === place);
    const onclick = () => editor.edit(() => moveParent(editor.design, name, place));
    const label = say("designer_ducklings.parent_on_place", { place: inWords(place) });
    const tile = h("button", { type: "button", class: `map-lot ${parent ?? ""}`, disabled: placing !== "parent", "aria-pressed": String(parent === name), "aria-label": label, "data-key": label, onclick }, h("small", {}, lot), parent && icon(parent));
    return placed(tile, 2 * row + 1, 2 * column - 1);
  };
  const spotTile = ({ lots, road, row, column }) => {
    const spot = lots.join("-");
    const owner = present.find((family) => ducklings[family].between.includes(spot));
    const onclick = () => editor.edit(() => {
      if (owner) ducklings[owner].between = ducklings[owner].between.filter((other) => other !== spot);
      if (owner !== name) ducklings[name].between.push(spot);
    });
    const label = say("designer_ducklings.duckling_between_places", { places: lots.map(inWords) });
    const about = owner && `ducklings.${owner}.between[${ducklings[owner].between.indexOf(spot) + 1}]`;
    const tile = h("button", { type: "button", class: `map-spot ${owner ?? ""}`, disabled: placing !== "duckling", "aria-pressed": String(owner === name), "aria-label": label, "data-key": label, "data-about": about, "data-spot": owner && spot, onclick }, owner && icon(owner));
    return placed(tile, 2 * row + 1 + road, 2 * column - road);
  };
  const roads = upTo(streets.length - 1).map((number) => {
    const road = h("div", { class: "map-road" });
    road.style.gridRow = 2 * number;
    return road;
  });
  const map = h("div", { class: `map placing-${placing}` }, roads, lotsOf(streets).map(lotTile), spots(streets).map(spotTile));
  map.style.setProperty("--halves", 2 * Math.max(...streets.map(({ lots }) => lots)));
  // The map is drawn anew with each tap, and must stay where it was scrolled to.
  const frame = h("div", { class: "map-frame", "data-tap": "repeat", onscroll: () => (editor.mapScroll = frame.scrollLeft) }, map);
  queueMicrotask(() => (frame.scrollLeft = editor.mapScroll));
  return frame;
}
