import { ROUTES as TOWNS } from "./designer/index.js";
import { ROUTES as GAMES } from "./game/index.js";
import { homeScreen } from "./home.js";
import { invite } from "./invite.js";
import { attempt } from "./lib/dialogs.js";
import { resumeOutbox } from "./lib/outbox.js";
import { tellOfFailedPhotos } from "./lib/photos.js";
import { resumeChanges } from "./lib/requests.js";
import { startRouter } from "./lib/router.js";
import { guardTaps } from "./lib/taps.js";
import { printScreen } from "./print.js";
import { ROUTES as TOURNAMENTS } from "./tournaments/index.js";

document.getElementById("invite").addEventListener("click", attempt(invite));
guardTaps();
tellOfFailedPhotos();
resumeOutbox();
resumeChanges();
startRouter({ "": homeScreen, print: printScreen, "print/town/:town": printScreen, ...GAMES, ...TOWNS, ...TOURNAMENTS });
