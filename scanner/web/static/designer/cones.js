import { h, labelled } from "../lib/dom.js";
import { countsMap, switchedCard } from "./switches.js";

const STARTS = { left: "From the left", right: "From the right", either: "From either end" };
const CONES = {
  key: "cones",
  picture: "cone",
  title: "Ice cream",
  help: "A truck sells the cone of each house that it stops at. Tap a lot to add a scoop.",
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
        `The truck of street ${row + 1}`,
        h("select", { onchange, "data-key": `truck ${row}` }, options),
      );
    };
    const most = editor.limits.variants.cones.on_lot;
    return [countsMap(editor, cones.lots, { noun: "Scoops", picture: "cone", most }), trucks.map(truck)];
  });
}
