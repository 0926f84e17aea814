import { useStyles } from "../lib/dom.js";
import { editorScreen } from "./editor.js";
import { listScreen } from "./list.js";
import { playtestScreen } from "./playtest.js";

useStyles("/static/designer/style.css");

export const ROUTES = { towns: listScreen, "towns/:id": editorScreen, "towns/:id/playtest": playtestScreen };
