import { button, h } from "./dom.js";

const TOAST_MS = 6000;
let toastTimer;

export function toast(message) {
  const region = document.getElementById("toast");
  region.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => region.replaceChildren(), TOAST_MS);
}

/** Wrap an event handler, so that a failure is shown to the user. */
export const attempt = (action) => async (event) => {
  try {
    await action(event);
  } catch (error) {
    toast(error.message);
  }
};

export function openDialog(label, ...content) {
  const dialog = h("dialog", { "aria-label": label, onclose: () => dialog.remove() }, h("div", {}, content));
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function confirmed(question, consequence, verb) {
  return new Promise((resolve) => {
    const dialog = openDialog(question,
      h("h2", {}, question),
      h("p", {}, consequence),
      h("div", { class: "actions" },
        button("Cancel", () => dialog.close()),
        button(verb, () => dialog.close("yes"), { class: "button primary" })));
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}

export function invite(link) {
  const content = link
    ? [
      h("img", { class: "qr", src: "/link.svg", alt: "QR code of the link below" }),
      h("p", {}, "Scan this with a phone on the same Wi-Fi. Anyone with the link can see and change the games."),
      h("p", { class: "link" }, link),
    ]
    : h("p", {}, "Only this computer can reach the page. To let phones in, start it again with ",
      h("code", {}, "scanner serve --lan"), ".");
  const dialog = openDialog("Invite the table",
    h("h2", {}, "Invite the table"),
    content,
    h("div", { class: "actions" }, button("Close", () => dialog.close())));
}
