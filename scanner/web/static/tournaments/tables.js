import { attempt, openDialog } from "../lib/dialogs.js";
import { button, choices, fill, h, labelled, notice, sign } from "../lib/dom.js";
import { remember, remembered } from "../lib/memory.js";
import { framed, linkOf, menu, nameOptions, openTournament, points, roundOptions, seatsOf } from "./frame.js";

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
      choices("Round", "round", event.rounds.map((_, index) => [String(index + 1), String(index + 1)]), String(round)),
      hints.map((hint) => notice("warning", hint)),
      h("div", { class: "bar" },
        h("p", { class: "facts" }, dealt ? "From the printed deal" : "With real cards", plans.length > 0 && `, plans ${plans.join(", ")}`, ". Tap a name to move that player."),
        button("Cards…", () => cardsDialog(live, round))),
      h("div", { class: "event-tables" }, tables.map((seats, index) => card(`Table ${index + 1}`, seats)), card("Not playing", away)),
      h("div", { class: "actions" }, button("Add a late player…", () => lateDialog(live, round))));
  };
  region.addEventListener("change", ({ target }) => {
    round = Number(target.value);
    remember(key, round, "sessionStorage");
    show(live.state);
  });
  live.watch(show);
  return framed(live, "/tables", region);
}

function seatRow(live, round, { player, id, total, open, needs, away }) {
  const [kind, text] = !id ? ["warning", "missing"] : needs?.length ? ["doubt", points(total, true)] : ["good", points(total, open)];
  const chip = h("span", { class: `chip ${kind}`, title: needs?.join(", ") }, sign(kind), text);
  return h("li", {},
    button(player, () => playerDialog(live, round, player), { class: "name", "data-key": `player ${player}` }),
    !away && (id ? h("a", { href: `${linkOf(live.state.id)}/tables/sheet/${id}`, "aria-label": `${player}'s sheet: ${text}`, "data-key": id }, chip) : chip));
}

/** `content` gets a function that makes handlers: each sends one change, and closes the dialog if it is taken. */
function changeDialog(live, title, content) {
  const problem = h("div", { role: "alert" });
  const sender = (action, body) => attempt(() =>
    live.change("POST", `/tournament/${action}`, body()).then(() => dialog.close(), (error) => error.name !== "AbortError" && fill(problem, notice("error", error.message))));
  const dialog = openDialog(title, h("h2", {}, title), content(sender), problem, h("div", { class: "actions" }, button("Close", () => dialog.close())));
}

const inline = (onsubmit, label, control, verb) => h("form", { class: "inline", onsubmit }, labelled(label, control), h("button", { class: "button" }, verb));

function playerDialog(live, round, player) {
  const { players, rounds } = live.state;
  const { tables } = rounds[round - 1];
  const own = tables.findIndex((seats) => seats.some((seat) => seat.player === player));
  const mates = new Set(tables[own]?.map((seat) => seat.player) ?? [player]);
  const places = tables.map((seats, index) => [index + 1, `Table ${index + 1}, of ${seats.length}`]);
  const table = menu([...places, [tables.length + 1, "A new table"], [0, "None: sits this round out"]], own + 1);
  const other = menu([["", "Choose…"], ...nameOptions(players.filter((name) => !mates.has(name)))], "", { required: true });
  const name = h("input", { value: player, required: true });
  changeDialog(live, `${player}, round ${round}`, (sender) => [
    inline(sender("move", () => ({ player, round, table: Number(table.value) || null })), "Table", table, "Move"),
    inline(sender("swap", () => ({ player, round, other: other.value })), "Swap places with", other, "Swap"),
    inline(sender("rename", () => ({ player, name: name.value })), "Spelling of the name", name, "Rename"),
    button(`Has left: plays no more from round ${round} on`, sender("leave", () => ({ player, round }))),
    h("p", { class: "facts" }, "Printed sheets stay valid through each of these."),
  ]);
}

function lateDialog(live, round) {
  const name = h("input", { required: true, autofocus: true });
  const first = menu(roundOptions(live.state), round);
  changeDialog(live, "Add a late player", (sender) =>
    h("form", { class: "stack", onsubmit: sender("join", () => ({ player: name.value, round: Number(first.value) })) },
      labelled("Name", name),
      labelled("Plays from", first, "At the smallest table. Their sheets are under Print."),
      h("button", { class: "button primary" }, "Add")));
}

function cardsDialog(live, round) {
  const { rounds, town } = live.state;
  const { dealt, has_deal: hasDeal, plans } = rounds[round - 1];
  const sets = [...new Set(town.plans.map(({ set }) => set))];
  const menus = sets.map((set) => {
    const options = town.plans.filter((plan) => plan.set === set).map(({ id, text }) => [id, `${id}: ${text}`]);
    return menu([["", "Not known"], ...options], dealt ? "" : plans.find((id) => options.some(([known]) => known === id)));
  });
  changeDialog(live, `The cards of round ${round}`, (sender) =>
    h("form", { class: "stack", onsubmit: sender("cards", () => ({ round, plans: menus.map(({ value }) => value).filter(Boolean) })) },
      h("p", {}, "With real cards, sheets are checked against the rules, but not against a deal. Give the plans if every table has the same."),
      menus.map((control, index) => labelled(`City plan ${sets[index]}`, control)),
      h("button", { class: "button primary" }, "Play with real cards"),
      !dealt && hasDeal && button("Go back to the printed deal", sender("cards", () => ({ round, plans: null })))));
}
