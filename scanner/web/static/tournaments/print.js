import { attempt } from "../lib/dialogs.js";
import { button, choices, fill, h, labelled } from "../lib/dom.js";
import { remember, remembered } from "../lib/memory.js";
import { platform } from "../lib/platform.js";
import { download } from "../lib/requests.js";
import { say } from "../lib/texts.js";
import { framed, linkOf, menu, nameOptions, openTournament } from "./frame.js";

const ON_EVERY_PHONE = say("tournament_print.everyone_photographs_their");
const ON_ONE_PHONE = say("tournament_print.photograph_sheets_with");
const CHOICES = "tournament print";

/** A button that saves one of the tournament's files, on the paper that this phone last chose. */
export function saveButton(live, file, text, { style = "", player } = {}) {
  const save = () => {
    const query = new URLSearchParams({ ...remembered(CHOICES), ...(player && { player: player() }) });
    return download(`${live.home}/tournament/files/${file}?${query}`);
  };
  return button(text, attempt(save), { class: `button ${style}` });
}

export async function printScreen(visit) {
  const live = await openTournament(visit);
  const chosen = { paper: "a4", per_page: "1", style: "color", ...remembered(CHOICES) };
  const paper = h("form", { class: "card stack", onchange: () => remember(CHOICES, Object.fromEntries(new FormData(paper))) },
    choices(say("tournament_print.paper"), "paper", [["a4", "A4"], ["letter", "Letter"]], chosen.paper),
    choices(say("tournament_print.sheets_on_page"), "per_page", [["1", say("tournament_print.one")], ["2", say("tournament_print.two")]], chosen.per_page),
    choices(say("tournament_print.ink"), "style", [["color", say("tournament_print.colour")], ["mono", say("tournament_print.grey")]], chosen.style));
  const prints = h("div", { class: "stack" });
  const step = (title, text, ...controls) =>
    h("section", { class: "card stack" }, h("h2", {}, title), h("p", { class: "facts" }, text), controls);
  const actions = (...buttons) => h("div", { class: "actions" }, buttons);
  let shown;
  live.watch((event) => {
    const now = JSON.stringify([event.players, event.seating, event.seats, event.rounds.map(({ dealt }) => dealt)]);
    if (now === shown) return;
    shown = now;
    const late = menu(nameOptions(event.players), event.players.at(-1));
    fill(prints,
      step(say("tournament_print.first_print"), `${event.seating} ${say("tournament_print.each_sheet_has")}`,
        actions(saveButton(live, "sheets.pdf", say("tournament_print.all_seats_sheets", { seats: event.seats }), { style: "primary" }), saveButton(live, "seating.pdf", say("tournament_print.seating_chart"))),
        actions(event.rounds.map(({ dealt }, index) => dealt && saveButton(live, `deal-${index + 1}.pdf`, say("tournament_print.deal_round_round", { round: index + 1 }))))),
      step(say("tournament_print.then_play"), platform.isApp ? ON_ONE_PHONE : ON_EVERY_PHONE,
        actions(h("a", { class: "button", href: `${linkOf(event.id)}/wall` }, say("tournament_print.projector")), h("a", { class: "button", href: `${linkOf(event.id)}/send` }, say("tournament_print.players_screen")))),
      step(say("tournament_print.one_players_sheets"), say("tournament_print.for_someone_who"),
        h("div", { class: "inline" }, labelled(say("tournament_print.player"), late), saveButton(live, "extra-sheets.pdf", say("tournament_print.print"), { player: () => late.value }))));
  });
  return framed(live, "/print", h("div", { class: "event-print" }, prints, paper));
}
