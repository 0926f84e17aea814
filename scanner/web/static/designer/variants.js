// The designer's tabs for the variants.

import { conesCard } from "./cones.js";
import { ducklingsPanel } from "./ducklings.js";
import { eggsCard } from "./eggs.js";
import { freeBoxesCard } from "./free-boxes.js";
import { lightsCard } from "./lights.js";

const EXTRAS = { lights: lightsCard, eggs: eggsCard, cones: conesCard, extras: freeBoxesCard };

/** @param {import("./switches.js").Editor} editor */
const extrasPanel = (editor) => Object.values(EXTRAS).map((card) => card(editor));

export const VARIANT_TABS = [
  { name: "Ducklings", picture: "yellow", panel: ducklingsPanel, keys: ["ducklings"] },
  { name: "Extras", picture: "extras", panel: extrasPanel, keys: Object.keys(EXTRAS) },
];
