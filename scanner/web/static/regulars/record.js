// One player's record, for each town and mode that they have played.

import { attempt, toast } from "../lib/dialogs.js";
import { button, h, heading, labelled, signed } from "../lib/dom.js";
import { change } from "../lib/requests.js";
import { reopenScreen } from "../lib/router.js";
import { say } from "../lib/texts.js";
import { dayOf } from "../lib/words.js";
import { decimal, partsChart, scoreChart } from "./charts.js";
import { recordLink, whileCounting } from "./list.js";
import { regulars } from "./picker.js";

/**
 * @typedef {import("./charts.js").Score & {game: string, kind: string, title: string, sheet: string, rank: number | null, players: number}} Play
 * @typedef {import("./list.js").Tally & {town: string, mode: string, best: any, mean: number, provisional: number, parts: Record<string, number>, plays: Play[]}} Series
 * @typedef {import("./list.js").Player & {series: Series[]}} PlayerRecord
 */

const GAMES_LISTED = 10;

/** @param {{setup: any, params: Record<string, string>, signal: AbortSignal}} visit */
export async function recordScreen({ setup, params, signal }) {
  const title = heading("");
  /** @type {Node | undefined} */
  let naming;
  const cards = await whileCounting(
    `/api/players/record?player=${params.id}`,
    signal,
    (/** @type {PlayerRecord} */ record) => {
      title.textContent = record.name;
      naming ??= namingCard(record);
      return record.series.map((series) => seriesCard(series, setup.modes[series.mode]));
    },
  );
  const head = h(
    "div",
    { class: "sheet-head" },
    h("a", { href: "#/players" }, `‹ ${say("players_record.players")}`),
    title,
  );
  return h("div", { class: "stack record" }, head, cards, naming);
}

/** @type {(series: Series, mode: string) => Node} */
function seriesCard({ town, games, contests, wins, wins_open, best, mean, provisional, parts, plays }, mode) {
  /** @type {(label: string, figure: string | number, isOpen?: boolean) => Node} */
  const tile = (label, figure, isOpen) =>
    h("div", {}, h("dt", {}, label), h("dd", {}, figure, isOpen && "*"));
  return h(
    "section",
    { class: "card series" },
    h("h2", {}, `${town} · ${mode}`),
    h(
      "dl",
      { class: "tiles" },
      tile(say("players_record.games"), games),
      contests > 0 && tile(say("players_record.wins"), wins, wins_open),
      tile(say("players_record.best"), signed(best.score.total), best.provisional),
      tile(say("players_record.mean"), decimal(mean), provisional > 0),
    ),
    plays.length > 1 &&
      h("div", {}, h("h3", {}, say("players_record.scores_over_time")), scoreChart(plays, mean)),
    h("div", {}, h("h3", {}, say("players_record.where_points_come")), partsChart(parts)),
    h(
      "details",
      {},
      h("summary", {}, say("players_record.latest_games")),
      h("ul", { class: "plays" }, plays.slice(-GAMES_LISTED).reverse().map(playRow)),
    ),
    (provisional > 0 || wins_open) &&
      h("p", { class: "facts" }, say("players_record.with_provisional_scores")),
  );
}

/** @param {Play} play */
function playRow({ game, kind, title, sheet, played, rank, players, total, provisional }) {
  const href = `#/${kind === "game" ? "game" : "tournaments"}/${game}/sheet/${sheet}`;
  const facts = [
    dayOf({ created: played }),
    rank && say("players_record.rank_rank_players", { rank, players }),
  ];
  const label = h("span", {}, title, h("small", {}, facts.filter(Boolean).join(" · ")));
  return h("li", {}, h("a", { href }, label, h("b", {}, signed(total), provisional && "*")));
}

/** @param {PlayerRecord} record */
function namingCard({ id, name, spellings }) {
  const input = h("input", { value: name, required: true, autocomplete: "off", list: "regulars" });
  const suggestions = h("datalist", { id: "regulars" });
  regulars().then((names) => suggestions.append(...names.map((value) => h("option", { value }))));
  /** @type {(action: string, spelling: string) => Promise<void>} */
  const send = async (action, spelling) => {
    const changed = await change("POST", `/api/players/${action}`, { player: id, name: spelling });
    toast(say("players_record.saved_games_keep"));
    if (changed.id === id) reopenScreen();
    else location.replace(recordLink(changed.id));
  };
  const part = (/** @type {string} */ spelling) =>
    button(
      say("players_record.spelling_someone_else", { spelling }),
      attempt(() => send("part", spelling)),
      { class: "button quiet" },
    );
  return h(
    "form",
    { class: "card stack", onsubmit: attempt(() => send("rename", input.value)) },
    h("h2", {}, say("players_record.rename_or_merge")),
    labelled(say("players_record.name"), input, say("players_record.type_another_players")),
    suggestions,
    h(
      "div",
      { class: "actions" },
      h("button", { class: "button" }, say("players_record.save_name")),
      spellings.map(part),
    ),
  );
}
