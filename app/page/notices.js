// What the app says of itself: a strip on every screen, and lines on the home screen.

import { attempt, toast } from "../../scanner/web/static/lib/dialogs.js";
import { button, fill, h, notice } from "../../scanner/web/static/lib/dom.js";
import { remember, remembered } from "../../scanner/web/static/lib/memory.js";
import { changes, state } from "./state.js";
import { isOnlyTab } from "./updates.js";

const TOLD_OF_HOME_SCREEN = "told of the home screen";
const DAY_MS = 24 * 60 * 60 * 1000;

const update = attempt(async () => {
  if (await isOnlyTab()) location.reload();
  else toast("Close the app's other tabs first.");
});

export function showStrip() {
  const [text, bar, control] = [
    h("p", { role: "status" }),
    h("progress", { "aria-label": "Download" }),
    h("span"),
  ];
  const strip = h("div", { class: "app-strip" }, text, control, bar);
  const unkept = h("div", { class: "app-unkept" });
  const show = () => {
    const [message, action] = stripContent();
    strip.hidden = !message;
    strip.classList.toggle("warning", Boolean(state.failure || state.isCutOff || state.isHeldUp));
    if (text.textContent !== message) {
      text.textContent = message;
      fill(control, action);
    }
    bar.hidden = state.downloaded === 1;
    bar.value = state.downloaded;
    const why = isSecureContext
      ? "This is a private window, or the browser refuses to store anything."
      : "A browser stores them only at an https address.";
    fill(
      unkept,
      !state.isKept &&
        notice(
          "warning",
          h("strong", {}, "Games are lost when this tab is closed. "),
          why,
          " Save a backup to keep them.",
        ),
    );
  };
  document.body.append(strip);
  document.getElementById("screen")?.before(unkept);
  changes.addEventListener("change", show);
  show();
}

/** @returns {[string, Node?]} */
function stripContent() {
  if (state.failure) return [state.failure, button("Reload", () => location.reload())];
  if (state.isCutOff && state.hasUpdate)
    return ["A newer version has replaced this one.", button("Update", update)];
  if (state.isCutOff) return ["The download broke off. It goes on by itself when the network is back."];
  if (state.isHeldUp) return ["Waiting for another tab of this app. If this stays, close that tab."];
  if (state.downloaded < 1)
    return [
      state.isStarted
        ? "Downloading the rest, to work with no network…"
        : "Downloading the app, just this once…",
    ];
  return [state.isStarted ? "" : "Opening your games…"];
}

/** @param {AbortSignal} signal */
export function homeNotices(signal) {
  const region = h("div", { class: "stack" });
  const dismiss = () => {
    remember(TOLD_OF_HOME_SCREEN, Date.now());
    show();
  };
  const show = () =>
    fill(
      region,
      state.hasUpdate &&
        notice(
          "good",
          h("div", { class: "bar" }, h("strong", {}, "A new version is ready."), button("Update", update)),
        ),
      state.isKept &&
        state.isInstalled === false &&
        notice(
          "warning",
          "This browser would not store the app, so it needs the network each time. Is the phone full?",
        ),
      state.isKept &&
        safariMayClear() &&
        Date.now() - remembered(TOLD_OF_HOME_SCREEN) > 30 * DAY_MS &&
        homeScreenAdvice(dismiss),
    );
  changes.addEventListener("change", show, { signal });
  show();
  return region;
}

/** Every browser on an iPhone is Safari inside. */
const safariMayClear = () =>
  navigator.vendor.startsWith("Apple") && !matchMedia("(display-mode: standalone)").matches;

/** @param {() => void} dismiss */
const homeScreenAdvice = (dismiss) =>
  notice(
    "info",
    h("strong", {}, "Add this to your Home Screen"),
    h(
      "p",
      {},
      "Tap Share, then Add to Home Screen (on a Mac, Add to Dock). Otherwise Safari clears your games after a week without a visit. It starts empty there, so take any games along in a backup.",
    ),
    button("Not now", dismiss, { class: "button quiet" }),
  );

export const storageAdvice = () => [
  "Games, photos and towns are kept in this browser, and never leave it by themselves. A private window forgets them when it closes, and so does clearing the browser's data. ",
  h("a", { href: new URL("../../licences.html", import.meta.url) }, "Licences"),
];
