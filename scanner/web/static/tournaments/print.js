import { attempt } from "../lib/dialogs.js";
import { button, choices, fill, h, labelled } from "../lib/dom.js";
import { remember, remembered } from "../lib/memory.js";
import { platform } from "../lib/platform.js";
import { download } from "../lib/requests.js";
import { framed, linkOf, menu, nameOptions, openTournament } from "./frame.js";

const ON_EVERY_PHONE = "Everyone photographs their own sheet. The projector shows the code that lets their phones in, and the standings as they come.";
const ON_ONE_PHONE = "Photograph the sheets with this phone, a whole table at a time if you like. For players to send their own, a computer must run the scorer: see Invite.";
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
    choices("Paper", "paper", [["a4", "A4"], ["letter", "Letter"]], chosen.paper),
    choices("Sheets on a page", "per_page", [["1", "One"], ["2", "Two"]], chosen.per_page),
    choices("Ink", "style", [["color", "Colour"], ["mono", "Grey"]], chosen.style));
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
      step("1. Print", `${event.seating} Each sheet has its player, round and table on it.`,
        actions(saveButton(live, "sheets.pdf", `All ${event.seats} sheets`, { style: "primary" }), saveButton(live, "seating.pdf", "Seating chart")),
        actions(event.rounds.map(({ dealt }, index) => dealt && saveButton(live, `deal-${index + 1}.pdf`, `Deal of round ${index + 1}`)))),
      step("2. Play", platform.isApp ? ON_ONE_PHONE : ON_EVERY_PHONE,
        actions(h("a", { class: "button", href: `${linkOf(event.id)}/wall` }, "Projector"), h("a", { class: "button", href: `${linkOf(event.id)}/send` }, "The players' screen"))),
      step("One player's sheets", "For someone who came late, or spoilt a sheet.",
        h("div", { class: "inline" }, labelled("Player", late), saveButton(live, "extra-sheets.pdf", "Print", { player: () => late.value }))));
  });
  return framed(live, "/print", h("div", { class: "event-print" }, prints, paper));
}
