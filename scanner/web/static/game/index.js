import { h } from "../lib/dom.js";
import { historyList } from "../lib/history.js";
import { say } from "../lib/texts.js";
import { entryScreen } from "../sheet/entry.js";
import { sheetScreen } from "../sheet/review.js";
import { dealerScreen } from "./dealer.js";
import { framed, gameLink, openGame } from "./frame.js";
import { rankingScreen } from "./ranking.js";
import { newGameScreen, settingsScreen } from "./settings.js";
import { sharedDealScreen } from "./shared-deal.js";

const ofSheets = (screen) => ({ setup, params, signal }) =>
  screen({
    setup,
    signal,
    gameId: params.id,
    sheetId: params.sheet,
    back: { href: gameLink(params.id), text: say("game.ranking"), sentence: say("game.back_to_ranking") },
    sheetLink: (sheet) => `${gameLink(params.id)}/sheet/${sheet}`,
  });

async function historyScreen(visit) {
  const live = await openGame(visit);
  return framed(visit.setup, live, "/history", h("div", { class: "narrow" }, historyList(live)));
}

export const ROUTES = {
  new: (visit) => newGameScreen(visit, false),
  "new/town/:town": (visit) => newGameScreen(visit, false),
  deal: (visit) => newGameScreen(visit, true),
  "deal/town/:town": (visit) => newGameScreen(visit, true),
  "cards/:token": sharedDealScreen,
  "game/:id": rankingScreen,
  "game/:id/dealer": dealerScreen,
  "game/:id/history": historyScreen,
  "game/:id/settings": settingsScreen,
  "game/:id/enter": ofSheets(entryScreen),
  "game/:id/sheet/:sheet": ofSheets(sheetScreen),
};
