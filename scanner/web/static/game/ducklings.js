// The duckling phases on the dealer's screen.

import { button, countOf, h, icon, notice } from "../lib/dom.js";

const CALLS = { yellow: "All yellow home", black: "All black home", both: "Both families home" };
const COUNTED = { 1: "yellow duckling", 2: "black duckling", 3: "duckling" };

/** A call that came just after the next round was dealt must still be seen, so it stays for one more round. */
export function phaseCalls({ dealer, options }) {
  const recent = dealer.ducklings?.phases.filter(({ round }) => round >= dealer.round - 1) ?? [];
  return recent.map(({ number, round, by_card: byCard, aaa_points: aaaPoints }) => {
    const now = round === dealer.round;
    const when = !now ? `for round ${round}, if you have not yet` : byCard && options.mode === "solo" ? "now" : "at the end of this turn";
    return notice(now ? "good" : "info",
      h("strong", {}, `Score phase ${number} ${when}: `),
      `1 point for each ${COUNTED[number]} that is home.`,
      aaaPoints != null && ` The AAA gets ${countOf(aaaPoints, "point")}.`);
  });
}

export function ducklingsCard({ round, ducklings: { phases, open } }, play) {
  const call = (family) => {
    const pictures = family === "both" ? ["yellow", "black"] : [family];
    return button([pictures.map(icon), CALLS[family]], play("family", { family }), { "data-key": family, disabled: !round });
  };
  const last = phases.some(({ number }) => number === 3) ? "" : "Phase 3 comes at the end of the game, if not before.";
  return h("section", { class: "card stack ducklings", "aria-label": "Ducklings" },
    h("h3", {}, open.length ? "Ducklings home? Tell the table." : "Ducklings"),
    open.length > 0 && h("div", { class: "actions" }, open.map(call)),
    h("p", { class: "facts" }, phases.map((phase) => `Phase ${phase.number} came in round ${phase.round}. `), last));
}
