// The cards on the dealer's screen. `play(action, details)` gives the handler that makes a move.

import { button, h, icon } from "../lib/dom.js";
import { say } from "../lib/texts.js";

export const faceDown = () =>
  h("div", { class: "hand" }, ["park", "pool", "bis"].map((effect) => h("div", { class: `playing-card back ${effect}` }, icon(effect))));

const face = (card) => [h("strong", { class: "number" }, card.number), h("span", { class: "effect" }, icon(card.effect), card.name)];

export function roundCards(dealer) {
  return h("ul", { class: "hand", "aria-label": say("cards.rounds_cards") }, dealer.hands[0].map((card, index) => {
    const next = dealer.next[index];
    return h("li", {},
      h("div", { class: `playing-card ${card.effect}` }, face(card)),
      next && h("p", { class: "next" }, h("span", {}, say("cards.next")), icon(next.effect), h("b", {}, next.name)),
      h("small", { class: "help" }, card.help));
  }));
}

/** A hand from which one card is given away with a tap. */
export function handToPass(dealer, seat, receiver, play) {
  return h("div", { class: "hand" }, dealer.hands[seat].map((card, index) => {
    const chosen = dealer.passes[seat] === index;
    return h("button", { class: `playing-card ${card.effect}`, "aria-pressed": String(chosen), "data-key": `${dealer.round} ${seat} ${index}`, onclick: play("pass", { seat, card: index }) },
      face(card), chosen && h("small", {}, receiver ? say("cards.to_receiver", { receiver }) : say("cards.to_aaa")));
  }));
}

export function aaaStack({ aaa_stack: stack, variants }) {
  const points = variants.reduce((sum, variant) => sum + variant.aaa_points, 0);
  return h("section", { class: "card stack", "aria-label": say("cards.aaas_stack") },
    h("div", { class: "bar" }, h("h3", {}, say("cards.aaas_stack_cards", { count: stack.length })), points > 0 && h("span", { class: "chip info plain" }, say("cards.points_so_far", { count: points }))),
    h("ol", { class: "pile" }, stack.map((card) => h("li", { class: card?.effect ?? "unknown" }, card ? [h("b", {}, card.number), icon(card.effect)] : "?"))));
}

export function planCard(game, state, play) {
  const plan = game.town.plans.find(({ id }) => id === state.id);
  const estates = plan.sizes.map((size) => h("span", {}, Array.from({ length: size }, () => icon("house"))));
  const solitary = game.options.mode === "solo" || game.options.mode === "aaa";
  const claim = button(say("cards.claim"), play("claim", { plan: plan.id }), { "aria-label": say("cards.claim_plan_id", { id: plan.id }), "data-key": plan.id, disabled: !game.dealer.round });
  const worth = (points, text) => h("p", { class: "worth" }, h("strong", {}, points), " ", text);
  const claimed = { round: state.claimed_in, later: plan.later };
  const eitherValue = state.aaa_card_in && (!state.claimed || state.aaa_card_in < state.claimed_in);
  return h("div", { class: "card plan" },
    h("h3", {}, h("span", { class: `plan-id set-${plan.set}` }, plan.id), plan.text),
    estates.length > 0 && h("div", { class: "estates" }, estates),
    state.aaa_card_in && h("p", { class: "completed" }, icon("flag"), say("cards.completed_plan_set", { set: plan.set, round: state.aaa_card_in })),
    h("div", { class: "bar" },
      eitherValue ? worth(plan.first, say("cards.points_or_later", plan))
        : state.claimed ? worth(state.claimed_for, solitary ? say("cards.points_in_round", claimed) : say("cards.points_in_round_round", claimed))
          : state.later ? worth(plan.later, say("cards.points_since_solo")) : worth(plan.first, say("cards.points_later_later", plan)),
      state.claimed ? h("span", { class: "chip good plain" }, `✓ ${say("cards.claimed")}`) : claim));
}
