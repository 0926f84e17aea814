// A variant's circles and rings, on a sheet that is entered by hand.

import { button, capitalised, fill, h, icon } from "../lib/dom.js";
import { say } from "../lib/texts.js";

/**
 * @typedef {{id: string, icon: string, caption: string, label: string, follows_from: number[][]}} Mark
 * @typedef {{id: string, kind: string, street: number, number: number}} Field
 */

/**
 * @param {{title: string, help: string, marks: Mark[]}} variant
 * @param {Field[]} fields
 * @param {{get: (id: string) => string, set: (id: string, value: string) => void}} sheet
 */
export function marksCard({ title, help, marks }, fields, sheet) {
  const tokens = h("div", { class: "tokens", "data-tap": "brisk" });
  /** @param {number[]} place */
  const isHouse = ([street, number]) =>
    fields.some(
      (one) =>
        one.kind === "lot" && one.street === street && one.number === number && /\d/.test(sheet.get(one.id)),
    );
  /** @type {(chosen: Mark[], marked: boolean) => void} */
  const set = (chosen, marked) => {
    for (const { id } of chosen) sheet.set(id, marked ? "yes" : "");
    show();
  };
  /** @param {Mark} mark */
  const token = (mark) =>
    button(
      [icon(mark.icon), h("small", {}, mark.caption.replace(", ", "\n"))],
      () => set([mark], !sheet.get(mark.id)),
      {
        class: "token",
        "data-key": mark.id,
        "aria-label": capitalised(mark.label),
        "aria-pressed": String(Boolean(sheet.get(mark.id))),
      },
    );
  const show = () => fill(tokens, marks.map(token));
  show();
  const following = marks.filter((mark) => mark.follows_from.length > 0);
  const circleAll = () =>
    set(
      following.filter((mark) => mark.follows_from.every(isHouse)),
      true,
    );
  return h(
    "section",
    { class: "card stack" },
    h("div", {}, h("h2", {}, capitalised(title)), h("p", { class: "facts" }, help)),
    following.length > 0 && button(say("marks.circle_all_have"), circleAll),
    tokens,
  );
}
