import { h } from "../lib/dom.js";
import { say } from "../lib/texts.js";
import { numberBox, stepButton } from "./controls.js";
import { countsMap, switchedCard } from "./switches.js";

const EGGS = {
  key: "eggs",
  picture: "egg",
  title: say("designer_eggs.eggs"),
  help: say("designer_eggs.help"),
  fresh: () => ({ lots: { 1.3: 1 }, points: [[1, 2]] }),
};

/** @param {import("./switches.js").Editor} editor */
export function eggsCard(editor) {
  const { on_lot: most, steps } = editor.limits.variants.eggs;
  return switchedCard(editor, EGGS, ({ lots, points }) => [
    countsMap(editor, lots, { noun: say("designer_eggs.eggs"), picture: "egg", most }),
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
      say(column ? "designer_eggs.step_points" : "designer_eggs.step_eggs", { row: row + 1 }),
      `eggs.points[${row + 1}][${column + 1}]`,
      points[row][column],
      (/** @type {number} */ typed) => points[row].splice(column, 1, typed),
    );
  const [eggs, worth] = points[points.length - 1].map((value) => Number(value) || 0);
  return h(
    "div",
    { class: "values", role: "group", "aria-label": say("designer_eggs.points_for_eggs") },
    h(
      "div",
      { class: "stepper" },
      h("span", {}, say("designer_eggs.points")),
      stepButton("−", say("designer_eggs.remove_last_step"), points.length <= 1, () =>
        editor.edit(() => points.pop()),
      ),
      stepButton("+", say("designer_eggs.add_step"), points.length >= most, () =>
        editor.edit(() => points.push([eggs + 2, worth + 5])),
      ),
    ),
    points.map((_, row) =>
      h(
        "div",
        { class: "boxes" },
        say("designer_eggs.from"),
        box(row, 0),
        say("designer_eggs.eggs_on"),
        box(row, 1),
        say("designer_eggs.points_too"),
      ),
    ),
  );
}
