import { backupCard } from "./backup.js";
import { attempt, confirmed, toast } from "./lib/dialogs.js";
import { button, fill, h, heading, icon } from "./lib/dom.js";
import { keepAsking } from "./lib/live.js";
import { allParcels, discard } from "./lib/outbox.js";
import { photosElsewhere } from "./lib/photos.js";
import { platform } from "./lib/platform.js";
import { change, peek } from "./lib/requests.js";
import { steady } from "./lib/taps.js";
import { say } from "./lib/texts.js";
import { dateOf } from "./lib/words.js";

const REFRESH_MS = 2000;
const SHOWN_AT_FIRST = 4;
const SHOWN_MORE = 30;
const STREET = ["tree", "house", "bis", "pool", "house", "park", "surveyor", "yellow", "black"];
const STARTS = [
  ["#/new", "house", say("home.score_game"), say("home.photograph_sheets_watch")],
  ["#/deal", "cards", say("home.deal_game"), say("home.no_deck_needed")],
];
const MORE = [
  ["#/players", "star", say("home.players"), say("home.everyones_games_wins")],
  ["#/rules", "plan", say("home.learn_game"), say("home.rules_on_one")],
  ["#/print", "pencil", say("home.print"), say("home.score_sheets_cards")],
  ["#/tournaments/new", "flag", say("home.run_tournament"), say("home.from_list_names")],
  ["#/towns", "tree", say("home.design_town"), say("home.your_own_streets")],
];

export function homeScreen({ setup, signal }) {
  const hero = h("section", { class: "hero" },
    heading(say("home.pens_down_who")),
    h("p", {}, say("home.photo_each_sheet")),
    h("div", { class: "street" }, STREET.map(icon)));
  return [hero, h("div", { class: "home" }, doors("start", say("home.start"), STARTS), platform.homeNotices(signal), photosElsewhere(signal), gameList(setup, signal), doors("more", say("home.more"), MORE), setup.host && backupCard())];
}

export async function deleteGame(game) {
  if (!(await confirmed(say("home.delete_title", { title: game.title }), platform.isApp ? say("home.its_sheets_pictures") : say("home.its_sheets_pictures_history"), say("home.delete")))) return false;
  await change("DELETE", `/api/games/${game.id}`);
  allParcels().filter(({ home }) => home === `/api/games/${game.id}`).forEach(discard);
  toast(say("home.deleted_title", { title: game.title }));
  return true;
}

const doors = (style, label, list) =>
  h("nav", { class: `doors ${style}`, "aria-label": label }, list.map(([href, picture, title, text]) =>
    h("a", { class: "card door", href }, icon(picture), h("span", {}, h("strong", {}, title), h("small", {}, text)))));

/** It fills in when it can, so that the rest of the screen never waits for it. */
function gameList(setup, signal) {
  const list = h("section", { class: "games stack" });
  let games = [];
  let shown;
  let most = SHOWN_AT_FIRST;
  const showMore = attempt(() => {
    most += SHOWN_MORE;
    return refresh();
  });
  const show = () => fill(list, games.length > 0 && [
    h("h2", {}, say("home.games")),
    h("ul", {}, games.slice(0, most).map((game) => gameRow(setup, game, refresh))),
    games.length > most && button(say("home.show_more"), showMore),
  ]);
  const refresh = async () => {
    const fresh = await peek(`/api/games?most=${most + 1}`, signal);
    if (shown === (shown = JSON.stringify([most, fresh]))) return;
    if (games.length) steady(list);
    games = fresh;
    show();
  };
  refresh().catch(() => {});
  keepAsking(signal, REFRESH_MS, refresh);
  return list;
}

function gameRow(setup, game, refresh) {
  const facts = game.damaged ? [] : [dateOf(game), game.kind === "game" ? setup.modes[game.mode] : say("home.tournament")];
  const label = [h("strong", {}, game.title), h("small", {}, [...facts, game.summary].join(" · "))];
  const href = game.kind === "game" ? `#/game/${game.id}${game.dealing ? "/dealer" : ""}` : `#/tournaments/${game.id}`;
  const remove = attempt(async () => (await deleteGame(game)) && refresh());
  return h("li", { class: "card" },
    game.damaged ? h("div", { class: "error" }, label) : h("a", { href, "data-key": game.id }, label),
    setup.host && button(say("home.delete"), remove, { class: "button quiet", "aria-label": say("home.delete_title_too", { title: game.title }), "data-key": `delete ${game.id}` }));
}
