import { attempt, openDialog } from "../lib/dialogs.js";
import { button, choices, fill, h, labelled, notice, sign } from "../lib/dom.js";
import { remember, remembered } from "../lib/memory.js";
import { say } from "../lib/texts.js";
import { framed, linkOf, menu, nameOptions, openTournament, points, roundOptions, seatsOf } from "./frame.js";
import { rulingButton } from "./ruling.js";

export async function tablesScreen(visit) {
  const live = await openTournament(visit);
  const key = `round of ${live.state.id}`;
  let round = remembered(key, "sessionStorage") ?? seatsOf(live.state).find(({ id }) => !id)?.round ?? 1;
  const region = h("div", { class: "stack" });
  const show = (event) => {
    const { tables, dealt, plans, hints } = event.rounds[round - 1];
    const seated = new Set(tables.flat().map(({ player }) => player));
    const away = event.players.filter((player) => !seated.has(player)).map((player) => ({ player, away: true }));
    const card = (title, seats) => seats.length > 0 &&
      h("section", { class: "card", "aria-label": title }, h("h2", {}, title), h("ul", { class: "event-seats" }, seats.map((seat) => seatRow(live, round, seat))));
    fill(region,
      choices(say("tournament_tables.round"), "round", event.rounds.map((_, index) => [String(index + 1), String(index + 1)]), String(round)),
      hints.map((hint) => notice("warning", hint)),
      h("div", { class: "bar" },
        h("p", { class: "facts" }, dealt ? say("tournament_tables.from_printed_deal") : say("tournament_tables.with_real_cards"), plans.length > 0 && say("tournament_tables.plans_plans", { plans }), ". ", say("tournament_tables.tap_name_to")),
        button(say("tournament_tables.cards"), () => cardsDialog(live, round))),
      h("div", { class: "event-tables" }, tables.map((seats, index) => card(say("tournament_tables.table_table", { table: index + 1 }), seats)), card(say("tournament_tables.not_playing"), away)),
      h("div", { class: "actions" }, button(say("tournament_tables.add_late_player"), () => lateDialog(live, round))));
  };
  region.addEventListener("change", ({ target }) => {
    round = Number(target.value);
    remember(key, round, "sessionStorage");
    show(live.state);
  });
  live.watch(show);
  return framed(live, "/tables", region);
}

function seatRow(live, round, { player, id, total, open, needs, away, ruling }) {
  const [kind, text] = !id ? (ruling ? ["info", say("tournament_tables.lost")] : ["warning", say("tournament_tables.missing")]) : needs?.length ? ["doubt", points(total, true)] : ["good", points(total, open)];
  const chip = h("span", { class: `chip ${kind}`, title: needs?.join(", ") }, sign(kind), text);
  return h("li", {},
    button(player, () => playerDialog(live, round, player), { class: "name", "data-key": `player ${player}` }),
    !away && (id ? h("a", { href: `${linkOf(live.state.id)}/tables/sheet/${id}`, "aria-label": say("tournament_tables.player_s_sheet", { player, points: text }), "data-key": id }, chip) : chip));
}

/** `content` gets a function that makes handlers: each sends one change, and closes the dialog if it is taken. */
function changeDialog(live, title, content) {
  const problem = h("div", { role: "alert" });
  const sender = (action, body) => attempt(() =>
    live.change("POST", `/tournament/${action}`, body()).then(() => dialog.close(), (error) => error.name !== "AbortError" && fill(problem, notice("error", error.message))));
  const dialog = openDialog(title, h("h2", {}, title), content(sender), problem, h("div", { class: "actions" }, button(say("tournament_tables.close"), () => dialog.close())));
}

const inline = (onsubmit, label, control, verb) => h("form", { class: "inline", onsubmit }, labelled(label, control), h("button", { class: "button" }, verb));

function playerDialog(live, round, player) {
  const { players, rounds } = live.state;
  const { tables } = rounds[round - 1];
  const own = tables.findIndex((seats) => seats.some((seat) => seat.player === player));
  const mates = new Set(tables[own]?.map((seat) => seat.player) ?? [player]);
  const places = tables.map((seats, index) => [index + 1, say("tournament_tables.table_table_players", { table: index + 1, players: seats.length })]);
  const table = menu([...places, [tables.length + 1, say("tournament_tables.new_table")], [0, say("tournament_tables.none_sits_round")]], own + 1);
  const other = menu([["", say("tournament_tables.choose")], ...nameOptions(players.filter((name) => !mates.has(name)))], "", { required: true });
  const name = h("input", { value: player, required: true });
  changeDialog(live, say("tournament_tables.player_round_round", { player, round }), (sender) => [
    inline(sender("move", () => ({ player, round, table: Number(table.value) || null })), say("tournament_tables.table"), table, say("tournament_tables.move")),
    inline(sender("swap", () => ({ player, round, other: other.value })), say("tournament_tables.swap_places_with"), other, say("tournament_tables.swap")),
    inline(sender("rename", () => ({ player, name: name.value })), say("tournament_tables.spelling_name"), name, say("tournament_tables.rename")),
    button(say("tournament_tables.has_left_plays", { round }), sender("leave", () => ({ player, round }))),
    own >= 0 && rulingButton(live, { ...tables[own].find((seat) => seat.player === player), round }),
    h("p", { class: "facts" }, say("tournament_tables.printed_sheets_stay")),
  ]);
}

function lateDialog(live, round) {
  const name = h("input", { required: true, autofocus: true });
  const first = menu(roundOptions(live.state), round);
  changeDialog(live, say("tournament_tables.add_a_late_player"), (sender) =>
    h("form", { class: "stack", onsubmit: sender("join", () => ({ player: name.value, round: Number(first.value) })) },
      labelled(say("tournament_tables.name"), name),
      labelled(say("tournament_tables.plays_from"), first, say("tournament_tables.at_smallest_table")),
      h("button", { class: "button primary" }, say("tournament_tables.add"))));
}

function cardsDialog(live, round) {
  const { rounds, town } = live.state;
  const { dealt, has_deal: hasDeal, plans } = rounds[round - 1];
  const sets = [...new Set(town.plans.map(({ set }) => set))];
  const menus = sets.map((set) => {
    const options = town.plans.filter((plan) => plan.set === set).map(({ id, text }) => [id, `${id}: ${text}`]);
    return menu([["", say("tournament_tables.not_known")], ...options], dealt ? "" : plans.find((id) => options.some(([known]) => known === id)));
  });
  changeDialog(live, say("tournament_tables.cards_round_round", { round }), (sender) =>
    h("form", { class: "stack", onsubmit: sender("cards", () => ({ round, plans: menus.map(({ value }) => value).filter(Boolean) })) },
      h("p", {}, say("tournament_tables.with_real_cards_sheets")),
      menus.map((control, index) => labelled(say("tournament_tables.city_plan_set", { set: sets[index] }), control)),
      h("button", { class: "button primary" }, say("tournament_tables.play_with_real")),
      !dealt && hasDeal && button(say("tournament_tables.go_back_to"), sender("cards", () => ({ round, plans: null })))));
}
