import { formWith, request } from "./api.js";
import { choices, fileButton, fill, h, notice } from "./dom.js";

/** The built-in towns, and one from a TOML file. `onchange` is called with the chosen town. */
export function townChooser(setup, onchange) {
  const towns = [...setup.towns];
  const tiles = h("div");
  const messages = h("div", { role: "status" });
  const choose = (index) => {
    const options = towns.map((town, n) => [String(n), town.title || "Your town", picture(town, n < setup.towns.length)]);
    fill(tiles, choices("Town", "town", options, String(index)));
    fill(messages, towns[index].notes.map((note) => notice("info", note)));
    onchange(towns[index]);
  };
  const upload = async ([file]) => {
    try {
      towns[setup.towns.length] = await request("POST", "/api/templates", formWith("template", file));
      choose(setup.towns.length);
    } catch (error) {
      fill(messages, notice("error", h("strong", {}, `${file.name}: `), error.message));
    }
  };
  tiles.addEventListener("change", (event) => choose(Number(event.target.value)));
  choose(0);
  return h("div", { class: "towns" }, tiles, fileButton("Upload a template…", upload, { style: "quiet" }), messages);
}

const picture = (town, builtIn) => (!builtIn ? "tree" : town.ducklings ? "yellow" : "house");
