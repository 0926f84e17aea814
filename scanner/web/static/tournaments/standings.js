import { attempt } from "../lib/dialogs.js";
import { button, countOf, fill, h, notice, sign } from "../lib/dom.js";
import { photoButtons, uploadList } from "../lib/photos.js";
import { download } from "../lib/requests.js";
import { steady } from "../lib/taps.js";
import { listing } from "../lib/words.js";
import { framed, legend, linkOf, openTournament, points, roundPoints, seatsOf } from "./frame.js";
import { saveButton } from "./print.js";
import { uncountedNotice } from "./seat.js";

const MOST_LISTED = 12;

export async function standingsScreen(visit) {
  const live = await openTournament(visit);
  const link = linkOf(live.state.id);
  const sheetLink = (id) => `${link}/sheet/${id}`;
  const [table, chores, settledList] = [h("section", { class: "card stack" }), h("div", { class: "stack" }), h("div", { class: "stack" })];
  const settledTitle = h("summary");
  const settled = h("details", { class: "card" }, settledTitle, settledList);
  const camera = h("section", { class: "card stack", "aria-label": "Add sheets" },
    h("div", { class: "actions" }, photoButtons(visit.setup, live)),
    h("p", { class: "facts" }, "Any photos, in any order: each sheet finds its seat. ", h("a", { href: `${link}/enter` }, "Enter one by hand")));
  const save = (file, text) => button(text, attempt(() => download(`${live.home}/${file}`)), { class: "button quiet" });
  const exports = h("div", { class: "actions" },
    saveButton(live, "standings.pdf", "Print the standings"),
    h("a", { class: "button", href: `${link}/wall` }, "Projector"),
    save("standings.csv", "Save as CSV"),
    save("report.json", "Save the report"),
    saveButton(live, "tournament.json", "Save the tournament file", { style: "quiet" }));
  live.watch((event) => {
    const seats = seatsOf(event);
    const done = event.uncounted.filter((sheet) => sheet.settled);
    if (chores.hasChildNodes()) steady(chores);
    fill(chores,
      event.damaged.map((id) => notice("error", h("p", {}, "A sheet is damaged on the disk. Remove it, and photograph it again."),
        button("Remove it", attempt(() => live.change("DELETE", `/sheets/${id}`)), { "data-key": id }))),
      event.rounds.flatMap(({ hints }) => hints).map((hint) => notice("warning", h("p", {}, hint), h("a", { href: `${link}/tables` }, "Change the cards under Tables"))),
      event.uncounted.filter((sheet) => !sheet.settled).slice(0, MOST_LISTED).map((sheet) => uncountedNotice(live, sheet, sheetLink)),
      needingAnswers(seats, sheetLink),
      missing(event, seats, link));
    settled.hidden = !done.length;
    fill(settledTitle, `${countOf(done.length, "more sheet")}, not counted`);
    fill(settledList, done.map((sheet) => uncountedNotice(live, sheet, sheetLink)));
    fill(table,
      h("h2", {}, event.final ? "Final standings" : "Provisional standings"),
      h("div", { class: "scrolls" }, standingsTable(event, seats, sheetLink)),
      h("p", { class: "facts" }, legend(event)),
      event.ties.map((tie) => h("p", { class: "facts" }, tie)));
  });
  return framed(live, "", h("div", { class: "event" },
    h("div", { class: "stack" }, camera, uploadList(live, visit.signal, { sheetLink }), chores, settled),
    h("div", { class: "stack" }, table, exports)));
}

function needingAnswers(seats, sheetLink) {
  const open = seats.filter(({ needs }) => needs?.length);
  return open.length > 0 && h("section", { class: "card stack" },
    h("h2", {}, `${countOf(open.length, "sheet")} ${open.length === 1 ? "needs" : "need"} an answer`),
    h("ul", { class: "event-seats" }, open.slice(0, MOST_LISTED).map(({ id, player, round, needs }) =>
      h("li", {}, h("a", { href: sheetLink(id), "data-key": `needs ${id}` }, h("span", {}, `${player}, round ${round}`), h("span", { class: "chip doubt" }, sign("doubt"), needs.join(", ")))))),
    open.length > MOST_LISTED && h("p", { class: "facts" }, `And ${open.length - MOST_LISTED} more, which follow as these are settled.`));
}

function missing(event, seats, link) {
  if (event.counted === event.seats) return notice("good", "Every sheet is in.");
  const lines = event.rounds.map((_, index) => {
    const ofRound = seats.filter(({ round }) => round === index + 1);
    const names = ofRound.filter(({ id }) => !id).map(({ player, table }) => `${player} (table ${table})`);
    const told = names.length > MOST_LISTED ? [...names.slice(0, MOST_LISTED), `${names.length - MOST_LISTED} more`] : names;
    return names.length > 0 && h("p", {}, h("strong", {}, `Round ${index + 1}: `), names.length === ofRound.length ? "all of them" : listing(told));
  });
  return h("section", { class: "card stack" }, h("h2", {}, `${countOf(event.seats - event.counted, "sheet")} missing`), lines, h("a", { href: `${link}/tables` }, "See the tables"));
}

function standingsTable(event, seats, sheetLink) {
  const sheets = new Map(seats.map(({ round, player, id }) => [`${round} ${player}`, id]));
  const cell = (standing, index) => {
    const id = sheets.get(`${index + 1} ${standing.player}`);
    const text = roundPoints(standing, index);
    return h("td", { class: standing.states[index] }, id ? h("a", { href: sheetLink(id), "data-key": id }, text) : text);
  };
  return h("table", { class: "standings", "aria-label": "Standings" },
    h("thead", {}, h("tr", {},
      h("th", {}, h("span", { class: "unseen" }, "Rank")),
      h("th", {}, "Player"),
      event.rounds.map((_, index) => h("th", { "aria-label": `Round ${index + 1}` }, `R${index + 1}`)),
      h("th", {}, "Total"))),
    h("tbody", {}, event.standings.map((standing) => h("tr", {},
      h("td", {}, h("span", { class: `place place-${event.counted && standing.rank}` }, standing.rank)),
      h("th", { scope: "row" }, standing.player),
      event.rounds.map((_, index) => cell(standing, index)),
      h("td", {}, points(standing.total, standing.provisional.length))))));
}
