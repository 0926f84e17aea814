import { attempt } from "../lib/dialogs.js";
import { button, fill, h, notice, sign } from "../lib/dom.js";
import { photoButtons, uploadList } from "../lib/photos.js";
import { download } from "../lib/requests.js";
import { steady } from "../lib/taps.js";
import { say } from "../lib/texts.js";
import { framed, legend, linkOf, openTournament, points, roundPoints, seatsOf } from "./frame.js";
import { saveButton } from "./print.js";
import { rulingDialog } from "./ruling.js";
import { uncountedNotice } from "./seat.js";

const MOST_LISTED = 12;

export async function standingsScreen(visit) {
  const live = await openTournament(visit);
  const link = linkOf(live.state.id);
  const sheetLink = (id) => `${link}/sheet/${id}`;
  const [table, chores, settledList] = [h("section", { class: "card stack" }), h("div", { class: "stack" }), h("div", { class: "stack" })];
  const settledTitle = h("summary");
  const settled = h("details", { class: "card" }, settledTitle, settledList);
  const camera = h("section", { class: "card stack", "aria-label": say("tournament_standings.add_sheets") },
    h("div", { class: "actions" }, photoButtons(visit.setup, live)),
    h("p", { class: "facts" }, `${say("tournament_standings.any_photos_in")} `, h("a", { href: `${link}/enter` }, say("tournament_standings.enter_one_by"))));
  const save = (file, text) => button(text, attempt(() => download(`${live.home}/${file}`)), { class: "button quiet" });
  const exports = h("div", { class: "actions" },
    saveButton(live, "standings.pdf", say("tournament_standings.print_standings")),
    h("a", { class: "button", href: `${link}/wall` }, say("tournament_standings.projector")),
    save("standings.csv", say("tournament_standings.save_as_csv")),
    save("report.json", say("tournament_standings.save_report")),
    saveButton(live, "tournament.json", say("tournament_standings.save_tournament_file"), { style: "quiet" }));
  live.watch((event) => {
    const seats = seatsOf(event);
    const done = event.uncounted.filter((sheet) => sheet.settled);
    if (chores.hasChildNodes()) steady(chores);
    fill(chores,
      event.damaged.map((id) => notice("error", h("p", {}, say("tournament_standings.sheet_damaged_on")),
        button(say("tournament_standings.remove"), attempt(() => live.change("DELETE", `/sheets/${id}`)), { "data-key": id }))),
      event.rounds.flatMap(({ hints }) => hints).map((hint) => notice("warning", h("p", {}, hint), h("a", { href: `${link}/tables` }, say("tournament_standings.change_cards_under")))),
      event.uncounted.filter((sheet) => !sheet.settled).slice(0, MOST_LISTED).map((sheet) => uncountedNotice(live, sheet, sheetLink)),
      needingAnswers(seats, sheetLink),
      missing(live, seats, link));
    settled.hidden = !done.length;
    fill(settledTitle, say("tournament_standings.more_sheets_not", { count: done.length }));
    fill(settledList, done.map((sheet) => uncountedNotice(live, sheet, sheetLink)));
    fill(table,
      h("h2", {}, event.final ? say("tournament_standings.final_standings") : say("tournament_standings.provisional_standings")),
      h("div", { class: "scrolls", tabindex: 0, role: "group", "aria-label": say("tournament_standings.standings") }, standingsTable(event, seats, sheetLink)),
      h("p", { class: "facts" }, legend(event)),
      [...event.rulings, ...event.ties].map((text) => h("p", { class: "facts" }, text)));
  });
  return framed(live, "", h("div", { class: "event" },
    h("div", { class: "stack" }, camera, uploadList(live, visit.signal, { sheetLink }), chores, settled),
    h("div", { class: "stack" }, table, exports)));
}

function needingAnswers(seats, sheetLink) {
  const open = seats.filter(({ needs }) => needs?.length);
  return open.length > 0 && h("section", { class: "card stack" },
    h("h2", {}, say("tournament_standings.sheets_need_answer", { count: open.length })),
    h("ul", { class: "event-seats" }, open.slice(0, MOST_LISTED).map(({ id, player, round, needs }) =>
      h("li", {}, h("a", { href: sheetLink(id), "data-key": `needs ${id}` }, h("span", {}, say("tournament_standings.player_round_round", { player, round })), h("span", { class: "chip doubt" }, sign("doubt"), needs.join(", ")))))),
    open.length > MOST_LISTED && h("p", { class: "facts" }, say("tournament_standings.count_more_which", { count: open.length - MOST_LISTED })));
}

function missing(live, seats, link) {
  const event = live.state;
  if (!event.missing) return notice("good", event.counted === event.seats ? say("tournament_standings.every_sheet_in") : say("tournament_standings.no_more_sheets"));
  const lines = event.rounds.map((_, index) => {
    const ofRound = seats.filter(({ round }) => round === index + 1);
    const open = ofRound.filter(({ id, ruling }) => !id && !ruling);
    const names = open.slice(0, MOST_LISTED).map((seat) => button(say("tournament_standings.player_table_table", seat), () => rulingDialog(live, seat), { class: "button quiet", "data-key": `lost ${seat.round} ${seat.player}` }));
    const more = open.length > MOST_LISTED && say("tournament_standings.count_more", { count: open.length - MOST_LISTED });
    return open.length > 0 && h("p", { class: "missing-seats" }, h("strong", {}, say("tournament_standings.round_round", { round: index + 1 })), " ", open.length === ofRound.length ? say("tournament_standings.all_them") : [names, more]);
  });
  const help = event.counted > 0 && h("p", { class: "facts" }, say("tournament_standings.tap_name_if"));
  return h("section", { class: "card stack" }, h("h2", {}, say("tournament_standings.sheets_missing", { count: event.missing })), lines, help, h("a", { href: `${link}/tables` }, say("tournament_standings.see_tables")));
}

function standingsTable(event, seats, sheetLink) {
  const sheets = new Map(seats.map(({ round, player, id }) => [`${round} ${player}`, id]));
  const cell = (standing, index) => {
    const id = sheets.get(`${index + 1} ${standing.player}`);
    const text = roundPoints(standing, index);
    return h("td", { class: standing.states[index] }, id ? h("a", { href: sheetLink(id), "data-key": id }, text) : text);
  };
  return h("table", { class: "standings", "aria-label": say("tournament_standings.standings") },
    h("thead", {}, h("tr", {},
      h("th", {}, h("span", { class: "unseen" }, say("tournament_standings.rank"))),
      h("th", {}, say("tournament_standings.player")),
      event.rounds.map((_, index) => h("th", { "aria-label": say("tournament_standings.round_round_too", { round: index + 1 }) }, say("tournament_standings.r_round", { round: index + 1 }))),
      h("th", {}, say("tournament_standings.total")))),
    h("tbody", {}, event.standings.map((standing) => h("tr", {},
      h("td", {}, h("span", { class: `place place-${event.counted && standing.rank}` }, standing.rank)),
      h("th", { scope: "row" }, standing.player),
      event.rounds.map((_, index) => cell(standing, index)),
      h("td", {}, points(standing.total, standing.provisional.length))))));
}
