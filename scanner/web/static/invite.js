import { attempt, confirmed, openDialog } from "./lib/dialogs.js";
import { button, h } from "./lib/dom.js";
import { platform } from "./lib/platform.js";
import { change, get, newId } from "./lib/requests.js";
import { say } from "./lib/texts.js";

/** The link is asked for each time, because it may have been revoked since the page was opened. */
export async function invite() {
  const { link, host } = platform.isApp ? {} : await get("/api/link");
  const revoke = attempt(async () => {
    if (!(await confirmed(say("invite.revoke_link"), say("invite.every_phone_shut"), say("invite.revoke")))) return;
    await change("POST", "/api/link");
    dialog.close();
    await invite();
  });
  const content = link
    ? [
      h("img", { class: "qr", src: `/link.svg?fresh=${newId()}`, alt: say("invite.qr_code") }),
      h("p", {}, say("invite.scan_with_phone")),
      h("p", { class: "link" }, link),
    ]
    : platform.isApp ? [
      h("p", {}, say("invite.app_keeps_game")),
      h("p", {}, withCommand(say("invite.for_every_phone"))),
    ]
    : h("p", {}, withCommand(say("invite.only_computer_can")));
  const dialog = openDialog(say("invite.invite_table"),
    h("h2", {}, say("invite.invite_table")),
    content,
    h("div", { class: "actions" }, button(say("invite.close"), () => dialog.close()), link && host && button(say("invite.revoke_the_link"), revoke, { class: "button quiet" })));
}

const withCommand = (text) => text.split("`").map((part, index) => (index % 2 ? h("code", {}, part) : part));
