import { h, labelled } from "../lib/dom.js";
import { say } from "../lib/texts.js";
import { countsMap, switchedCard } from "./switches.js";

const STARTS = {
  left: say("designer_cones.from_left"),
  right: say("designer_cones.from_right"),
  either: say("designer_cones.from_either_end"),
};
const CONES = {
  key: "cones",
  picture: "cone",
  title: say("designer_cones.ice_cream"),
  help: say("designer_cones.truck_sells_cone"),
  fresh: () => ({ lots: { 1.2: 1 } }),
};

/** @param {import("./switches.js").Editor} editor */
export function conesCard(editor) {
  return switchedCard(editor, CONES, (cones) => {
    /** @type {unknown[]} */
    const streets = editor.design.streets;
    const trucks = streets.map((_, row) => cones.trucks?.[row] ?? "left");
    /** @type {(start: string, row: number) => Element} */
    const truck = (start, row) => {
      /** @param {{target: HTMLSelectElement}} event */
      const onchange = ({ target }) =>
        editor.edit(() =>
          Object.assign(cones, { trucks: trucks.map((one, n) => (n === row ? target.value : one)) }),
        );
      const options = Object.entries(STARTS).map(([value, text]) =>
        h("option", { value, selected: value === start }, text),
      );
      return labelled(
        say("designer_cones.truck_street_number", { number: row + 1 }),
        h("select", { onchange, "data-key": `truck ${row}` }, options),
      );
    };
    const most = editor.limits.variants.cones.on_lot;
    return [
      countsMap(editor, cones.lots, { noun: say("designer_cones.scoops"), picture: "cone", most }),
      trucks.map(truck),
    ];
  });
}
