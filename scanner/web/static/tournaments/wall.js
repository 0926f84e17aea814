// For a projector: it fills the screen, and turns its own pages.

import { fill, h, heading } from "../lib/dom.js";
import { get, newId } from "../lib/requests.js";
import { say } from "../lib/texts.js";
import { legend, linkOf, openTournament, points, progress, roundPoints } from "./frame.js";

const PAGE_MS = 9000;
const ROWS = { least: 8, most: 14 };
const MOST_LETTERS = 32;
const MOST_ROUNDS_SHOWN = 6;

export async function wallScreen(visit) {
  const live = await openTournament(visit);
  const { link } = await get("/api/link");
  const [title, facts, board, foot] = [heading(""), h("p"), h("ol", { class: "board", "aria-label": say("tournament_wall.standings") }), h("p")];
  let turns = 0;
  const show = (event = live.state) => {
    const { standings } = event;
    const columns = standings.length > ROWS.least && innerWidth > innerHeight ? 2 : 1;
    const pages = Math.ceil(standings.length / (columns * ROWS.most));
    const rows = Math.ceil(standings.length / pages / columns);
    const first = (turns % pages) * rows * columns;
    board.style.setProperty("--rows", columns > 1 || pages > 1 ? rows : Math.max(rows, ROWS.least));
    board.style.setProperty("--columns", columns);
    // The type shrinks until the longest name has room beside its rank and its points.
    const figures = event.rounds.length <= MOST_ROUNDS_SHOWN ? event.rounds.length : 0;
    const letters = Math.min(Math.max(...event.players.map((name) => name.length)), MOST_LETTERS);
    board.style.setProperty("--ems", 5.6 + 2 * figures + 0.56 * letters);
    fill(title, event.title);
    fill(facts, event.final ? say("tournament_wall.final_standings") : `${say("tournament_wall.provisional_standings")} · ${progress(event)}`);
    fill(board, standings.slice(first, first + rows * columns).map((standing) => row(event, standing)));
    fill(foot, [legend(event), pages > 1 && say("tournament_wall.page_page_pages", { page: (turns % pages) + 1, pages })].filter(Boolean).join(" · "));
  };
  const timer = setInterval(() => (turns++, show()), PAGE_MS);
  visit.signal.addEventListener("abort", () => clearInterval(timer));
  window.addEventListener("resize", () => show(), { signal: visit.signal });
  live.watch(show);
  return h("div", { class: "wall" },
    h("header", {},
      h("div", {}, title, facts),
      link && h("figure", {}, h("figcaption", {}, say("tournament_wall.scan_to_hand")), h("img", { src: `${live.home}/tournament/link.svg?fresh=${newId()}`, alt: say("tournament_wall.qr_code") }))),
    board,
    h("footer", {}, foot, h("a", { href: linkOf(live.state.id) }, say("tournament_wall.close"))));
}

function row(event, standing) {
  return h("li", {},
    h("span", { class: `place place-${event.counted && standing.rank}` }, standing.rank),
    h("span", { class: "who" }, h("strong", {}, standing.player), standing.tie_note && h("small", {}, standing.tie_note)),
    event.rounds.length <= MOST_ROUNDS_SHOWN && event.rounds.map((_, index) => h("span", { class: `round ${standing.states[index]}` }, roundPoints(standing, index))),
    h("strong", { class: "sum" }, points(standing.total, standing.provisional.length)));
}
