// The organiser's word on a sheet with an error, or on one that will never come.

import { attempt, openDialog } from "../lib/dialogs.js";
import { button, fill, h, labelled, notice } from "../lib/dom.js";
import { say } from "../lib/texts.js";

/**
 * @typedef {object} Seat
 * @property {string} player
 * @property {number} round
 * @property {string} [id] of its sheet
 * @property {boolean} [can_accept]
 * @property {["accepted" | "lost", number]} [ruling] with its penalty
 * @typedef {{change: (method: string, path: string, body: object) => Promise<unknown>}} Live
 */

/** @type {(live: Live, seat: Seat) => Node | false} */
export function rulingButton(live, seat) {
  const { player, round, id, ruling } = seat;
  const text = ruling
    ? say("tournament_ruling.change_ruling")
    : id
      ? say("tournament_ruling.accept_anyway")
      : say("tournament_ruling.lost");
  return (
    Boolean(ruling || !id || seat.can_accept) &&
    button(text, () => rulingDialog(live, seat), { "data-key": `rule ${round} ${player}` })
  );
}

/** @type {(live: Live, seat: Seat) => void} */
export function rulingDialog(live, { player, round, id, ruling }) {
  for (const open of document.querySelectorAll("dialog")) open.close();
  const title = say("tournament_ruling.player_round_round", { player, round });
  const penalty = h("input", { type: "number", min: 0, max: 999, required: true, value: ruling?.[1] ?? 0 });
  const problem = h("div", { role: "alert" });
  const send = (/** @type {string | null} */ kind) =>
    attempt(() =>
      live
        .change("POST", "/tournament/rule", {
          player,
          round,
          ruling: kind,
          penalty: penalty.valueAsNumber || 0,
        })
        .then(
          () => dialog.close(),
          (error) => error.name !== "AbortError" && fill(problem, notice("error", error.message)),
        ),
    );
  const meaning = id
    ? say("tournament_ruling.sheet_counts_as")
    : say("tournament_ruling.player_scores_nothing");
  const dialog = openDialog(
    title,
    h("h2", {}, title),
    h(
      "form",
      { class: "stack", onsubmit: send(id ? "accepted" : "lost") },
      h("p", {}, meaning),
      id && labelled(say("tournament_ruling.penalty_in_points"), penalty),
      problem,
      h(
        "div",
        { class: "actions" },
        ruling && button(say("tournament_ruling.take_ruling_back"), send(null), { class: "button quiet" }),
        button(say("tournament_ruling.cancel"), () => dialog.close()),
        h(
          "button",
          { class: "button primary" },
          id ? say("tournament_ruling.accept_sheet") : say("tournament_ruling.mark_as_lost"),
        ),
      ),
    ),
  );
}
