// A track is crossed from its start, so one tap on its last cross enters it.

import { button, capitalised, h } from "../lib/dom.js";

/**
 * @param {{id: string, number: number, label: string}[]} boxes
 * @param {number[] | undefined} worth the track's values, if it has any
 * @param {number} count how many are crossed
 * @param {(count: number) => () => void} choose gives the handler for another count
 */
export const trackBoxes = (boxes, worth, count, choose) => [
  boxes.map(({ id, number, label }) =>
    button(worth?.[number - 1] ?? number, choose(number === count ? number - 1 : number), {
      class: "box",
      "data-key": id,
      "aria-label": capitalised(worth ? `${label}: ${worth[number - 1]}` : label),
      "aria-pressed": String(number <= count),
    }),
  ),
  worth && h("b", {}, worth.at(-1)),
];
