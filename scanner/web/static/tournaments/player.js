// What a player needs: the camera, their own tables, and the questions about their own sheets.

import { fill, h, heading, labelled, sign } from "../lib/dom.js";
import { remember, remembered } from "../lib/memory.js";
import { outbox } from "../lib/outbox.js";
import { photoAdvice, photoButtons, uploadList } from "../lib/photos.js";
import { say } from "../lib/texts.js";
import { linkOf, menu, nameOptions, openTournament, progress, seatsOf } from "./frame.js";
import { uncountedNotice } from "./seat.js";

const sentKey = (home) => `sent to ${home}`;

// A photo may be answered while another screen is shown.
outbox.addEventListener("answered", ({ detail: { home, link, answer } }) => {
  if (link.includes("/send") && answer?.added.length) remember(sentKey(home), [...(remembered(sentKey(home)) ?? []), ...answer.added]);
});

export async function playerScreen(visit) {
  const live = await openTournament(visit);
  const link = linkOf(live.state.id);
  const sheetLink = (id) => `${link}/send/sheet/${id}`;
  const meKey = `player in ${live.state.id}`;
  const [title, chooser, own, unseated] = [heading(""), h("div"), h("div", { class: "stack", "aria-live": "polite" }), h("div", { class: "stack" })];
  let listed;
  const show = (event = live.state) => {
    const seats = seatsOf(event);
    const sent = remembered(sentKey(live.home)) ?? [];
    const lastSent = sent.map((id) => seats.find((seat) => seat.id === id)).findLast(Boolean);
    const me = [remembered(meKey), lastSent?.player].find((name) => event.players.includes(name));
    const standing = event.standings.find(({ player }) => player === me);
    const place = { ...standing, players: event.players.length };
    // The menu is left alone while others' sheets come in, or it would close under the finger.
    if (listed !== (listed = JSON.stringify([me, event.players]))) {
      const onchange = ({ target }) => (remember(meKey, target.value), show());
      fill(chooser, labelled(say("tournament_player.your_name"), menu([["", say("tournament_player.choose_to_see")], ...nameOptions(event.players)], me, { onchange, "data-key": "me" })));
    }
    const others = seats.filter(({ id, player }) => sent.includes(id) && player !== me);
    fill(title, event.title);
    fill(unseated, event.uncounted.filter(({ id }) => sent.includes(id)).map((sheet) => uncountedNotice(live, sheet, sheetLink)));
    fill(own,
      h("ul", { class: "event-seats" }, [...seats.filter(({ player }) => player === me), ...others].map((seat) => seatRow(seat, me, sheetLink))),
      standing?.rounds.some((total) => total !== null) &&
        h("p", {}, h("strong", {}, event.final ? say("tournament_player.rank_rank_players", place) : say("tournament_player.rank_rank_players_with", place))),
      standing?.tie && h("p", { class: "facts" }, standing.tie),
      h("p", { class: "facts" }, `${progress(event)}. `, h("a", { href: link, "data-key": "standings" }, say("tournament_player.all_standings"))));
  };
  live.watch(show);
  outbox.addEventListener("answered", () => show(), { signal: visit.signal });
  return h("div", { class: "narrow stack" },
    title,
    h("section", { class: "card stack", "aria-label": say("tournament_player.hand_in_your") },
      h("h2", {}, say("tournament_player.hand_in_your")),
      h("div", { class: "actions" }, photoButtons(visit.setup, live)),
      photoAdvice()),
    uploadList(live, visit.signal, { sheetLink }),
    unseated,
    h("section", { class: "card stack" }, chooser, own));
}

function seatRow({ player, round, table, id, total, open, needs, ruling }, me, sheetLink) {
  const place = h("span", {}, player !== me && `${player}: `, say("tournament_player.round_round_table", { round, table }));
  if (!id) return h("li", {}, place, h("span", { class: "facts" }, ruling ? say("tournament_player.lost") : say("tournament_player.not_in_yet")));
  const [kind, text] = needs?.length ? ["doubt", needs.join(", ")] : ["good", open ? say("tournament_player.total_points_so", { total }) : say("tournament_player.total_points", { total })];
  return h("li", {}, h("a", { href: sheetLink(id), "data-key": id }, place, h("span", { class: `chip ${kind}` }, sign(kind), text)));
}
