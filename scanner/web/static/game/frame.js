import { attempt } from "../lib/dialogs.js";
import { button, fill, h, heading, notice } from "../lib/dom.js";
import { Live } from "../lib/live.js";
import { remember, remembered } from "../lib/memory.js";
import { say } from "../lib/texts.js";
import { dayOf } from "../lib/words.js";

const TABS = { "": say("game.ranking"), "/dealer": say("game.dealer"), "/history": say("game.history"), "/settings": say("game.settings") };

export const gameLink = (id) => `#/game/${id}`;

export const openGame = ({ params, signal }) => Live.open(`/api/games/${params.id}`, signal);

/** The { seat, name } whose hand this phone shows, or "all". An earlier release kept only the seat. */
export const mySeat = (game) => remembered(`seat in ${game.id}`);
export const takeSeat = (game, seat) => remember(`seat in ${game.id}`, seat);

/** A screen of a game, under its title and tabs. */
export function framed(setup, live, tab, content) {
  const title = heading("");
  const facts = h("p", { class: "facts" });
  const next = h("div", { class: "following" });
  const tabs = Object.entries(TABS).map(([path, text]) =>
    h("a", { href: gameLink(live.state.id) + path, "aria-current": path === tab && "page" }, text));
  live.watch((game) => {
    const plans = game.options.plans.length > 0 && say("game.plans_plans", game.options);
    fill(title, game.title);
    fill(facts, [!game.title.startsWith(game.town.title) && game.town.title, setup.modes[game.options.mode], plans || dayOf(game)].filter(Boolean).join(" · "));
    fill(next, game.next && notice("good", h("div", { class: "bar" }, h("strong", {}, say("game.next_game_has")), playAgain(live))));
  });
  return [h("div", { class: "game-head" }, h("div", {}, title, facts), h("nav", { class: "tabs", "aria-label": say("game.game") }, tabs)), next, content];
}

/** Whoever taps first starts the next game, and the others join it. */
export function playAgain(live) {
  const game = live.state;
  const go = attempt(async () => {
    const { next } = await live.change("POST", "/again", undefined, { quietly: true });
    takeSeat({ id: next }, mySeat(game));
    location.hash = gameLink(next) + (game.dealer ? "/dealer" : "");
  });
  return button(game.next ? say("game.join") : say("game.play_again"), go);
}
