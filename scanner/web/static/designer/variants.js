// The designer's tabs for the variants.

import { say } from "../lib/texts.js";
import { conesCard } from "./cones.js";
import { ducklingsPanel } from "./ducklings.js";
import { eggsCard } from "./eggs.js";
import { freeBoxesCard } from "./free-boxes.js";
import { lightsCard } from "./lights.js";

const EXTRAS = { lights: lightsCard, eggs: eggsCard, cones: conesCard, extras: freeBoxesCard };

/** @param {import("./switches.js").Editor} editor */
const extrasPanel = (editor) => Object.values(EXTRAS).map((card) => card(editor));

export const VARIANT_TABS = [
  { name: say("designer_variants.ducklings"), picture: "yellow", panel: ducklingsPanel, keys: ["ducklings"] },
  { name: say("designer_variants.extras"), picture: "extras", panel: extrasPanel, keys: Object.keys(EXTRAS) },
];
