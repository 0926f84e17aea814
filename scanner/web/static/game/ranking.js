import { attempt, toast } from "../lib/dialogs.js";
import { button, fill, h, icon, notice, signed } from "../lib/dom.js";
import { photoAdvice, photoButtons, uploadList } from "../lib/photos.js";
import { download } from "../lib/requests.js";
import { say } from "../lib/texts.js";
import { listing } from "../lib/words.js";
import { regulars } from "../regulars/picker.js";
import { ruleButton } from "../rules.js";
import { loadLayout, nameAsWritten } from "../sheet/picture.js";
import { findingLead, scoreParts, statusChips, total } from "../sheet/score.js";
import { framed, gameLink, openGame, playAgain } from "./frame.js";
import { parCard } from "./par.js";
import { shareResult } from "./share.js";

const MOST_NAMES_OFFERED = 8; // the sheet's own screen has them all

export async function rankingScreen(visit) {
  const { setup, signal } = visit;
  const live = await openGame(visit);
  const link = gameLink(live.state.id);
  const ranking = h("div", { class: "stack" });
  const advice = photoAdvice();
  const camera = h("section", { class: "card camera-card", "aria-label": say("ranking.add_sheet") },
    h("div", { class: "actions" }, photoButtons(setup, live)),
    h("div", {}, advice, h("a", { href: `${link}/enter` }, say("ranking.no_photo_will"))));
  const uploads = uploadList(live, signal, { sheetLink: (id) => `${link}/sheet/${id}` });
  const downloads = Object.entries({ "report.json": say("ranking.save_as_json"), "standings.csv": say("ranking.save_as_csv") })
    .map(([file, text]) => button(text, attempt(() => download(`${live.path}/${file}`)), { class: "button quiet" }));
  let listed = 0;
  let known = [];
  const show = (game, news) => {
    advice.hidden = game.sheets.length > 0;
    fill(ranking, damaged(live, game), game.sheets.length ? standings(setup, live, game, downloads, known, par) : waiting(game));
    // A sheet that joins shows itself. One that leaves or changes might go unnoticed.
    if (news.length && game.sheets.length <= listed) toast(news[0].text);
    listed = game.sheets.length;
  };
  const par = parCard(live, signal);
  live.watch(show);
  if (!live.state.people.length) {
    regulars(signal).then((names) => {
      known = names;
      if (names.length && live.state.sheets.some(({ named }) => !named)) show(live.state, []);
    });
  }
  return framed(setup, live, "", h("div", { class: "stack" }, camera, uploads, ranking));
}

const awaited = (game) => game.people.filter((name) => !game.sheets.some((sheet) => sheet.player === name));

function waiting(game) {
  const count = game.options.players && say("ranking.sheets", { count: game.options.players });
  const expected = game.people.length ? listing(game.people) : count;
  return h("section", { class: "empty" },
    h("div", { class: "street" }, ["tree", "house", "yellow"].map(icon)),
    h("h2", {}, expected ? say("ranking.waiting_for_expected", { expected }) : say("ranking.no_sheets_yet")),
    h("p", { class: "facts" }, say("ranking.each_sheet_appears")));
}

const damaged = (live, game) => game.damaged.map((id) =>
  notice("error", h("p", {}, say("ranking.sheet_damaged_on")),
    button(say("ranking.remove"), attempt(() => live.change("DELETE", `/sheets/${id}`)), { "data-key": id })));

const unreadNotice = (live, game) =>
  notice("warning", h("strong", {}, say("ranking.sheet_may_be")), game.unread.map((text) => h("p", {}, text)),
    button(say("ranking.no_sheet_missing"), attempt(() => live.change("DELETE", "/unread")), { "data-key": "unread" }));

