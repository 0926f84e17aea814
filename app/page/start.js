// The app's entry: the served page, with a worker as its scorer.

import { platform } from "../../scanner/web/static/lib/platform.js";
import { language, say } from "../../scanner/web/static/lib/texts.js";
import { promptGarbageCollection } from "../worker/buffers.js";
import { downloadRelease } from "./downloads.js";
import { homeNotices, showStrip, storageAdvice } from "./notices.js";
import { guardedReading } from "./reading-guard.js";
import { askScorer, startScorer, whenStarted } from "./scorer.js";
import { report } from "./state.js";
import { switchIfUpdated } from "./updates.js";

const PICTURES_KEPT = 12;
const BROKE_OFF = say("app.download_broke_off_before");

let hasAskedForStorage = false;

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
async function request(path, options = {}) {
  if (path === "/api/setup") return fetch(new URL(`../../setup-${language}.json`, import.meta.url)); // so the first screen need not wait
  const id = new Headers(options.headers).get("Idempotency-Key");
  if (options.method === "POST" && (id || path === "/api/backup") && !hasAskedForStorage) {
    hasAskedForStorage = true; // Firefox asks the user, so not before there is something to keep
    navigator.storage?.persist?.().catch(() => {});
  }
  if (!(id && options.body instanceof FormData)) return askScorer(path, options);
  await whenStarted();
  return guardedReading(id, () => askScorer(path, options)).finally(promptGarbageCollection);
}

/** @type {Map<string, Promise<string>>} the one unused for longest comes first */
const pictures = new Map();

/** @param {string} path */
function pictureUrl(path) {
  const url =
    pictures.get(path) ?? askScorer(path).then(async (answer) => URL.createObjectURL(await answer.blob()));
  pictures.delete(path);
  pictures.set(path, url);
  for (const [oldest, unused] of [...pictures].slice(0, -PICTURES_KEPT)) {
    pictures.delete(oldest);
    unused.then(
      (address) => setTimeout(() => URL.revokeObjectURL(address), 60000),
      () => {},
    );
  }
  return url;
}

if (await switchIfUpdated()) location.reload();
else if (!document.documentElement.classList.contains("old-browser")) {
  Object.assign(platform, { isApp: true, fetch: request, pictureUrl, homeNotices, storageAdvice });
  showStrip();
  startScorer();
  await import("../../scanner/web/static/main.js").catch(() => report({ failure: BROKE_OFF }));
  downloadRelease().then(promptGarbageCollection);
}
