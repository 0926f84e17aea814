import { h, icon, sign, signed } from "../lib/dom.js";
import { say } from "../lib/texts.js";
import { PART_ICONS, partName } from "../lib/words.js";

export function scoreParts(parts, sheet) {
  return h("dl", { class: "parts" }, parts.map((part) =>
    h("div", { class: sheet.score[part] ? "" : "nothing" },
      h("dt", {}, partName(part)),
      h("dd", {}, icon(PART_ICONS[part] ?? part), signed(sheet.score[part])))));
}

export function total(sheet) {
  return h("p", { class: "total" }, h("strong", {}, signed(sheet.score.total)), h("small", {}, sheet.provisional ? say("score.provisional") : say("score.points")));
}

/** "All clear" is only ever said of a legal sheet with a final score. */
export function statusChips({ counts, provisional, verdict }) {
  const chips = [
    counts.errors && ["error", say("score.rule_errors", { count: counts.errors })],
    counts.questions && ["doubt", say("score.doubts", { count: counts.questions })],
    counts.warnings && ["warning", say("score.warnings", { count: counts.warnings })],
  ].filter(Boolean);
  if (verdict === "undecided") chips.unshift(["doubt", say("score.undecided")]);
  if (!chips.length) chips.push(provisional ? ["info", say("score.may_still_change")] : ["good", say("score.all_clear")]);
  return h("p", { class: "chips" }, chips.map(([kind, text]) => h("span", { class: `chip ${kind}` }, sign(kind), text)));
}

export const findingLead = ({ severity, undecided }) => h("strong", {}, undecided ? `${say("score.undecided_too")} ` : severity === "error" ? `${say("score.error")} ` : `${say("score.warning")} `);
