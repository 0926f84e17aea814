import { backupCard } from "./backup.js";
import { attempt, confirmed, toast } from "./lib/dialogs.js";
import { button, fill, h, heading, icon } from "./lib/dom.js";
import { keepAsking } from "./lib/live.js";
import { photosElsewhere } from "./lib/photos.js";
import { platform } from "./lib/platform.js";
import { change, peek } from "./lib/requests.js";
import { steady } from "./lib/taps.js";
import { dateOf } from "./lib/words.js";

const REFRESH_MS = 2000;
const SHOWN_AT_FIRST = 4;
const STREET = ["tree", "house", "bis", "pool", "house", "park", "surveyor", "yellow", "black"];
const STARTS = [
  ["#/new", "house", "Score a game", "Photograph the sheets, and watch the ranking fill in."],
  ["#/deal", "cards", "Deal a game", "No deck needed: the screen deals, in every mode."],
];
const MORE = [
  ["#/print", "pencil", "Print", "Score sheets and cards, for our towns or your own."],
  ["#/tournaments/new", "flag", "Run a tournament", "From a list of names to live standings."],
  ["#/towns", "tree", "Design a town", "Your own streets, tracks and plans, playtested by bots."],
];

export function homeScreen({ setup, signal }) {
  const hero = h("section", { class: "hero" },
    heading("Pens down. Who won?"),
    h("p", {}, "A photo of each sheet is all it takes."),
    h("div", { class: "street" }, STREET.map(icon)));
  return [hero, h("div", { class: "home" }, doors("Start", STARTS), platform.homeNotices(signal), photosElsewhere(signal), gameList(setup, signal), doors("More", MORE), setup.host && backupCard())];
}

export async function deleteGame(game) {
  if (!(await confirmed(`Delete “${game.title}”?`, `Its sheets, pictures and history go too${platform.isApp ? "" : ", on every phone"}. This cannot be undone.`, "Delete"))) return false;
  await change("DELETE", `/api/games/${game.id}`);
  toast(`Deleted ${game.title}.`);
  return true;
}

const doors = (label, list) =>
  h("nav", { class: `doors ${label.toLowerCase()}`, "aria-label": label }, list.map(([href, picture, title, text]) =>
    h("a", { class: "card door", href }, icon(picture), h("span", {}, h("strong", {}, title), h("small", {}, text)))));

/** It fills in when it can, so that the rest of the screen never waits for it. */
function gameList(setup, signal) {
  const list = h("section", { class: "games stack" });
  let games = [];
  let most = SHOWN_AT_FIRST;
  const showAll = () => {
    most = Infinity;
    show();
  };
  const show = () => fill(list, games.length > 0 && [
    h("h2", {}, "Games"),
    h("ul", {}, games.slice(0, most).map((game) => gameRow(setup, game, refresh))),
    games.length > most && button(`Show all ${games.length}`, showAll),
  ]);
  const refresh = async () => {
    const fresh = await peek("/api/games", signal);
    if (JSON.stringify(fresh) === JSON.stringify(games)) return;
    if (games.length) steady(list);
    games = fresh;
    show();
  };
  refresh().catch(() => {});
  keepAsking(signal, REFRESH_MS, refresh);
  return list;
}

function gameRow(setup, game, refresh) {
  const facts = game.damaged ? [] : [dateOf(game), game.kind === "game" ? setup.modes[game.mode] : "Tournament"];
  const label = [h("strong", {}, game.title), h("small", {}, [...facts, game.summary].join(" · "))];
  const href = game.kind === "game" ? `#/game/${game.id}${game.dealing ? "/dealer" : ""}` : `#/tournaments/${game.id}`;
  const remove = attempt(async () => (await deleteGame(game)) && refresh());
  return h("li", { class: "card" },
    game.damaged ? h("div", { class: "error" }, label) : h("a", { href, "data-key": game.id }, label),
    setup.host && button("Delete", remove, { class: "button quiet", "aria-label": `Delete ${game.title}`, "data-key": `delete ${game.id}` }));
}
