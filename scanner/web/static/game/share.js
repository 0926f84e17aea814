// Passing a result on: as a picture, or to BG Stats. Nothing is sent by itself.

import { attempt, openDialog } from "../lib/dialogs.js";
import { button, h, notice } from "../lib/dom.js";
import { get, saveFile } from "../lib/requests.js";
import { say } from "../lib/texts.js";
import { rankingPicture } from "./ranking-picture.js";

const BG_STATS = "bgstats://app.bgstatsapp.com/createPlay.html";
const WELCOME_TO_AT_BGG = 233867;

/** @typedef {import("./ranking-picture.js").Row} Row */

/** @type {(setup: any, live: any) => Promise<void>} */
export async function shareResult(setup, live) {
  const game = live.state;
  const rows = rowsOf(game);
  const [picture, ids] = await Promise.all([
    rankingPicture(game, setup.modes[game.options.mode], rows),
    get(`${live.home}/players`),
  ]);
  const file = new File([picture], `${game.title}.png`, { type: picture.type });
  const address = URL.createObjectURL(file);
  const send = attempt(() => navigator.share({ files: [file], title: game.title }));
  const dialog = openDialog(
    say("share.share_result"),
    h("h2", {}, say("share.share_result")),
    h("img", { class: "shared", src: address, alt: say("share.picture_ranking") }),
    rows.some(({ provisional }) => provisional) && notice("warning", say("share.some_scores_provisional")),
    h(
      "div",
      { class: "actions" },
      navigator.canShare?.({ files: [file] }) &&
        button(say("share.send_picture"), send, { class: "button primary" }),
      button(say("share.save_picture"), () => saveFile(file, file.name)),
      h("a", { class: "button", href: bgStatsLink(game, rows, ids) }, say("share.log_in_bg")),
      button(say("share.close"), () => dialog.close(), { class: "button quiet" }),
    ),
  );
  dialog.addEventListener("close", () => URL.revokeObjectURL(address));
}

/** @type {(game: any) => Row[]} the best first, with the AAA once its score is known */
function rowsOf({ sheets, aaa }) {
  /** @type {Row[]} */
  const rows = sheets.map((/** @type {any} */ { id, name, rank, score, provisional }) => ({
    id,
    name,
    rank: rank + Boolean(rank === 1 ? aaa?.wins : aaa?.complete && aaa.total > score.total),
    total: score.total,
    score,
    provisional: Boolean(provisional),
  }));
  if (aaa?.complete) {
    const rank = 1 + (aaa.wins === null ? 0 : rows.filter(({ total }) => total > aaa.total).length);
    rows.push({ id: "aaa", name: say("share.aaa"), rank, total: aaa.total, provisional: false });
  }
  return rows.sort((one, other) => one.rank - other.rank);
}

/** @type {(game: any, rows: Row[], ids: Record<string, string>) => string} */
function bgStatsLink(game, rows, ids) {
  const started = new Date(game.created);
  const local = new Date(started.getTime() - started.getTimezoneOffset() * 60000);
  const play = {
    sourceName: "Welcome To… companion",
    sourcePlayId: game.id,
    playDate: local.toISOString().slice(0, 19).replace("T", " "),
    board: game.town.title,
    game: { name: "Welcome To...", sourceGameId: "welcome-to", bggId: WELCOME_TO_AT_BGG },
    players: rows.map(({ id, name, rank, total }) => ({
      name,
      sourcePlayerId: ids[id] ?? id,
      score: total,
      rank,
      winner: rank === 1 && rows.length > 1,
    })),
  };
  return `${BG_STATS}?data=${encodeURIComponent(JSON.stringify(play))}`;
}
