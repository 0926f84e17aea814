import { fill, h, heading } from "./dom.js";
import { dateOf, MODES } from "./words.js";

const TABS = { "": "Ranking", "/dealer": "Dealer", "/settings": "Settings" };

/** A screen of a game, under its title and tabs. */
export function framed(live, tab, content, update = () => {}) {
  const title = heading("");
  const facts = h("p", { class: "facts" });
  const tabs = Object.entries(TABS).map(([path, text]) =>
    h("a", { href: live.link + path, "aria-current": path === tab && "page" }, text));
  return {
    content: [
      h("div", { class: "game-head" }, h("div", {}, title, facts), h("nav", { class: "tabs", "aria-label": "Game" }, tabs)),
      content,
    ],
    update() {
      const { game } = live;
      const plans = game.options.plans.length > 0 && `Plans ${game.options.plans.join(", ")}`;
      fill(title, game.title);
      fill(facts, [MODES[game.options.mode], plans, dateOf(game)].filter(Boolean).join(" · "));
      update(game);
    },
  };
}
