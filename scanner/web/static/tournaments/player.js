// What a player needs: the camera, their own tables, and the questions about their own sheets.

import { fill, h, heading, labelled, sign } from "../lib/dom.js";
import { remember, remembered } from "../lib/memory.js";
import { outbox } from "../lib/outbox.js";
import { photoAdvice, photoButtons, uploadList } from "../lib/photos.js";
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
    // The menu is left alone while others' sheets come in, or it would close under the finger.
    if (listed !== (listed = JSON.stringify([me, event.players]))) {
      const onchange = ({ target }) => (remember(meKey, target.value), show());
      fill(chooser, labelled("Your name", menu([["", "Choose, to see your tables…"], ...nameOptions(event.players)], me, { onchange, "data-key": "me" })));
    }
    const others = seats.filter(({ id, player }) => sent.includes(id) && player !== me);
    fill(title, event.title);
    fill(unseated, event.uncounted.filter(({ id }) => sent.includes(id)).map((sheet) => uncountedNotice(live, sheet, sheetLink)));
    fill(own,
      h("ul", { class: "event-seats" }, [...seats.filter(({ player }) => player === me), ...others].map((seat) => seatRow(seat, me, sheetLink))),
      standing?.rounds.some((total) => total !== null) &&
        h("p", {}, h("strong", {}, `Rank ${standing.rank} of ${event.players.length}, with ${standing.total} points`), event.final ? "." : " so far."),
      standing?.tie && h("p", { class: "facts" }, standing.tie),
      h("p", { class: "facts" }, `${progress(event)}. `, h("a", { href: link, "data-key": "standings" }, "All standings")));
  };
  live.watch(show);
  outbox.addEventListener("answered", () => show(), { signal: visit.signal });
  return h("div", { class: "narrow stack" },
    title,
    h("section", { class: "card stack", "aria-label": "Hand in your sheet" },
      h("h2", {}, "Hand in your sheet"),
      h("div", { class: "actions" }, photoButtons(visit.setup, live)),
      photoAdvice()),
    uploadList(live, visit.signal, { sheetLink }),
    unseated,
    h("section", { class: "card stack" }, chooser, own));
}

function seatRow({ player, round, table, id, total, open, needs }, me, sheetLink) {
  const place = h("span", {}, player !== me && `${player}: `, `Round ${round}, table ${table}`);
  if (!id) return h("li", {}, place, h("span", { class: "facts" }, "not in yet"));
  const [kind, text] = needs?.length ? ["doubt", needs.join(", ")] : ["good", `${total} points${open ? " so far" : ""}`];
  return h("li", {}, h("a", { href: sheetLink(id), "data-key": id }, place, h("span", { class: `chip ${kind}` }, sign(kind), text)));
}
