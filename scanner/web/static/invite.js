import { attempt, confirmed, openDialog } from "./lib/dialogs.js";
import { button, h } from "./lib/dom.js";
import { platform } from "./lib/platform.js";
import { change, get, newId } from "./lib/requests.js";

/** The link is asked for each time, because it may have been revoked since the page was opened. */
export async function invite() {
  const { link, host } = platform.isApp ? {} : await get("/api/link");
  const revoke = attempt(async () => {
    if (!(await confirmed("Revoke the link?", "Every phone is shut out until it scans the new code. The games stay.", "Revoke"))) return;
    await change("POST", "/api/link");
    dialog.close();
    await invite();
  });
  const content = link
    ? [
      h("img", { class: "qr", src: `/link.svg?fresh=${newId()}`, alt: "QR code of the link below" }),
      h("p", {}, "Scan this with a phone on the same Wi-Fi. Anyone with the link can see and change the games."),
      h("p", { class: "link" }, link),
    ]
    : platform.isApp ? [
      h("p", {}, "The app keeps a game on this phone alone. To give other phones the same cards, tap “Share the cards” at the dealer."),
      h("p", {}, "For every phone to send its own sheet to one ranking, install the companion on a computer, and start it with ", h("code", {}, "scanner serve --lan"), ". A backup takes your games there."),
    ]
    : h("p", {}, "Only this computer can reach the page. To let phones in, start it again with ", h("code", {}, "scanner serve --lan"), ".");
  const dialog = openDialog("Invite the table",
    h("h2", {}, "Invite the table"),
    content,
    h("div", { class: "actions" }, button("Close", () => dialog.close()), link && host && button("Revoke the link", revoke, { class: "button quiet" })));
}
