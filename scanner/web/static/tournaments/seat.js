// Saying whose a sheet is, and settling those that are not counted.

import { attempt } from "../lib/dialogs.js";
import { button, fill, h, labelled, notice, signed } from "../lib/dom.js";
import { get } from "../lib/requests.js";
import { menu, nameOptions, roundOptions, seatsOf } from "./frame.js";

const setAside = (live, id, text, style = "") =>
  button(text, attempt(() => live.change("POST", "/tournament/aside", { sheets: [id] })), { class: `button ${style}`, "data-key": `aside ${id}` });

/** On a sheet's own screen. A suggested player is only filled in: a person has to confirm it. */
export function seatCard(live) {
  const { id } = live.state.sheet;
  const card = h("section", { class: "card stack", "aria-label": "Seat" });
  let shown;
  live.watch(async ({ sheet }) => {
    const now = sheet && `${sheet.name} ${sheet.standing}`;
    if (!now || now === shown) return;
    shown = now;
    const event = await get(live.home).catch(() => null);
    if (!event) shown = null;
    if (!event || shown !== now) return;
    const seat = seatsOf(event).find((one) => one.id === id);
    const claim = seat ?? event.uncounted.find((one) => one.id === id) ?? {};
    const player = menu([["", "Choose…"], ...nameOptions(event.players)], claim.player, { required: true });
    const round = menu([["", "Choose…"], ...roundOptions(event)], claim.round, { required: true });
    const submit = attempt(() => live.change("POST", "/tournament/seat", { sheets: [id], player: player.value, round: Number(round.value) }));
    const form = h("form", { class: "stack", onsubmit: submit },
      h("div", { class: "pair" }, labelled("Played by", player), labelled("In round", round)),
      h("div", { class: "actions" },
        h("button", { class: `button ${seat ? "" : "primary"}` }, "Seat this sheet"),
        claim.standing !== "aside" && setAside(live, id, "Set it aside", "quiet")));
    fill(card, seat ? h("details", {}, h("summary", {}, "Someone else's, another round's, or spoilt?"), form) : [h("h2", {}, "Whose sheet is this?"), form]);
  });
  return card;
}

/** A sheet that is not counted, with what can be done about it. */
export function uncountedNotice(live, sheet, sheetLink) {
  const { id, name, rival, settled } = sheet;
  const look = (one, text, style = "quiet") => h("a", { class: `button ${style}`, href: sheetLink(one), "data-key": `look ${one}` }, text);
  const actions = settled ? [look(id, "Look at it")]
    : rival ? [
      setAside(live, id, `Keep ${rival.name}: ${signed(rival.points)} before temps`),
      setAside(live, rival.id, `Count ${name}: ${signed(sheet.points)} before temps`),
      look(rival.id, `See ${rival.name}`),
      look(id, `See ${name}`)]
    : [look(id, "Say whose it is", ""), setAside(live, id, "Set it aside", "quiet")];
  const text = sheet.text || `${name}${sheet.player ? `, of ${sheet.player},` : ""} is set aside.`;
  return notice(settled ? "info" : "warning", h("p", {}, text), h("div", { class: "actions" }, actions));
}
