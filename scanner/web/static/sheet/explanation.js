import { h, icon, sign, signed } from "../lib/dom.js";
import { say } from "../lib/texts.js";
import { PART_ICONS, partName } from "../lib/words.js";

/** How the score comes about, part by part. `lamp(key, fields)` gives what makes a line light its fields. */
export function explanation(sheet, lamp) {
  const parts = [...new Set([...sheet.parts, ...sheet.explanation.map(({ part }) => part)])];
  const line = ({ text, points, fields, kind }, key) => {
    const content = [kind === "slip" && sign("warning"), h("span", {}, text), points !== 0 && h("b", {}, signed(points))];
    return h("li", { "data-kind": kind, class: points || kind === "slip" ? "" : "aside" }, fields.length ? h("button", { type: "button", ...lamp(key, fields) }, content) : h("p", {}, content));
  };
  return [
    h("h2", {}, say("explanation.how_adds_up")),
    h("p", { class: "facts" }, say("explanation.tap_line_to")),
    parts.map((part) => {
      const lines = sheet.explanation.filter((one) => one.part === part);
      return lines.length > 0 && h("section", { "aria-label": partName(part) },
        h("h3", {}, sheet.parts.includes(part) && icon(PART_ICONS[part] ?? part), h("span", {}, partName(part)), part in sheet.score && h("b", {}, signed(sheet.score[part]))),
        h("ul", {}, lines.map((one, index) => line(one, `${part} ${index}`))));
    }),
  ];
}
