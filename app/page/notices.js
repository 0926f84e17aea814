// What the app says of itself: a strip on every screen, and lines on the home screen.

import { attempt, toast } from "../../scanner/web/static/lib/dialogs.js";
import { button, fill, h, notice } from "../../scanner/web/static/lib/dom.js";
import { remember, remembered } from "../../scanner/web/static/lib/memory.js";
import { say } from "../../scanner/web/static/lib/texts.js";
import { changes, state } from "./state.js";
import { restartUpdated } from "./updates.js";

const TOLD_OF_HOME_SCREEN = "told of the home screen";
const DAY_MS = 24 * 60 * 60 * 1000;

const update = attempt(async () => {
  if (!(await restartUpdated())) toast(say("app.close_apps_other"));
});

export function showStrip() {
  const [text, bar, control] = [
    h("p", { role: "status" }),
    h("progress", { "aria-label": say("app.download") }),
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
    const why = isSecureContext ? say("app.private_window_or") : say("app.browser_stores_them");
    fill(
      unkept,
      !state.isKept &&
        notice(
          "warning",
          h("strong", {}, `${say("app.games_lost_when")} `),
          why,
          ` ${say("app.save_backup_to")}`,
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
  if (state.failure) return [state.failure, button(say("app.reload"), () => location.reload())];
  if (state.isCutOff && state.hasUpdate)
    return [say("app.newer_version_has"), button(say("app.update"), update)];
  if (state.isCutOff) return [say("app.download_broke_off")];
  if (state.isHeldUp) return [say("app.waiting_for_another")];
  if (state.downloaded < 1)
    return [state.isStarted ? say("app.downloading_rest_to") : say("app.downloading_app_just")];
  return [state.isStarted ? "" : say("app.opening_your_games")];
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
          h(
            "div",
            { class: "bar" },
            h("strong", {}, say("app.new_version_ready")),
            button(say("app.update"), update),
          ),
        ),
      state.isKept && state.isInstalled === false && notice("warning", say("app.browser_would_not")),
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
    h("strong", {}, say("app.add_to_your")),
    h("p", {}, say("app.tap_share_then")),
    button(say("app.not_now"), dismiss, { class: "button quiet" }),
  );

export const storageAdvice = () => [
  `${say("app.games_photos_towns")} `,
  h("a", { href: new URL("../../licences.html", import.meta.url) }, say("app.licences")),
];
