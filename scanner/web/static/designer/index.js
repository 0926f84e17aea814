import { useStyles } from "../lib/dom.js";
import { editorScreen } from "./editor.js";
import { listScreen } from "./list.js";
import { playtestScreen } from "./playtest.js";

useStyles(new URL("style.css", import.meta.url));

export const ROUTES = { towns: listScreen, "towns/:id": editorScreen, "towns/:id/playtest": playtestScreen };