function standings(setup, live, game, downloads, known, par) {
  const ranked = [...game.sheets].sort((one, other) => one.rank - other.rank);
  const reasons = [...new Set(game.sheets.map(({ provisional }) => provisional).filter(Boolean))];
  const missing = !["solo", "aaa"].includes(game.options.mode) && game.people.length > game.sheets.length && say("ranking.still_to_come", { names: awaited(game) });
  return [
    game.problem && notice("warning", game.problem),
    game.unread.length > 0 && unreadNotice(live, game),
    game.aaa?.wins && aaaRow(game),
    h("ol", { class: "ranking stack", "aria-label": say("ranking.ranking") }, ranked.map((sheet) => playerRow(live, game, sheet, known))),
    par,
    game.aaa && !game.aaa.wins && aaaRow(game),
    game.notes.length > 0 && notice("info", game.notes.join(" "), " ", h("a", { href: `${gameLink(game.id)}/settings` }, say("ranking.open_settings"))),
    (game.missing || missing) && notice("info", [game.missing, missing].filter(Boolean).join(" ")),
    game.ties.map((tie) => notice("info", tie)),
    game.findings.map((finding) => notice(finding.severity, findingLead(finding), finding.message, " ", ruleButton(setup, game.town.template, finding))),
    h("div", { class: "footer" },
      h("p", { class: "facts" },
        game.temps.map((how) => `${say("ranking.temps_how", { how })} `),
        reasons.length > 0 && `${say("ranking.provisional_for_now", { reasons })} `,
        game.audited_rounds > 0 && say("ranking.checked_against_rounds", { count: game.audited_rounds })),
      h("div", { class: "actions" }, !game.next && playAgain(live), button(say("ranking.share"), attempt(() => shareResult(setup, live))), downloads)),
  ];
}

function playerRow(live, game, sheet, known) {
  const written = h("span");
  if (sheet.photo && !sheet.named) loadLayout(live.home, sheet.id).then((layout) => fill(written, nameAsWritten(layout)), () => {});
  // Against the AAA, the only player is first of the sheets and may still have lost.
  const rank = game.aaa && game.sheets.length === 1 ? placeAgainst(game.aaa, game.aaa.wins) : sheet.rank;
  return h("li", { class: `card player rank-${rank}` },
    h("p", { class: "rank" }, h("span", { class: "unseen" }, `${say("ranking.rank")} `), rank),
    h("div", { class: "who" },
      h("div", { class: "name" }, h("a", { href: `${gameLink(game.id)}/sheet/${sheet.id}`, "data-key": sheet.id }, sheet.name), written),
      statusChips(sheet)),
    !sheet.named && nameChoices(live, game, sheet, known),
    scoreParts(game.parts, sheet),
    total(sheet));
}

/** One tap says whose an unnamed sheet is. */
function nameChoices(live, game, sheet, known) {
  const choose = (value) => attempt(() => live.change("PATCH", `/sheets/${sheet.id}`, { field: "name", value, seen: sheet.player }));
  const free = (game.people.length ? game.people : known.slice(0, MOST_NAMES_OFFERED)).filter((name) => !game.sheets.some((other) => other.named && other.player === name));
  return free.length > 0 && free.length <= MOST_NAMES_OFFERED && h("div", { class: "whose", role: "group", "aria-label": say("ranking.whose_name", { name: sheet.name }) },
    h("span", { class: "facts" }, say("ranking.whose")), free.map((name) => button(name, choose(name), { "data-key": `${sheet.id} ${name}` })));
}

const placeAgainst = (aaa, lost) => (!aaa.complete ? "?" : lost ? 2 : 1);

function aaaRow(game) {
  const { wins, total: points, text, complete } = game.aaa;
  const rank = placeAgainst(game.aaa, wins === false);
  const unsure = complete && game.sheets.some(({ provisional }) => provisional);
  return h("section", { class: `card player rank-${rank}`, "aria-label": say("ranking.aaa") },
    h("p", { class: "rank" }, rank),
    h("div", { class: "who" }, h("div", { class: "name" }, h("a", { href: `${gameLink(game.id)}/settings`, "data-key": "aaa" }, say("ranking.aaa")))),
    h("p", { class: "verdict" }, text, unsure && ` ${say("ranking.provisional_as_sheets")}`),
    h("p", { class: "total" }, h("strong", {}, signed(points)), h("small", {}, complete ? say("ranking.points") : say("ranking.so_far"))));
}
