import { switchedCard } from "./switches.js";

const LIGHTS = {
  key: "lights",
  picture: "bulb",
  title: "Lights",
  help: "Neighbours that are equal or rise by one are joined. Each street scores its longest string.",
  fresh: () => ({}),
};

/** @param {import("./switches.js").Editor} editor */
export const lightsCard = (editor) => switchedCard(editor, LIGHTS, () => null);
