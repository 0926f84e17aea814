import { button, h, labelled } from "../lib/dom.js";
import { say, wordFor } from "../lib/texts.js";
import { section } from "./controls.js";



export function lookPanel(editor) {
  const { design, builtIn, setup } = editor;
  const onlanguage = ({ target }) => {
    design.language = target.value;
    editor.changed();
  };
  const languages = Object.entries(setup.languages).map(([value, name]) => h("option", { value, selected: value === (design.language ?? "en") }, name));
  const reset = () => editor.editWithUndo(say("designer_look.colours_built_in"), "colours", () => (design.colours = { ...builtIn.colours }));
  const onscenery = ({ target }) => {
    design.scenery = target.value;
    editor.changed();
  };
  const sceneries = editor.limits.sceneries.map((value) => h("option", { value, selected: value === (design.scenery ?? builtIn.scenery) }, wordFor("scenery", value)));
  return [
    section("tree", say("designer_look.scenery"), null, labelled(say("designer_look.what_grows_lies"), h("select", { onchange: onscenery }, sceneries))),
    section("pencil", say("designer_look.colours"), button(say("designer_look.reset"), reset, { class: "button quiet", "aria-label": say("designer_look.reset_colours") }),
      h("p", { class: "facts" }, say("designer_look.on_paper_colour")),
      h("div", { class: "swatches" }, Object.keys(design.colours).map((role) => swatch(editor, role)))),
    section("cards", say("designer_look.words"), null, labelled(say("designer_look.language_sheet_cards"), h("select", { onchange: onlanguage }, languages))),
  ];
}

function swatch(editor, role) {
  const oninput = ({ target }) => {
    editor.design.colours[role] = target.value;
    editor.changed();
  };
  return h("label", {}, h("input", { type: "color", value: editor.design.colours[role], oninput }), wordFor("colour", role));
}
