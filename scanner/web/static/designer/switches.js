// What the cards of several variants are made of: a switch, and a map of how many each lot has.

import { button, h, icon, tick } from "../lib/dom.js";
import { say } from "../lib/texts.js";
import { remarksAt, section, upTo } from "./controls.js";

/**
 * @typedef {object} Editor
 * @property {Record<string, any>} design
 * @property {Record<string, any>} builtIn
 * @property {Record<string, any>} limits
 * @property {() => void} changed
 * @property {(change: () => void) => void} edit
 * @property {(message: string, section: string, change: () => void, putBack: () => unknown) => void} editWithUndo
 */

/**
 * A card whose controls show while the town has the variant.
 * @param {Editor} editor
 * @param {{key: string, picture: string, title: string, help: string, fresh: () => object}} variant
 * @param {(own: any) => unknown} controls
 */
export function switchedCard(editor, { key, picture, title, help, fresh }, controls) {
  const { design } = editor;
  const own = design[key];
  /** @param {unknown} value */
  const set = (value) => Object.assign(design, { [key]: value });
  const onchange = () => {
    if (own)
      editor.editWithUndo(
        say("designer_switches.removed_variant", { variant: key }),
        key,
        () => set(false),
        () => !design[key] && set(own),
      );
    else editor.edit(() => set(fresh()));
  };
  return section(
    picture,
    title,
    null,
    h("p", { class: "facts" }, help),
    tick(say("designer_switches.town_has_variant", { variant: key }), {
      checked: Boolean(own),
      onchange,
      "data-key": key,
    }),
    own && controls(own),
    remarksAt(key),
  );
}

/**
 * Each tap on a lot adds one, and one past the most takes all away.
 * @param {Editor} editor
 * @param {Record<string, number>} counts by lot, such as "2.4"
 * @param {{noun: string, picture: string, most: number}} thing
 */
export function countsMap(editor, counts, { noun, picture, most }) {
  /** @type {{lots: number}[]} */
  const streets = editor.design.streets;
  /** @type {(street: number, lot: number) => Element} */
  const tile = (street, lot) => {
    const place = `${street}.${lot}`;
    const count = counts[place] ?? 0;
    const onclick = () =>
      editor.edit(() => {
        if (count < most) counts[place] = count + 1;
        else delete counts[place];
      });
    const name = say("designer_switches.noun_on_lot", { noun, lot, street });
    return h(
      "button",
      {
        type: "button",
        "aria-pressed": String(count > 0),
        "aria-label": `${name}: ${count}`,
        "data-key": name,
        onclick,
      },
      count > 0 && [icon(picture), h("b", {}, count)],
      h("span", {}, lot),
    );
  };
  const places = streets.flatMap(({ lots }, row) => upTo(lots).map((lot) => `${row + 1}.${lot}`));
  const astray = Object.keys(counts).filter((place) => !places.includes(place));
  const mend = () => {
    for (const place of astray) delete counts[place];
  };
  return [
    streets.map(({ lots }, row) =>
      h(
        "fieldset",
        { class: "pools counts", "data-tap": "repeat" },
        h("legend", {}, say("designer_switches.street_row", { row: row + 1 })),
        h(
          "div",
          {},
          upTo(lots).map((lot) => tile(row + 1, lot)),
        ),
      ),
    ),
    astray.length > 0 && button(say("designer_switches.remove_those_do"), () => editor.edit(mend)),
  ];
}
