import { h } from "../lib/dom.js";
import { numberBox, stepButton } from "./controls.js";
import { countsMap, switchedCard } from "./switches.js";

const EGGS = {
  key: "eggs",
  picture: "egg",
  title: "Eggs",
  help: "A 6, 9 or 16 collects one egg of its lot, and a 0, 8 or 10 up to two. Tap a lot to add an egg.",
  fresh: () => ({ lots: { 1.3: 1 }, points: [[1, 2]] }),
};

/** @param {import("./switches.js").Editor} editor */
export function eggsCard(editor) {
  const { on_lot: most, steps } = editor.limits.variants.eggs;
  return switchedCard(editor, EGGS, ({ lots, points }) => [
    countsMap(editor, lots, { noun: "Eggs", picture: "egg", most }),
    pointsTable(editor, points, steps),
  ]);
}

/**
 * @param {import("./switches.js").Editor} editor
 * @param {number[][]} points from so many eggs on, so many points
 * @param {number} most
 */
function pointsTable(editor, points, most) {
  /** @type {(row: number, column: number) => Element} */
  const box = (row, column) =>
    numberBox(
      editor,
      `Step ${row + 1}: ${column ? "points" : "eggs"}`,
      `eggs.points[${row + 1}][${column + 1}]`,
      points[row][column],
      (/** @type {number} */ typed) => points[row].splice(column, 1, typed),
    );
  const [eggs, worth] = points[points.length - 1].map((value) => Number(value) || 0);
  return h(
    "div",
    { class: "values", role: "group", "aria-label": "Points for eggs" },
    h(
      "div",
      { class: "stepper" },
      h("span", {}, "Points"),
      stepButton("−", "Remove the last step", points.length <= 1, () => editor.edit(() => points.pop())),
      stepButton("+", "Add a step", points.length >= most, () =>
        editor.edit(() => points.push([eggs + 2, worth + 5])),
      ),
    ),
    points.map((_, row) =>
      h("div", { class: "boxes" }, "From", box(row, 0), "eggs on:", box(row, 1), "points"),
    ),
  );
}
