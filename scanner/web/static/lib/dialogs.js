import { button, fill, h } from "./dom.js";
import { say } from "./texts.js";

const TOAST_MS = 8000;
let toastTimer;

export const closeToast = () => fill(document.getElementById("toast"));

/** Say what has happened. `undo` is an async function, and gets a button. */
export function toast(message, { undo, kind = "" } = {}) {
  const take = attempt(() => {
    closeToast();
    return undo();
  });
  fill(document.getElementById("toast"), h("div", { class: `toast ${kind}` },
    h("p", {}, message),
    undo && button(say("dialogs.undo"), take, { "data-key": `undo ${message}` }),
    button("✕", closeToast, { class: "button close", "aria-label": say("dialogs.close_message") })));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(closeToast, TOAST_MS + 40 * message.length);
}

/** Wrap an event handler: it runs once at a time, its control looks busy, and a failure is shown. */
export function attempt(action) {
  let running = false;
  return async (event) => {
    if (event?.type === "submit") event.preventDefault();
    if (running) return;
    const control = event?.submitter ?? event?.currentTarget;
    running = true;
    control?.setAttribute?.("aria-busy", "true");
    try {
      await action(event);
    } catch (error) {
      if (error.name !== "AbortError") toast(error.message, { kind: "failed" });
    } finally {
      running = false;
      control?.removeAttribute?.("aria-busy");
    }
  };
}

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
        button(say("dialogs.cancel"), () => dialog.close()),
        button(verb, () => dialog.close("yes"), { class: "button primary" })));
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}
