import { attempt, confirmed, toast } from "../lib/dialogs.js";
import { button, fill, h, notice } from "../lib/dom.js";
import { platform } from "../lib/platform.js";
import { steady } from "../lib/taps.js";
import { say } from "../lib/texts.js";
import { aaaStack, faceDown, handToPass, planCard, roundCards } from "./cards.js";
import { framed, gameLink, mySeat, openGame, playAgain, takeSeat } from "./frame.js";
import { advancedBox } from "./settings.js";
import { shareDeal } from "./shared-deal.js";
import { variantCard, variantNotices } from "./variants.js";

const HOW_TO_PLAY = {
  standard: say("dealer.everyone_picks_one"),
  expert: say("dealer.take_number_one"),
  solo: say("dealer.take_number_one_card"),
  aaa: say("dealer.take_number_one_card_effect"),
};
const UNDO = { next: say("dealer.undo_round"), reshuffle: say("dealer.undo_reshuffle"), claim: say("dealer.undo_claim"), family: say("dealer.undo_call"), call: say("dealer.undo_call") };
const SAME_MOMENT_MS = 4000; // two people who both reach for the button take about this long at most

export async function dealerScreen(visit) {
  const live = await openGame(visit);
  const body = h("div", { class: "stack" });
  const start = startCard(live);
  const own = []; // the actions that this phone has under way
  let last = live.state.dealer;
  let turned = { at: -Infinity };
  const makeMove = async (dealer, action, details) => {
    // The other phone's round is already on this screen, so the server cannot tell that both taps meant it.
    const echo = action === turned.action && performance.now() - turned.at < SAME_MOMENT_MS;
    if (echo && !(await confirmed(say("dealer.another_phone_was"), action === "next" ? say("dealer.has_just_dealt", { round: dealer.round }) : say("dealer.has_just_undone"), action === "next" ? say("dealer.deal_round_round", { round: dealer.round + 1 }) : say("dealer.undo_more")))) return;
    own.push(action);
    const move = { action, step: dealer.step, round: dealer.round, ...details };
    await live.change("POST", "/dealer", move, { quietly: true }).finally(() => own.splice(own.indexOf(action), 1));
  };
  const show = () => {
    const game = live.state;
    const play = (action, details) => attempt(() => makeMove(game.dealer, action, details));
    fill(body, game.dealer ? dealing(live, play, show) : game.sheets.length ? alreadyScored(live) : start);
  };
  live.watch(({ dealer }, news) => {
    const action = dealer && last && (dealer.round > last.round ? "next" : dealer.step < last.step && "undo");
    if (action && !own.includes(action)) turned = { action, at: performance.now() };
    if (news.length && dealer?.step !== last?.step) {
      if (action !== "next") toast(news[0].text);
      steady(body);
    }
    last = dealer;
    show();
  });
  return framed(visit.setup, live, "/dealer", body);
}

function startCard(live) {
  const advanced = advancedBox();
  const start = attempt(() => live.change("PUT", "/dealer", { advanced: advanced.control.checked }));
  return h("section", { class: "card empty" },
    faceDown(),
    h("h2", {}, say("dealer.no_cards_let")),
    h("p", { class: "facts" }, say("dealer.draws_plans_you")),
    advanced,
    button(say("dealer.start_dealing"), start, { class: "button primary" }));
}

const alreadyScored = (live) =>
  h("section", { class: "card empty" },
    faceDown(),
    h("h2", {}, say("dealer.game_has_been")),
    h("p", { class: "facts" }, say("dealer.new_cards_would")),
    !live.state.next && playAgain(live));

