import { h, useStyles } from "../lib/dom.js";
import { historyList } from "../lib/history.js";
import { say } from "../lib/texts.js";
import { entryScreen } from "../sheet/entry.js";
import { sheetScreen } from "../sheet/review.js";
import { framed, linkOf, openTournament } from "./frame.js";
import { newScreen } from "./new.js";
import { playerScreen } from "./player.js";
import { printScreen } from "./print.js";
import { seatCard } from "./seat.js";
import { standingsScreen } from "./standings.js";
import { tablesScreen } from "./tables.js";
import { wallScreen } from "./wall.js";

useStyles(new URL("style.css", import.meta.url));

/** A sheet's screen leads back to the tab that it was opened from. */
const ofSheets = (screen, tab, text, sentence) => ({ setup, params, signal }) =>
  screen({
    setup,
    signal,
    gameId: params.id,
    sheetId: params.sheet,
    back: { href: linkOf(params.id) + tab, text, sentence },
    sheetLink: (sheet) => `${linkOf(params.id)}${tab}/sheet/${sheet}`,
    extra: seatCard,
  });

async function historyScreen(visit) {
  const live = await openTournament(visit);
  return framed(live, "/history", h("div", { class: "narrow" }, historyList(live)));
}

export const ROUTES = {
  "tournaments/new": newScreen,
  "tournaments/:id": standingsScreen,
  "tournaments/:id/tables": tablesScreen,
  "tournaments/:id/print": printScreen,
  "tournaments/:id/history": historyScreen,
  "tournaments/:id/send": playerScreen,
  "tournaments/:id/wall": wallScreen,
  "tournaments/:id/enter": ofSheets(entryScreen, "", say("tournament_index.standings"), say("tournament_index.back_to_standings")),
  "tournaments/:id/sheet/:sheet": ofSheets(sheetScreen, "", say("tournament_index.standings"), say("tournament_index.back_to_standings")),
  "tournaments/:id/tables/sheet/:sheet": ofSheets(sheetScreen, "/tables", say("tournament_index.tables"), say("tournament_index.back_to_tables")),
  "tournaments/:id/send/sheet/:sheet": ofSheets(sheetScreen, "/send", say("tournament_index.tournament"), say("tournament_index.back_to_tournament")),
};
