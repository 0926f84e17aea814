// A player's scores over time, and where their points come from.

import { h, icon, signed, svg } from "../lib/dom.js";
import { locale, say } from "../lib/texts.js";
import { dayOf, PART_ICONS, partName } from "../lib/words.js";

/** @typedef {{played: string, total: number, provisional: boolean, won: boolean | null}} Score */

const [WIDTH, HEIGHT] = [320, 150];
const [LEFT, RIGHT, TOP, BOTTOM] = [30, 312, 10, 128];
const MOST_DOTS = 120; // further scores are only the line
const STEPS = [1, 2, 5, 10, 20, 50, 100, 200, 500];

export const decimal = (/** @type {number} */ value) =>
  signed(value.toLocaleString(locale, { maximumFractionDigits: 1 }));

/** @type {(scores: Score[], mean: number) => Node} the oldest first */
export function scoreChart(scores, mean) {
  const totals = scores.map(({ total }) => total);
  const [lowest, highest] = [Math.min(...totals), Math.max(...totals)];
  const step = STEPS.find((size) => highest - lowest <= 4 * size) ?? 1000;
  const [low, high] = [Math.ceil(lowest / step - 1) * step, Math.floor(highest / step + 1) * step];
  const x = (/** @type {number} */ index) => LEFT + 6 + ((RIGHT - LEFT - 12) * index) / (scores.length - 1);
  const y = (/** @type {number} */ total) => BOTTOM - ((BOTTOM - TOP) * (total - low)) / (high - low);
  const level = (/** @type {number} */ total, /** @type {string} */ style) =>
    svg("line", { class: style, x1: LEFT, x2: RIGHT, y1: y(total), y2: y(total) });
  const grid = Array.from({ length: (high - low) / step + 1 }, (_, index) => low + index * step).map(
    (total) => [
      level(total, "grid"),
      svg("text", { x: LEFT - 5, y: y(total) + 3.5, "text-anchor": "end" }, signed(total)),
    ],
  );
  const dots = scores.map(
    ({ played, total, provisional, won }, index) =>
      (provisional || scores.length <= MOST_DOTS) &&
      svg(
        "circle",
        {
          class: provisional ? "open" : won ? "won" : "",
          cx: x(index),
          cy: y(total),
          r: scores.length > 40 ? 2.2 : 4,
        },
        svg("title", {}, `${dayOf({ created: played })}: ${signed(total)}`),
      ),
  );
  const label = say("players_charts.scores_over_time", { lowest, highest });
  const key = (/** @type {string} */ style, /** @type {string} */ text) =>
    h("span", { class: `key-${style}` }, text);
  return h(
    "figure",
    { class: "score-chart" },
    svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
      grid,
      level(mean, "mean"),
      svg("polyline", { points: totals.map((total, index) => `${x(index)},${y(total)}`).join(" ") }),
      dots,
      svg("text", { x: LEFT, y: HEIGHT - 6 }, dayOf({ created: scores[0].played })),
      svg(
        "text",
        { x: RIGHT, y: HEIGHT - 6, "text-anchor": "end" },
        dayOf({ created: scores.at(-1)?.played }),
      ),
    ),
    h(
      "figcaption",
      {},
      key("mean", say("players_charts.mean")),
      scores.length <= MOST_DOTS && scores.some(({ won }) => won) && key("won", say("players_charts.won")),
      scores.some(({ provisional }) => provisional) && key("open", say("players_charts.provisional")),
    ),
  );
}

/** @param {Record<string, number>} means by part of the score */
export function partsChart(means) {
  const longest = Math.max(1, ...Object.values(means).map(Math.abs));
  const row = (/** @type {[string, number]} */ [part, mean]) => {
    const bar = h("span", { class: `part-bar part-${part}` });
    bar.style.width = `${(100 * Math.abs(mean)) / longest}%`;
    const picture = icon(/** @type {Record<string, string>} */ (PART_ICONS)[part] ?? part);
    return h("li", {}, picture, h("span", {}, partName(part)), h("span", {}, bar), h("b", {}, decimal(mean)));
  };
  return h("ul", { class: "parts-chart" }, Object.entries(means).map(row));
}
