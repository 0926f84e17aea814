import { attempt, toast } from "../lib/dialogs.js";
import { button, capitalised, countOf, fill, h, icon, notice, signed } from "../lib/dom.js";
import { photoAdvice, photoButtons, uploadList } from "../lib/photos.js";
import { download } from "../lib/requests.js";
import { listing } from "../lib/words.js";
import { loadLayout, nameAsWritten } from "../sheet/picture.js";
import { scoreParts, statusChips, total } from "../sheet/score.js";
import { framed, gameLink, openGame, playAgain } from "./frame.js";

const MOST_NAMES_OFFERED = 8; // the sheet's own screen has them all

export async function rankingScreen(visit) {
  const { setup, signal } = visit;
  const live = await openGame(visit);
  const link = gameLink(live.state.id);
  const ranking = h("div", { class: "stack" });
  const advice = photoAdvice();
  const camera = h("section", { class: "card camera-card", "aria-label": "Add a sheet" },
    h("div", { class: "actions" }, photoButtons(setup, live)),
    h("div", {}, advice, h("a", { href: `${link}/enter` }, "No photo will do? Enter it by hand")));
  const uploads = uploadList(live, signal, { sheetLink: (id) => `${link}/sheet/${id}` });
  const downloads = Object.entries({ "report.json": "Save as JSON", "standings.csv": "Save as CSV" })
    .map(([file, text]) => button(text, attempt(() => download(`${live.path}/${file}`)), { class: "button quiet" }));
  let listed = 0;
  live.watch((game, news) => {
    advice.hidden = game.sheets.length > 0;
    fill(ranking, damaged(live, game), game.sheets.length ? standings(live, game, downloads) : waiting(game));
    // A sheet that joins shows itself. One that leaves or changes might go unnoticed.
    if (news.length && game.sheets.length <= listed) toast(news[0].text);
    listed = game.sheets.length;
  });
  return framed(setup, live, "", h("div", { class: "stack" }, camera, uploads, ranking));
}

const awaited = (game) => game.people.filter((name) => !game.sheets.some((sheet) => sheet.player === name));

function waiting(game) {
  const count = game.options.players && countOf(game.options.players, "sheet");
  const expected = game.people.length ? listing(game.people) : count;
  return h("section", { class: "empty" },
    h("div", { class: "street" }, ["tree", "house", "yellow"].map(icon)),
    h("h2", {}, expected ? `Waiting for ${expected}.` : "No sheets yet."),
    h("p", { class: "facts" }, "Each sheet appears here as soon as it is read."));
}

const damaged = (live, game) => game.damaged.map((id) =>
  notice("error", h("p", {}, "A sheet is damaged on the disk, and is left out. Remove it, and photograph it again."),
    button("Remove it", attempt(() => live.change("DELETE", `/sheets/${id}`)), { "data-key": id })));

const unreadNotice = (live, game) =>
  notice("warning", h("strong", {}, "A sheet may be missing, so the scores are provisional."), game.unread.map((text) => h("p", {}, text)),
    button("No sheet is missing", attempt(() => live.change("DELETE", "/unread")), { "data-key": "unread" }));

function standings(live, game, downloads) {
  const ranked = [...game.sheets].sort((one, other) => one.rank - other.rank);
  const reasons = [...new Set(game.sheets.map(({ provisional }) => provisional).filter(Boolean))];
  const missing = !["solo", "aaa"].includes(game.options.mode) && game.people.length > game.sheets.length && `Still to come: ${listing(awaited(game))}.`;
  return [
    game.problem && notice("warning", game.problem),
    game.unread.length > 0 && unreadNotice(live, game),
    game.aaa?.wins && aaaRow(game),
    h("ol", { class: "ranking stack", "aria-label": "Ranking" }, ranked.map((sheet) => playerRow(live, game, sheet))),
    game.aaa && !game.aaa.wins && aaaRow(game),
    game.notes.length > 0 && notice("info", game.notes.join(" "), " ", h("a", { href: `${gameLink(game.id)}/settings` }, "Open the settings")),
    (game.missing || missing) && notice("info", [game.missing, missing].filter(Boolean).join(" ")),
    game.ties.map((tie) => notice("info", tie)),
    game.findings.map(({ severity, undecided, message }) => notice(severity, h("strong", {}, undecided ? "Undecided. " : `${capitalised(severity)}. `), message)),
    h("div", { class: "footer" },
      h("p", { class: "facts" },
        game.temps.map((how) => `Temps: ${how}. `),
        reasons.length > 0 && `Provisional for now: ${reasons.join("; ")}. `,
        game.audited_rounds > 0 && `Checked against the ${countOf(game.audited_rounds, "round")} dealt.`),
      h("div", { class: "actions" }, !game.next && playAgain(live), downloads)),
  ];
}

function playerRow(live, game, sheet) {
  const written = h("span");
  if (sheet.photo && !sheet.named) loadLayout(live.home, sheet.id).then((layout) => fill(written, nameAsWritten(layout)), () => {});
  // Against the AAA, the only player is first of the sheets and may still have lost.
  const rank = game.aaa && game.sheets.length === 1 ? placeAgainst(game.aaa, game.aaa.wins) : sheet.rank;
  return h("li", { class: `card player rank-${rank}` },
    h("p", { class: "rank" }, h("span", { class: "unseen" }, "Rank "), rank),
    h("div", { class: "who" },
      h("div", { class: "name" }, h("a", { href: `${gameLink(game.id)}/sheet/${sheet.id}`, "data-key": sheet.id }, sheet.name), written),
      statusChips(sheet)),
    !sheet.named && nameChoices(live, game, sheet),
    scoreParts(game.parts, sheet),
    total(sheet));
}

/** One tap says whose an unnamed sheet is. */
function nameChoices(live, game, sheet) {
  const choose = (value) => attempt(() => live.change("PATCH", `/sheets/${sheet.id}`, { field: "name", value, seen: sheet.player }));
  const free = game.people.filter((name) => !game.sheets.some((other) => other.named && other.player === name));
  return free.length > 0 && free.length <= MOST_NAMES_OFFERED && h("div", { class: "whose", role: "group", "aria-label": `Whose is ${sheet.name}?` },
    h("span", { class: "facts" }, "Whose is it?"), free.map((name) => button(name, choose(name), { "data-key": `${sheet.id} ${name}` })));
}

const placeAgainst = (aaa, lost) => (!aaa.complete ? "?" : lost ? 2 : 1);

function aaaRow(game) {
  const { wins, total: points, text, complete } = game.aaa;
  const rank = placeAgainst(game.aaa, wins === false);
  const unsure = complete && game.sheets.some(({ provisional }) => provisional);
  return h("section", { class: `card player rank-${rank}`, "aria-label": "The AAA" },
    h("p", { class: "rank" }, rank),
    h("div", { class: "who" }, h("div", { class: "name" }, h("a", { href: `${gameLink(game.id)}/settings`, "data-key": "aaa" }, "The AAA"))),
    h("p", { class: "verdict" }, text, unsure && " This is provisional, as the sheet's score is."),
    h("p", { class: "total" }, h("strong", {}, signed(points)), h("small", {}, complete ? "points" : "so far")));
}
