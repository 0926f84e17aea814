// A route such as "game/:id/dealer" leads to a screen: an async function of { setup, params, signal } that
// gives the content, with one h1. The signal aborts when the screen is left.

import { confirmed } from "./dialogs.js";
import { fill, h, heading } from "./dom.js";
import { get, pause } from "./requests.js";
import { say } from "./texts.js";

const RETRY_MS = 1500;
const main = document.getElementById("screen");
let routes;
let setup;
let visit;
let unsaved; // { hasWork, consequence } of the screen that is shown

export function startRouter(table) {
  routes = table;
  window.addEventListener("hashchange", leave);
  reopenScreen();
}

/** While `hasWork()` holds, a link, Back or a reload that would lose it asks first. */
export function askBeforeLeaving(signal, hasWork, consequence) {
  unsaved = { hasWork, consequence };
  window.addEventListener("beforeunload", (event) => hasWork() && event.preventDefault(), { signal });
}

/** No browser lets a page stop Back, so the old address is put on top again until the user has answered. */
async function leave({ oldURL, newURL }) {
  if (!oldURL || !unsaved?.hasWork()) return reopenScreen();
  history.pushState(null, "", oldURL);
  if (!(await confirmed(say("router.leave_without_saving"), unsaved.consequence, say("router.leave")))) return;
  unsaved = null;
  location.replace(newURL);
}

export async function reopenScreen() {
  unsaved = null;
  visit?.abort();
  visit = new AbortController();
  const { signal } = visit;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  main.inert = true;
  const [screen, params] = match(location.hash.replace(/^#\/?/, "").split("/"));
  for (let first = true; !signal.aborted; first = false) {
    try {
      setup ??= await get("/api/setup", { signal });
      return present(await screen({ setup, params, signal }), signal);
    } catch (error) {
      if (first || !error.passing) present(problem(error), signal);
      if (!error.passing) return;
      await pause(RETRY_MS);
    }
  }
}

function match(parts) {
  for (const [pattern, screen] of Object.entries(routes)) {
    const wanted = pattern.split("/");
    if (wanted.length !== parts.length || !wanted.every((part, n) => part.startsWith(":") || part === parts[n])) continue;
    return [screen, Object.fromEntries(wanted.map((part, n) => [part.slice(1), parts[n]]))];
  }
  return [routes[""], {}];
}

function present(content, signal) {
  if (signal.aborted) return;
  main.inert = false;
  fill(main, content);
  const title = main.querySelector("h1");
  document.title = say("router.title_welcome_to", { title: title.textContent });
  title.focus({ preventScroll: true });
  window.scrollTo(0, 0);
}

function problem(error) {
  return h("section", { class: "card empty" },
    heading(error.passing ? say("router.waiting_for_scorer") : say("router.nothing_to_show")),
    h("p", {}, error.message),
    error.passing ? h("p", { class: "facts" }, say("router.screen_opens_by")) : h("a", { class: "button", href: "#/" }, say("router.all_games")));
}
