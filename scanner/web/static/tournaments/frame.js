import { countOf, fill, h, heading, signed } from "../lib/dom.js";
import { Live } from "../lib/live.js";

const TABS = { "": "Standings", "/tables": "Tables", "/print": "Print", "/history": "History" };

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
    fill(facts, [countOf(event.players.length, "player"), countOf(event.rounds.length, "round"), progress(event)].join(" · "));
  });
  return [h("div", { class: "game-head" }, h("div", {}, title, facts), h("nav", { class: "tabs", "aria-label": "Tournament" }, tabs)), content];
}

export const progress = (event) => `${event.counted} of ${event.seats} sheets in`;

/** Every seat, with its round and table. One that has a sheet has its `id` and `total`. */
export const seatsOf = (event) =>
  event.rounds.flatMap(({ tables }, round) =>
    tables.flatMap((seats, table) => seats.map((seat) => ({ ...seat, round: round + 1, table: table + 1 }))));

export const points = (total, open) => `${signed(total)}${open ? "*" : ""}`;

export const roundPoints = ({ rounds, states }, index) =>
  ({ missing: "?", absent: "–" })[states[index]] ?? points(rounds[index], states[index] === "provisional");

export function legend({ standings }) {
  const meanings = { provisional: "* may still change", missing: "? sheet missing", absent: "– did not play" };
  return Object.entries(meanings).filter(([state]) => standings.some(({ states }) => states.includes(state))).map(([, text]) => text).join(" · ");
}

/** Each option is [value, text]. */
export const menu = (options, chosen, attributes) =>
  h("select", attributes, options.map(([value, text]) => h("option", { value, selected: value === chosen }, text)));

export const nameOptions = (names) => [...names].sort(new Intl.Collator(undefined, { numeric: true }).compare).map((name) => [name, name]);

export const roundOptions = (event) => event.rounds.map((_, index) => [index + 1, `Round ${index + 1}`]);
