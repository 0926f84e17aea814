import { attempt, confirmed } from "./dialogs.js";
import { button, fill, h, icon, notice } from "./dom.js";
import { framed } from "./frame.js";
import { advancedBox } from "./settings.js";

const HOW_TO_PLAY = {
  standard: "Everyone picks one pair.",
  expert: "Each player takes the number of one card and the effect of another, and taps the card to pass on.",
  solo: "Take the number of one card and the effect of another.",
  aaa: "Take the number of one card and the effect of another. The third goes to the AAA.",
};
const UNDO = { next: "Undo round", reshuffle: "Undo reshuffle", claim: "Undo claim" };

export function dealerScreen(setup, live) {
  const body = h("div", { class: "stack" });
  let passes = [];
  let passesRound;
  // The step says which screen the move was made on, so that a double tap deals one round.
  const move = (action, details = () => ({})) =>
    attempt(() => live.change("POST", "/dealer", { action, step: live.game.dealer.step, ...details() }));
  const update = (game) => {
    const { dealer } = game;
    if (!dealer) return fill(body, startCard(live));
    if (passesRound !== dealer.round) [passes, passesRound] = [dealer.hands.map(() => null), dealer.round];
    const expert = game.options.mode === "expert";
    const pass = (seat, card) => {
      passes[seat] = card;
      update(game);
    };
    const next = button(dealer.round ? "Next round" : "Turn the first cards", move("next", () => ({ passes: expert ? passes : [] })),
      { class: "button primary large", "data-key": "next", disabled: dealer.round >= dealer.last_round || (expert && passes.includes(null)) });
    fill(body,
      h("section", { class: "card stack table" },
        h("div", { "aria-live": "polite" }, h("h2", {}, dealer.round ? `Round ${dealer.round}` : "The deck is shuffled"), h("p", { class: "facts" }, HOW_TO_PLAY[game.options.mode])),
        dealer.specials.map(([name, text]) => notice("warning", h("strong", {}, `${name} drawn. `), text)),
        !dealer.round ? faceDown() : expert ? expertHands(dealer, passes, pass) : round(dealer),
        dealer.reshuffled_after === dealer.round && notice("good", "Reshuffled. The next effects stay as shown."),
        dealer.round >= dealer.last_round && notice("info", "This is the last round that a game can have."),
        h("div", { class: "actions" },
          next,
          button(UNDO[dealer.last_move] ?? "Undo", move("undo"), { "data-key": "undo", disabled: !dealer.last_move }),
          game.options.mode === "standard" && button("Reshuffle", move("reshuffle"), { disabled: !dealer.can_reshuffle }))),
      h("section", { class: "plans", "aria-label": "City plans" }, dealer.plans.map((state) => planCard(game, state, move))),
      footer(live, game));
  };
  return framed(live, "/dealer", body, update);
}

function startCard(live) {
  const advanced = advancedBox();
  const start = attempt(() => live.change("PUT", "/dealer", { advanced: advanced.control.checked }));
  return h("section", { class: "card empty" },
    faceDown(),
    h("h2", {}, "No cards? Let this screen deal."),
    h("p", { class: "facts" }, "It draws the plans that you have not chosen, and records every round. This game's sheets are then checked against the cards."),
    advanced,
    button("Start dealing", start, { class: "button primary" }));
}

const faceDown = () =>
  h("div", { class: "hand" }, ["park", "pool", "bis"].map((effect) => h("div", { class: `playing-card back ${effect}` }, icon(effect))));

const face = (card) => [h("strong", { class: "number" }, card.number), h("span", { class: "effect" }, icon(card.effect), card.name)];

function round(dealer) {
  return h("ul", { class: "hand", "aria-label": "This round's cards" }, dealer.hands[0].map((card, index) => {
    const next = dealer.next[index];
    return h("li", {},
      h("div", { class: `playing-card ${card.effect}` }, face(card)),
      next && h("p", { class: "next" }, "Next: ", icon(next.effect), h("b", {}, next.name)),
      h("small", { class: "help" }, card.help));
  }));
}

function expertHands(dealer, passes, pass) {
  return h("div", { class: "seats" }, dealer.hands.map((hand, seat) =>
    h("div", { role: "group", "aria-label": `Player ${seat + 1}` },
      h("h3", {}, `Player ${seat + 1}`, dealer.starter === seat + 1 && " (starts)"),
      h("div", { class: "hand" }, hand.map((card, index) =>
        h("button", { class: `playing-card ${card.effect}`, "aria-pressed": String(passes[seat] === index), "data-key": `${seat} ${index}`, onclick: () => pass(seat, index) },
          face(card), passes[seat] === index && h("small", {}, `To player ${((seat + 1) % dealer.hands.length) + 1}`)))))));
}

function planCard(game, state, move) {
  const plan = game.town.plans.find(({ id }) => id === state.id);
  const estates = plan.sizes.map((size) => h("span", {}, Array.from({ length: size }, () => icon("house"))));
  const claim = button("Claim", move("claim", () => ({ plan: plan.id })), { "aria-label": `Claim plan ${plan.id}`, "data-key": plan.id, disabled: !game.dealer.round });
  return h("div", { class: "card plan" },
    h("h3", {}, h("span", { class: `plan-id set-${plan.set}` }, plan.id), plan.text),
    h("div", { class: "estates" }, estates.length ? estates : icon("plan")),
    h("div", { class: "bar" },
      h("p", { class: "worth" }, h("strong", {}, state.later ? plan.later : plan.first), state.later ? " points now" : ` points, later ${plan.later}`),
      state.claimed ? h("span", { class: "chip good" }, "✓ Claimed") : claim));
}

function footer(live, game) {
  const stop = attempt(async () => {
    if (await confirmed("Stop the dealer?", "The rounds dealt are forgotten, and no sheet is checked against them.", "Stop")) await live.change("DELETE", "/dealer");
  });
  const audit = game.options.mode === "expert" ? "" : "The sheets will be checked against these rounds. ";
  const reshuffle = game.options.mode === "standard" ? "Whoever claims the first plan may have the cards reshuffled, once. " : "";
  return h("div", { class: "footer" },
    h("p", { class: "facts" }, reshuffle, audit),
    h("div", { class: "actions" }, h("a", { class: "button", href: live.link }, "Game over: score the sheets"), button("Stop the dealer", stop, { class: "button quiet" })));
}
