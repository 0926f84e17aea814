import { request } from "./api.js";
import { attempt, confirmed } from "./dialogs.js";
import { button, countOf, fill, h, heading, icon } from "./dom.js";
import { dateOf, MODES } from "./words.js";

const REFRESH_MS = 3000;
const STREET = ["tree", "house", "bis", "pool", "house", "park", "surveyor", "yellow", "black"];
const DOORS = [
  ["#/new", "house", "Score a game", "Photograph the sheets, and watch the ranking fill in."],
  ["#/deal", "plan", "Deal a game", "This screen replaces the deck, and checks the sheets against it."],
  ["#/print", "surveyor", "Print", "Score sheets and cards, for our towns or your own."],
];

export async function homeScreen() {
  const list = h("section", { class: "games" });
  let shown;
  const refresh = async () => {
    const games = await request("GET", "/api/games");
    if (JSON.stringify(games) === shown) return;
    shown = JSON.stringify(games);
    fill(list, games.length > 0 && [h("h2", {}, "Games"), h("ul", {}, games.map((game) => gameRow(game, refresh)))]);
  };
  await refresh();
  // A game that someone starts on another phone should turn up here.
  const timer = setInterval(() => (list.isConnected ? refresh().catch(() => {}) : clearInterval(timer)), REFRESH_MS);
  const hero = h("section", { class: "hero" },
    heading("Pens down. Who won?"),
    h("p", {}, "A photo of each sheet is all it takes."),
    h("div", { class: "street" }, STREET.map(icon)));
  const doors = DOORS.map(([href, picture, title, text]) =>
    h("a", { class: "card door", href }, icon(picture), h("span", {}, h("strong", {}, title), h("small", {}, text))));
  return { content: [hero, h("div", { class: "home" }, list, h("nav", { class: "doors", "aria-label": "Start" }, doors))] };
}

export async function deleteGame(game, beforehand = () => {}) {
  if (!(await confirmed(`Delete “${game.title}”?`, "Its sheets and pictures go too, on every phone.", "Delete"))) return false;
  beforehand();
  await request("DELETE", `/api/games/${game.id}`);
  return true;
}

function gameRow(game, refresh) {
  const facts = [dateOf(game), MODES[game.mode], game.players.join(", ") || countOf(game.sheets, "sheet")];
  const remove = attempt(async () => (await deleteGame(game)) && refresh());
  return h("li", { class: "card" },
    h("a", { href: `#/game/${game.id}`, "data-key": game.id }, h("strong", {}, game.title), h("small", {}, facts.join(" · "))),
    button("Delete", remove, { class: "button quiet", "aria-label": `Delete ${game.title}`, "data-key": `delete ${game.id}` }));
}
