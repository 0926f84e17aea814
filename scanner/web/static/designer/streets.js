import { button, h, icon } from "../lib/dom.js";
import { say } from "../lib/texts.js";
import { remarksAt, section, stepper, upTo, valueRow } from "./controls.js";
import { spares } from "./undo.js";

export function streetsPanel(editor) {
  const { streets } = editor.design;
  const add = () => editor.edit(() => streets.push(structuredClone(streets.at(-1))));
  return [
    streets.map((street, index) => streetCard(editor, street, index + 1)),
    streets.length < editor.limits.ranges.streets[1] && button(say("designer_streets.add_street"), add),
  ];
}

function streetCard(editor, street, number) {
  const { design, limits: { ranges } } = editor;
  const name = say("designer_streets.street_number", { number });
  const setLots = (lots) => {
    const pools = [...street.pools, ...spares(street).splice(0)].sort((one, other) => one - other);
    spares(street).push(...pools.filter((lot) => lot > lots));
    Object.assign(street, { lots, pools: pools.filter((lot) => lot <= lots) });
  };
  const putBack = () => design.streets.length < ranges.streets[1] && design.streets.splice(number - 1, 0, street);
  const remove = () => editor.editWithUndo(say("designer_streets.removed_street_number", { number }), "streets", () => design.streets.splice(number - 1, 1), putBack);
  const removal = design.streets.length > ranges.streets[0] && button(say("designer_streets.remove"), remove, { class: "button quiet", "aria-label": say("designer_streets.remove_street_number", { number }), "data-key": `remove ${name} of ${design.streets.length}` });
  return section("house", name, removal,
    stepper(editor, say("designer_streets.lots"), street.lots, ranges.lots, setLots, say("designer_streets.lots_street_number", { number })),
    h("fieldset", { class: "pools", "data-tap": "repeat" },
      h("legend", {}, `${say("designer_streets.pools")} `, h("small", { class: "facts" }, say("designer_streets.tap_lots_have"))),
      h("div", {}, upTo(street.lots).map((lot) => poolToggle(editor, street, number, lot)))),
    valueRow(editor, say("designer_streets.parks"), `streets[${number}].parks`, street.parks, ranges.park_values, { name: say("designer_streets.parks_street_number", { number }) }),
    remarksAt(`streets[${number}]`));
}

function poolToggle(editor, street, number, lot) {
  const has = street.pools.includes(lot);
  const label = say("designer_streets.pool_on_lot", { lot, number });
  const onclick = () => editor.edit(() => (street.pools = upTo(street.lots).filter((other) => street.pools.includes(other) !== (other === lot))));
  return h("button", { type: "button", "aria-pressed": String(has), "aria-label": label, "data-key": label, onclick }, has && icon("pool"), h("span", {}, lot));
}
