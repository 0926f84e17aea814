// The same cards on phones that have no server between them.

import { attempt, openDialog, toast } from "../lib/dialogs.js";
import { button, h, heading } from "../lib/dom.js";
import { change, get } from "../lib/requests.js";
import { say } from "../lib/texts.js";
import { gameLink } from "./frame.js";

const AT_A_TABLE = say("shared_deal.scan_with_another");
const ALONE = say("shared_deal.whoever_opens_plays");

/** @param {{ home: string, state: any }} live */
export async function shareDeal(live) {
  const page = encodeURIComponent(location.origin + location.pathname);
  const { link, svg } = await get(`${live.home}/dealer/link?page=${page}`);
  const picture = svg && URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  const address = h("input", {
    readonly: true,
    value: link,
    "aria-label": say("shared_deal.link"),
    onfocus: () => address.select(),
  });
  const send = attempt(async () => {
    if (navigator.share) return navigator.share({ title: live.state.title, url: link });
    await navigator.clipboard.writeText(link);
    dialog.close();
    toast(say("shared_deal.link_copied"));
  });
  const dialog = openDialog(
    say("shared_deal.share_cards"),
    h("h2", {}, say("shared_deal.share_cards")),
    picture
      ? h("img", { class: "qr", src: picture, alt: say("shared_deal.qr_code") })
      : h("p", {}, say("shared_deal.town_too_large")),
    h("p", {}, live.state.options.mode === "standard" ? AT_A_TABLE : ALONE),
    h("div", { class: "field" }, address),
    h(
      "div",
      { class: "actions" },
      button(say("shared_deal.close"), () => dialog.close()),
      navigator.clipboard &&
        button("share" in navigator ? say("shared_deal.send_link") : say("shared_deal.copy_link"), send, {
          class: "button primary",
          autofocus: true,
        }),
    ),
  );
  dialog.addEventListener("close", () => picture && URL.revokeObjectURL(picture));
}

/** @param {{ params: Record<string, string>, signal: AbortSignal }} visit */
export async function sharedDealScreen({ params, signal }) {
  const { id } = await change("POST", "/api/games/shared", { token: params.token });
  if (!signal.aborted) location.replace(`${gameLink(id)}/dealer`);
  return heading(say("shared_deal.opening_cards"));
}
