import { attempt, confirmed, toast } from "../lib/dialogs.js";
import { button, fill, h, notice } from "../lib/dom.js";
import { platform } from "../lib/platform.js";
import { steady } from "../lib/taps.js";
import { aaaStack, faceDown, handToPass, planCard, roundCards } from "./cards.js";
import { variantCard, variantNotices } from "./variants.js";
import { framed, gameLink, mySeat, openGame, playAgain, takeSeat } from "./frame.js";
import { advancedBox } from "./settings.js";
import { shareDeal } from "./shared-deal.js";

const HOW_TO_PLAY = {
  standard: "Everyone picks one pair.",
  expert: "Take the number of one card and the effect of another. Tap the third to pass it on.",
  solo: "Take the number of one card and the effect of another.",
  aaa: "Take the number of one card and the effect of another. Tap the third: it goes to the AAA.",
};
const UNDO = { next: "Undo round", reshuffle: "Undo reshuffle", claim: "Undo claim", family: "Undo call", call: "Undo call" };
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
    if (echo && !(await confirmed("Another phone was quicker", action === "next" ? `It has just dealt round ${dealer.round}.` : "It has just undone a move.", action === "next" ? `Deal round ${dealer.round + 1}` : "Undo more"))) return;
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
    h("h2", {}, "No cards? Let this screen deal."),
    h("p", { class: "facts" }, "It draws the plans that you have not chosen, and records every round. This game's sheets are then checked against the cards."),
    advanced,
    button("Start dealing", start, { class: "button primary" }));
}

const alreadyScored = (live) =>
  h("section", { class: "card empty" },
    faceDown(),
    h("h2", {}, "This game has been played."),
    h("p", { class: "facts" }, "New cards would not fit its sheets. Start the next game with the same people, and deal there."),
    !live.state.next && playAgain(live));

function dealing(live, play, show) {
  const game = live.state;
  const { dealer, options: { mode } } = game;
  const waiting = mode === "expert" && dealer.round > 0 && dealer.passes.includes(null);
  const over = dealer.round >= dealer.last_round;
  const outOf = mode === "solo" || mode === "aaa" ? ` of ${dealer.last_round}` : "";
  const next = button(dealer.round ? "Next round" : "Turn the first cards", play("next"), { class: "button primary large", "data-key": "next", disabled: waiting });
  return [
    h("section", { class: "card stack table" },
      h("div", { "aria-live": "polite" }, h("h2", {}, dealer.round ? `Round ${dealer.round}${outOf}` : "The deck is shuffled"), h("p", { class: "facts" }, HOW_TO_PLAY[mode])),
      mode === "expert" ? expertTable(game, play, show) : !dealer.round ? faceDown() : mode === "aaa" ? handToPass(dealer, 0, "the AAA", play) : roundCards(dealer),
      h("div", { class: "stack", "aria-live": "polite" },
        dealer.specials.map(([name, text]) => notice("warning", h("strong", {}, `${name} drawn. `), text)),
        dealer.variants.map(variantNotices),
        dealer.reshuffled_after === dealer.round && notice("good", "Reshuffled. The next effects stay as shown."),
        over && notice("info", "This is the last round that a game can have.")),
      h("div", { class: "actions" },
        over ? h("a", { class: "button primary large", href: gameLink(game.id) }, "Score the sheets") : next,
        dealer.last_move && button(UNDO[dealer.last_move], play("undo"), { "data-key": "undo" }),
        dealer.can_reshuffle && button("Reshuffle", play("reshuffle")))),
    h("section", { class: "plans", "aria-label": "City plans" }, dealer.plans.map((state) => planCard(game, state, play))),
    dealer.variants.map((variant) => variantCard(variant, dealer.round, play)),
    dealer.aaa_stack?.length > 0 && aaaStack(dealer),
    footer(live, game),
  ];
}

/** Each phone shows its own player's hand, or a shared screen shows them all. */
function expertTable(game, play, show) {
  const { dealer } = game;
  const { seats } = dealer;
  const mine = platform.isApp ? "all" : mySeat(game);
  const sit = (seat) => () => {
    takeSeat(game, seat);
    show();
  };
  if (mine !== "all" && !(mine in seats)) {
    return h("div", { class: "stack", role: "group", "aria-label": "Whose phone is this?" },
      h("h3", {}, "Whose phone is this?"),
      h("div", { class: "actions" }, seats.map((name, seat) => button(name, sit(seat)))),
      button("Show every hand on this screen", sit("all"), { class: "button quiet" }));
  }
  const hand = (name, seat) =>
    h("div", { role: "group", "aria-label": name },
      h("h3", {}, name, dealer.starter === seat + 1 && " (starts)"),
      dealer.round ? handToPass(dealer, seat, seats[(seat + 1) % seats.length], play) : faceDown());
  const state = (name, seat) => h("span", { class: `chip plain ${dealer.passes[seat] === null ? "warning" : "good"}` }, dealer.passes[seat] === null ? `${name} is choosing` : `✓ ${name}`);
  return [
    mine === "all" ? h("div", { class: "seats" }, seats.map(hand)) : hand(seats[mine], mine),
    h("p", { class: "chips" }, dealer.round > 0 && mine !== "all" && seats.map(state), !platform.isApp && button("Change seat", sit(null), { class: "button quiet" })),
  ];
}

function footer(live, game) {
  const stop = attempt(async () => {
    if (await confirmed("Stop the dealer?", "Its rounds and the plans that it drew are set aside, and no sheet is checked against them.", "Stop")) await live.change("DELETE", "/dealer");
  });
  const { mode } = game.options;
  const audit = mode === "expert" ? "" : "The sheets will be checked against these rounds. ";
  const reshuffle = mode === "standard" && !game.dealer.plans.some(({ claimed }) => claimed) ? "Whoever claims the first plan may have the cards reshuffled, once. " : "";
  return h("div", { class: "footer" },
    h("p", { class: "facts" }, reshuffle, audit),
    h("div", { class: "actions" }, h("a", { class: "button", href: gameLink(game.id) }, "Game over: score the sheets"),
      platform.isApp && button("Share the cards", attempt(() => shareDeal(live))),
      button("Stop the dealer", stop, { class: "button quiet" })));
}
