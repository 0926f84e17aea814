import { button, capitalised, h, labelled } from "../lib/dom.js";
import { section } from "./controls.js";

const COLOUR_NAMES = { ink: "Text", muted: "Small text", accent: "Heading", wall: "Walls", roof: "Roofs", tree: "Trees", plan: "Plans", penalty: "Penalties", yellow: "Yellow ducks", black: "Black ducks" };

export function lookPanel(editor) {
  const { design, builtIn, setup } = editor;
  const onlanguage = ({ target }) => {
    design.language = target.value;
    editor.changed();
  };
  const languages = Object.entries(setup.languages).map(([value, name]) => h("option", { value, selected: value === (design.language ?? "en") }, name));
  const reset = () => editor.editWithUndo("The colours are the built-in town's again.", "colours", () => (design.colours = { ...builtIn.colours }));
  const onscenery = ({ target }) => {
    design.scenery = target.value;
    editor.changed();
  };
  const sceneries = editor.limits.sceneries.map((value) => h("option", { value, selected: value === (design.scenery ?? builtIn.scenery) }, capitalised(value)));
  return [
    section("tree", "Scenery", null, labelled("What grows and lies round the houses", h("select", { onchange: onscenery }, sceneries))),
    section("pencil", "Colours", button("Reset", reset, { class: "button quiet", "aria-label": "Reset the colours" }),
      h("p", { class: "facts" }, "On paper, a colour is made lighter or darker wherever writing would not show on it."),
      h("div", { class: "swatches" }, Object.keys(design.colours).map((role) => swatch(editor, role)))),
    section("cards", "Words", null, labelled("Language of the sheet and cards", h("select", { onchange: onlanguage }, languages))),
  ];
}

function swatch(editor, role) {
  const oninput = ({ target }) => {
    editor.design.colours[role] = target.value;
    editor.changed();
  };
  return h("label", {}, h("input", { type: "color", value: editor.design.colours[role], oninput }), COLOUR_NAMES[role] ?? capitalised(role));
}
