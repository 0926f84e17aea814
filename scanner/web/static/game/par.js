// Where a solo score stands among bots and earlier games. It is asked for apart, so the score never waits.

import { button, fill, h, notice, signed, svg } from "../lib/dom.js";
import { get } from "../lib/requests.js";
import { say } from "../lib/texts.js";

/**
 * @typedef {{sheet: string, total: number, provisional: boolean, beaten: number, earlier_best: number | null}} Standing
 * @typedef {{totals: number[], same_cards: boolean, sheets: Standing[]}} Par
 */

const TIMEOUT_MS = 120000;
const [WIDTH, FLOOR, DOT] = [320, 66, 8];

/** @type {(live: any, signal: AbortSignal) => Node} */
export function parCard(live, signal) {
  const card = h("section", { class: "card stack par", "aria-live": "polite" });
  const title = () => h("h2", {}, say("par.good_score"));
  const show = async () => {
    const { version, options, sheets } = live.state;
    if (options.mode !== "solo" || !sheets.length) return fill(card);
    if (!card.hasChildNodes()) fill(card, title(), h("p", { class: "facts" }, say("par.bots_playing_to")));
    const nameOf = (/** @type {string} */ sheet) =>
      sheets.length > 1 && sheets.find((/** @type {{id: string}} */ { id }) => id === sheet)?.name;
    const content = await get(`${live.home}/par`, { signal, timeout: TIMEOUT_MS }).then(
      (/** @type {Par} */ par) =>
        par.sheets.map((one) => [nameOf(one.sheet) && h("h3", {}, nameOf(one.sheet)), standing(par, one)]),
      (error) => notice("warning", h("p", {}, error.message), button(say("par.try_again"), show)),
    );
    if (version === live.state.version) fill(card, title(), content);
  };
  live.watch(show);
  return card;
}

/** @type {(par: Par, standing: Standing) => unknown[]} */
function standing({ totals, same_cards }, { total, provisional, beaten, earlier_best: best }) {
  const figures = {
    beaten,
    bots: totals.length,
    middle: totals[totals.length >> 1],
    top: totals.at(-1),
    best,
  };
  const place = same_cards
    ? say("par.better_than_beaten", figures)
    : say("par.better_than_beaten_bots", figures);
  const isBest = best !== null && total > best;
  return [
    h("p", {}, h("strong", {}, place)),
    dots(totals, total),
    h(
      "p",
      { class: "facts" },
      say("par.half_them_reach", figures),
      provisional && ` ${say("par.your_score_still")}`,
    ),
    isBest && !provisional && notice("good", say("par.personal_best_until", figures)),
    best !== null && (!isBest || provisional) && h("p", {}, say("par.your_best_here", figures)),
  ];
}

/** @type {(totals: number[], own: number) => Node} one for each bot, stacked where they are close */
function dots(totals, own) {
  const [low, high] = [Math.min(own, ...totals) - 1, Math.max(own, ...totals) + 1];
  const x = (/** @type {number} */ total) => 16 + ((WIDTH - 32) * (total - low)) / (high - low);
  const columns = totals.map((total) => Math.round(x(total) / DOT));
  const heights = columns.map((column, index) => index - columns.indexOf(column));
  const rise = Math.min(DOT, 40 / Math.max(1, ...heights));
  return svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${FLOOR + 16}`, "aria-hidden": "true" },
    svg("line", { class: "grid", x1: 0, x2: WIDTH, y1: FLOOR, y2: FLOOR }),
    totals.map((total, index) =>
      svg("circle", {
        class: total < own ? "beaten" : "",
        cx: x(total),
        cy: FLOOR - 5 - rise * heights[index],
        r: 3.6,
      }),
    ),
    svg("line", { class: "own", x1: x(own), x2: x(own), y1: 18, y2: FLOOR }),
    svg("text", { class: "own", x: x(own), y: 13 }, signed(own)),
    [totals[0], totals[totals.length - 1]].map((total) =>
      svg("text", { x: x(total), y: FLOOR + 13 }, signed(total)),
    ),
  );
}
