import { say } from "../lib/texts.js";
import { switchedCard } from "./switches.js";

const LIGHTS = {
  key: "lights",
  picture: "bulb",
  title: say("designer_lights.lights"),
  help: say("designer_lights.neighbours_equal_or"),
  fresh: () => ({}),
};

/** @param {import("./switches.js").Editor} editor */
export const lightsCard = (editor) => switchedCard(editor, LIGHTS, () => null);
