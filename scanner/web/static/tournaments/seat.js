// Saying whose a sheet is, and settling those that are not counted.

import { attempt } from "../lib/dialogs.js";
import { button, fill, h, labelled, notice, signed } from "../lib/dom.js";
import { get } from "../lib/requests.js";
import { say } from "../lib/texts.js";
import { menu, nameOptions, roundOptions, seatsOf } from "./frame.js";
import { rulingButton } from "./ruling.js";

const setAside = (live, id, text, style = "") =>
  button(text, attempt(() => live.change("POST", "/tournament/aside", { sheets: [id] })), { class: `button ${style}`, "data-key": `aside ${id}` });

/** On a sheet's own screen. A suggested player is only filled in: a person has to confirm it. */
export function seatCard(live) {
  const isOrganiser = !location.hash.includes("/send/");
  const { id } = live.state.sheet;
  const card = h("section", { class: "card stack", "aria-label": say("tournament_seat.seat") });
  const ruling = h("div", { class: "stack" });
  let shown;
  live.watch(async ({ sheet }) => {
    const now = sheet && `${sheet.name} ${sheet.standing}`;
    const event = now && (await get(live.home).catch(() => null));
    if (!event || sheet !== live.state.sheet) return;
    const seat = seatsOf(event).find((one) => one.id === id);
    fill(ruling, seat?.ruling && notice("info", say("tournament_seat.organiser_has_accepted", { penalty: seat.ruling[1] })), seat && isOrganiser && rulingButton(live, seat));
    if (shown === (shown = now)) return;
    const claim = seat ?? event.uncounted.find((one) => one.id === id) ?? {};
    const player = menu([["", say("tournament_seat.choose")], ...nameOptions(event.players)], claim.player, { required: true });
    const round = menu([["", say("tournament_seat.choose")], ...roundOptions(event)], claim.round, { required: true });
    const submit = attempt(() => live.change("POST", "/tournament/seat", { sheets: [id], player: player.value, round: Number(round.value) }));
    const form = h("form", { class: "stack", onsubmit: submit },
      h("div", { class: "pair" }, labelled(say("tournament_seat.played_by"), player), labelled(say("tournament_seat.in_round"), round)),
      h("div", { class: "actions" },
        h("button", { class: `button ${seat ? "" : "primary"}` }, say("tournament_seat.seat_sheet")),
        claim.standing !== "aside" && setAside(live, id, say("tournament_seat.set_aside"), "quiet")));
    fill(card, seat ? h("details", {}, h("summary", {}, say("tournament_seat.someone_elses_another")), form) : [h("h2", {}, say("tournament_seat.whose_sheet")), form]);
  });
  return h("div", { class: "stack" }, ruling, card);
}

/** A sheet that is not counted, with what can be done about it. */
export function uncountedNotice(live, sheet, sheetLink) {
  const { id, name, rival, settled } = sheet;
  const look = (one, text, style = "quiet") => h("a", { class: `button ${style}`, href: sheetLink(one), "data-key": `look ${one}` }, text);
  const actions = settled ? [look(id, say("tournament_seat.look_at"))]
    : rival ? [
      setAside(live, id, say("tournament_seat.keep_sheet_points", { sheet: rival.name, points: signed(rival.points) })),
      setAside(live, rival.id, say("tournament_seat.count_sheet_points", { sheet: name, points: signed(sheet.points) })),
      look(rival.id, say("tournament_seat.see_name", { name: rival.name })),
      look(id, say("tournament_seat.see_name", { name }))]
    : [look(id, say("tournament_seat.say_whose"), ""), setAside(live, id, say("tournament_seat.set_aside"), "quiet")];
  const text = sheet.text || (sheet.player ? say("tournament_seat.name_player_set", sheet) : say("tournament_seat.name_set_aside", sheet));
  return notice(settled ? "info" : "warning", h("p", {}, text), h("div", { class: "actions" }, actions));
}
