import { choices, fileButton, fill, h, notice } from "./dom.js";
import { remember, remembered } from "./memory.js";
import { formWith, get, post } from "./requests.js";
import { say } from "./texts.js";

const UPLOADED = "uploaded town";

/**
 * The built-in towns, those in `kept`, and one from a TOML file. `onchange` hears the chosen town at once and
 * on each change. `first` is the town to start with.
 */
export function townChooser(setup, onchange, { first = setup.towns[0], kept = [] } = {}) {
  const towns = [];
  const tiles = h("div");
  const messages = h("div", { class: "stack", role: "status" });
  const offer = (town) => {
    const known = towns.findIndex(({ template }) => JSON.stringify(template) === JSON.stringify(town.template));
    return known < 0 ? towns.push(town) - 1 : known;
  };
  const choose = (index) => {
    const options = towns.map((town, n) => [String(n), town.title || say("towns.your_town"), picture(town, n < setup.towns.length)]);
    fill(tiles, choices(say("towns.town"), "town", options, String(index)));
    fill(messages, towns[index].notes.map((note) => notice("info", note)));
    onchange(towns[index]);
  };
  const upload = async ([file]) => {
    try {
      const town = await post("/api/templates", formWith("template", file));
      remember(UPLOADED, town);
      choose(offer(town));
    } catch (error) {
      fill(messages, notice("error", h("strong", {}, `${file.name}: `), error.message));
    }
  };
  tiles.addEventListener("change", (event) => choose(Number(event.target.value)));
  [...setup.towns, ...kept, remembered(UPLOADED)].filter(Boolean).forEach(offer);
  choose(offer(first));
  return h("div", { class: "towns" }, tiles, fileButton(say("towns.upload_template"), upload, { style: "quiet" }), messages);
}

const picture = (town, builtIn) => (builtIn ? town.icon : "tree");

/** Those that were designed on the page, unless they still have mistakes. */
export const keptTowns = async (signal) => (await get("/api/towns", { signal })).filter((town) => town.sound);
