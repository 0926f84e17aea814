import { fill, h, heading, signed } from "../lib/dom.js";
import { Live } from "../lib/live.js";
import { say } from "../lib/texts.js";

const TABS = { "": say("tournament_frame.standings"), "/tables": say("tournament_frame.tables"), "/print": say("tournament_frame.print"), "/history": say("tournament_frame.history") };

export const linkOf = (id) => `#/tournaments/${id}`;

export const openTournament = ({ params, signal }) => Live.open(`/api/games/${params.id}`, signal);

/** One of the organiser's screens, under its title and tabs. */
export function framed(live, tab, content) {
  const title = heading("");
  const facts = h("p", { class: "facts" });
  const tabs = Object.entries(TABS).map(([path, text]) =>
    h("a", { href: linkOf(live.state.id) + path, "aria-current": path === tab && "page" }, text));
  live.watch((event) => {
    fill(title, event.title);
    fill(facts, [say("tournament_frame.players", { count: event.players.length }), say("tournament_frame.rounds", { count: event.rounds.length }), progress(event)].join(" · "));
  });
  return [h("div", { class: "game-head" }, h("div", {}, title, facts), h("nav", { class: "tabs", "aria-label": say("tournament_frame.tournament") }, tabs)), content];
}

export const progress = (event) => say("tournament_frame.counted_seats_sheets", event);

/** Every seat, with its round and table. One that has a sheet has its `id` and `total`. */
export const seatsOf = (event) =>
  event.rounds.flatMap(({ tables }, round) =>
    tables.flatMap((seats, table) => seats.map((seat) => ({ ...seat, round: round + 1, table: table + 1 }))));

export const points = (total, open) => `${signed(total)}${open ? "*" : ""}`;

export function roundPoints({ rounds, states, rulings = [] }, index) {
  const ruled = rulings.some(({ round }) => round === index + 1) ? "†" : "";
  return ({ missing: "?", absent: "–", lost: "0" }[states[index]] ?? points(rounds[index], states[index] === "provisional")) + ruled;
}

export function legend({ standings, rulings }) {
  const meanings = { provisional: say("tournament_frame.may_still_change"), missing: say("tournament_frame.sheet_missing"), absent: say("tournament_frame.did_not_play") };
  const shown = Object.entries(meanings).filter(([state]) => standings.some(({ states }) => states.includes(state))).map(([, text]) => text);
  return [...shown, ...(rulings.length ? [say("tournament_frame.by_organisers_ruling")] : [])].join(" · ");
}

/** Each option is [value, text]. */
export const menu = (options, chosen, attributes) =>
  h("select", attributes, options.map(([value, text]) => h("option", { value, selected: value === chosen }, text)));

export const nameOptions = (names) => [...names].sort(new Intl.Collator(undefined, { numeric: true }).compare).map((name) => [name, name]);

export const roundOptions = (event) => event.rounds.map((_, index) => [index + 1, say("tournament_frame.round_round", { round: index + 1 })]);
