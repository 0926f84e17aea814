// Everyone who has played here.

import { attempt } from "../lib/dialogs.js";
import { button, fill, h, heading, icon, notice } from "../lib/dom.js";
import { download, get } from "../lib/requests.js";
import { say } from "../lib/texts.js";
import { dayOf } from "../lib/words.js";

/**
 * @typedef {{games: number, contests: number, wins: number, wins_open: boolean}} Tally
 * @typedef {Tally & {id: string, name: string, spellings: string[], last: string}} Player
 */

const EXPORT_TIMEOUT_MS = 10 * 60 * 1000; // older games may have to be scored first

export const recordLink = (/** @type {string} */ id) => `#/players/${encodeURIComponent(id)}`;

/**
 * Shows an answer, and then each later one while games are still being counted.
 * @type {(path: string, signal: AbortSignal, content: (answer: any) => unknown) => Promise<Node>}
 */
export async function whileCounting(path, signal, content) {
  const region = h("div", { class: "stack" });
  const show = async () => {
    const answer = await get(path, { signal });
    const counting = say("players_list.counting_older_games", answer);
    fill(region, answer.uncounted > 0 && notice("info", counting), content(answer));
    if (answer.uncounted) show().catch(() => {});
  };
  await show();
  return region;
}

/** @param {{signal: AbortSignal}} visit */
export async function playersScreen({ signal }) {
  const save = attempt(() => download("/api/players/plays.csv", undefined, { timeout: EXPORT_TIMEOUT_MS }));
  const list = (/** @type {{players: Player[]}} */ { players }) =>
    players.length
      ? [
          h("ul", { class: "stack" }, players.map(row)),
          h("div", { class: "actions" }, button(say("players_list.save_all_plays"), save)),
        ]
      : h(
          "section",
          { class: "empty" },
          h("div", { class: "street" }, ["tree", "house", "star"].map(icon)),
          h("h2", {}, say("players_list.nobody_has_played")),
          h("p", { class: "facts" }, say("players_list.give_sheets_game")),
        );
  return h(
    "div",
    { class: "narrow stack" },
    heading(say("players_list.players")),
    await whileCounting("/api/players", signal, list),
  );
}

/** @param {Player} player */
function row({ id, name, games, contests, wins, last }) {
  const facts = [
    say("players_list.games", { games }),
    contests > 0 && say("players_list.wins", { wins }),
    say("players_list.last_on_day", { day: dayOf({ created: last }) }),
  ];
  return h(
    "li",
    {},
    h(
      "a",
      { class: "card door", href: recordLink(id), "data-key": id },
      h("span", { class: "initial", "aria-hidden": "true" }, [...name][0]),
      h("span", {}, h("strong", {}, name), h("small", {}, facts.filter(Boolean).join(" · "))),
    ),
  );
}
