import { request } from "./api.js";
import { dealerScreen } from "./dealer.js";
import { invite } from "./dialogs.js";
import { fill, h, heading } from "./dom.js";
import { homeScreen } from "./home.js";
import { LiveGame } from "./live.js";
import { printScreen } from "./print.js";
import { rankingScreen } from "./ranking.js";
import { reviewScreen } from "./review.js";
import { newGameScreen, settingsScreen } from "./settings.js";

// A screen is a function that gives { content, update }. `update` is called whenever its game changes.
const SCREENS = {
  "": homeScreen,
  new: (setup) => newGameScreen(setup, false),
  deal: (setup) => newGameScreen(setup, true),
  print: printScreen,
};
const GAME_SCREENS = { "": rankingScreen, dealer: dealerScreen, settings: settingsScreen, sheet: reviewScreen };

const main = document.getElementById("screen");
const setupLoaded = request("GET", "/api/setup");
let live = null;
let visits = 0;

async function route() {
  const visit = ++visits;
  const [name = "", id, part = "", item] = location.hash.replace(/^#\/?/, "").split("/");
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  if (live) live.onchange = () => {};
  if (live && (name !== "game" || live.game.id !== id)) {
    live.stop();
    live = null;
  }
  try {
    const setup = await setupLoaded;
    if (name === "game" && !live) {
      const opened = await LiveGame.open(id);
      if (visit !== visits) return opened.stop();
      live = opened;
    }
    const make = name === "game" ? pick(GAME_SCREENS, part) : pick(SCREENS, name);
    const screen = await make(setup, live, item);
    if (visit === visits) show(screen);
  } catch (error) {
    if (visit === visits) show(problemScreen(error.message));
  }
}

const pick = (screens, name) => (Object.hasOwn(screens, name) ? screens[name] : screens[""]);

function show(screen) {
  fill(main, screen.content);
  const update = () => (live?.deleted ? fill(main, problemScreen("This game has been deleted.").content) : screen.update?.());
  if (live) live.onchange = update;
  update();
  const title = main.querySelector("h1");
  document.title = `${title.textContent} · Welcome To… companion`;
  title.focus({ preventScroll: true });
  window.scrollTo(0, 0);
}

function problemScreen(message) {
  const back = h("a", { class: "button", href: live && !live.deleted ? live.link : "#/" }, "Go back");
  return { content: h("section", { class: "card empty" }, heading("Nothing to show"), h("p", {}, message), back) };
}

document.getElementById("invite").addEventListener("click", async () => invite((await setupLoaded).link));
window.addEventListener("hashchange", route);
route();