function dealing(live, play, show) {
  const game = live.state;
  const { dealer, options: { mode } } = game;
  const waiting = mode === "expert" && dealer.round > 0 && dealer.passes.includes(null);
  const over = dealer.round >= dealer.last_round;
  const title = mode === "solo" || mode === "aaa" ? say("dealer.round_round_last", { round: dealer.round, last_round: dealer.last_round }) : say("dealer.round_round", { round: dealer.round });
  const next = button(dealer.round ? say("dealer.next_round") : say("dealer.turn_first_cards"), play("next"), { class: "button primary large", "data-key": "next", disabled: waiting });
  return [
    h("section", { class: "card stack table" },
      h("div", { "aria-live": "polite" }, h("h2", {}, dealer.round ? title : say("dealer.deck_shuffled")), h("p", { class: "facts" }, HOW_TO_PLAY[mode])),
      mode === "expert" ? expertTable(game, play, show) : !dealer.round ? faceDown() : mode === "aaa" ? handToPass(dealer, 0, null, play) : roundCards(dealer),
      h("div", { class: "stack", "aria-live": "polite" },
        dealer.specials.map(([name, text]) => notice("warning", h("strong", {}, `${say("dealer.name_drawn", { name })} `), text)),
        dealer.variants.map(variantNotices),
        dealer.reshuffled_after === dealer.round && notice("good", say("dealer.reshuffled_next_effects")),
        over && notice("info", say("dealer.last_round_game"))),
      h("div", { class: "actions" },
        over ? h("a", { class: "button primary large", href: gameLink(game.id) }, say("dealer.score_sheets")) : next,
        dealer.last_move && button(UNDO[dealer.last_move], play("undo"), { "data-key": "undo" }),
        dealer.can_reshuffle && button(say("dealer.reshuffle"), play("reshuffle")))),
    h("section", { class: "plans", "aria-label": say("dealer.city_plans") }, dealer.plans.map((state) => planCard(game, state, play))),
    dealer.variants.map((variant) => variantCard(variant, dealer.round, play)),
    dealer.aaa_stack?.length > 0 && aaaStack(dealer),
    footer(live, game),
  ];
}

/** Each phone shows its own player's hand, or a shared screen shows them all. */
function expertTable(game, play, show) {
  const { dealer } = game;
  const { seats } = dealer;
  const taken = platform.isApp ? "all" : mySeat(game);
  const mine = taken?.name ? (seats[taken.seat] === taken.name || !seats.includes(taken.name) ? taken.seat : seats.indexOf(taken.name)) : taken;
  const sit = (seat) => () => {
    takeSeat(game, seat in seats ? { seat, name: seats[seat] } : seat);
    show();
  };
  if (mine !== "all" && !(mine in seats)) {
    return h("div", { class: "stack", role: "group", "aria-label": say("dealer.whose_phone") },
      h("h3", {}, say("dealer.whose_phone")),
      h("div", { class: "actions" }, seats.map((name, seat) => button(name, sit(seat)))),
      button(say("dealer.show_every_hand"), sit("all"), { class: "button quiet" }));
  }
  const hand = (name, seat) =>
    h("div", { role: "group", "aria-label": name },
      h("h3", {}, dealer.starter === seat + 1 ? say("dealer.name_starts", { name }) : name),
      dealer.round ? handToPass(dealer, seat, seats[(seat + 1) % seats.length], play) : faceDown());
  const state = (name, seat) => h("span", { class: `chip plain ${dealer.passes[seat] === null ? "warning" : "good"}` }, dealer.passes[seat] === null ? say("dealer.name_choosing", { name }) : `✓ ${name}`);
  return [
    mine === "all" ? h("div", { class: "seats" }, seats.map(hand)) : hand(seats[mine], mine),
    h("p", { class: "chips" }, dealer.round > 0 && mine !== "all" && seats.map(state), !platform.isApp && button(say("dealer.change_seat"), sit(null), { class: "button quiet" })),
  ];
}

function footer(live, game) {
  const stop = attempt(async () => {
    if (await confirmed(say("dealer.stop_dealer"), say("dealer.its_rounds_plans"), say("dealer.stop"))) await live.change("DELETE", "/dealer");
  });
  const { mode } = game.options;
  const audit = mode === "expert" ? "" : `${say("dealer.sheets_will_be")} `;
  const reshuffle = mode === "standard" && !game.dealer.plans.some(({ claimed }) => claimed) ? `${say("dealer.whoever_claims_first")} ` : "";
  return h("div", { class: "footer" },
    h("p", { class: "facts" }, reshuffle, audit),
    h("div", { class: "actions" }, h("a", { class: "button", href: gameLink(game.id) }, say("dealer.game_over_score")),
      platform.isApp && button(say("dealer.share_cards"), attempt(() => shareDeal(live))),
      button(say("dealer.stop_the_dealer"), stop, { class: "button quiet" })));
}
