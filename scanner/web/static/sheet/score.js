import { capitalised, countOf, h, icon, sign, signed } from "../lib/dom.js";
import { PART_ICONS } from "../lib/words.js";

export function scoreParts(parts, sheet) {
  return h("dl", { class: "parts" }, parts.map((part) =>
    h("div", { class: sheet.score[part] ? "" : "nothing" },
      h("dt", {}, capitalised(part)),
      h("dd", {}, icon(PART_ICONS[part] ?? part), signed(sheet.score[part])))));
}

export function total(sheet) {
  return h("p", { class: "total" }, h("strong", {}, signed(sheet.score.total)), h("small", {}, sheet.provisional ? "provisional" : "points"));
}

/** "All clear" is only ever said of a legal sheet with a final score. */
export function statusChips({ counts, provisional, verdict }) {
  const chips = [["error", counts.errors, "rule error"], ["doubt", counts.questions, "doubt"], ["warning", counts.warnings, "warning"]]
    .filter(([, count]) => count)
    .map(([kind, count, noun]) => [kind, countOf(count, noun)]);
  if (verdict === "undecided") chips.unshift(["doubt", "Undecided"]);
  if (!chips.length) chips.push(provisional ? ["info", "May still change"] : ["good", "All clear"]);
  return h("p", { class: "chips" }, chips.map(([kind, text]) => h("span", { class: `chip ${kind}` }, sign(kind), text)));
}
