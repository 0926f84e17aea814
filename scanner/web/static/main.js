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

// The cookie has the token by now, and in the address it would end up in bookmarks and screenshots.
history.replaceState(null, "", location.pathname + location.hash);

document.getElementById("invite").addEventListener("click", attempt(invite));
guardTaps();
tellOfFailedPhotos();
resumeOutbox();
resumeChanges();
startRouter({ "": homeScreen, print: printScreen, "print/town/:town": printScreen, ...GAMES });
