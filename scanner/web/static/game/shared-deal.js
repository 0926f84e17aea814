// The same cards on phones that have no server between them.

import { attempt, openDialog, toast } from "../lib/dialogs.js";
import { button, h, heading } from "../lib/dom.js";
import { change, get } from "../lib/requests.js";
import { gameLink } from "./frame.js";

const AT_A_TABLE =
  "Scan this with another phone, and it shows the same cards. From then on each phone turns its own, so make every move on all of them. One that loses step can scan the code again. A new game needs a new code.";
const ALONE = "Whoever opens this plays the same cards, from the first round.";

/** @param {{ home: string, state: any }} live */
export async function shareDeal(live) {
  const page = encodeURIComponent(location.origin + location.pathname);
  const { link, svg } = await get(`${live.home}/dealer/link?page=${page}`);
  const picture = svg && URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  const address = h("input", {
    readonly: true,
    value: link,
    "aria-label": "The link",
    onfocus: () => address.select(),
  });
  const send = attempt(async () => {
    if (navigator.share) return navigator.share({ title: live.state.title, url: link });
    await navigator.clipboard.writeText(link);
    dialog.close();
    toast("The link is copied.");
  });
  const dialog = openDialog(
    "Share the cards",
    h("h2", {}, "Share the cards"),
    picture
      ? h("img", { class: "qr", src: picture, alt: "QR code of the link" })
      : h("p", {}, "This town is too large for a QR code, so send the link."),
    h("p", {}, live.state.options.mode === "standard" ? AT_A_TABLE : ALONE),
    h("div", { class: "field" }, address),
    h(
      "div",
      { class: "actions" },
      button("Close", () => dialog.close()),
      navigator.clipboard &&
        button("share" in navigator ? "Send the link" : "Copy the link", send, {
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
  return heading("Opening the cards…");
}
