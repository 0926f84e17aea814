// The running release's files, downloaded behind the first screen. Each is kept as it arrives, so a download
// that breaks off goes on with the file that it had got to.

import { pause } from "../../scanner/web/static/lib/requests.js";
import { download, missingFiles, opening } from "./cache.js";
import { ROOT, RUNNING } from "./release.js";
import { report } from "./state.js";
import { downloadUpdate, keepFirstPage, watchForUpdates } from "./updates.js";

const RETRY_MS = 3000;
const SERVICE_WORKER_MS = 10000;
const AT_ONCE = 4;

/** @type {Set<import("./release.js").ReleaseFile>} */
const missing = new Set(RUNNING.files);
const arrivals = new EventTarget();

/** @type {(part: string) => boolean} */
const isHere = (part) => ![...missing].some((file) => file.part === part);

/** @param {string} part */
export async function downloaded(part) {
  while (!isHere(part)) await eventOf(arrivals, "file");
}

/** Gives whether the service worker serves this page, and so the workers that it starts. */
export const serving = (async () => {
  const workers = navigator.serviceWorker;
  const control = async () => {
    await workers.register(`${ROOT}service-worker.js`);
    (await workers.ready).active?.postMessage("claim");
    while (!workers.controller) await eventOf(workers, "controllerchange");
  };
  if (!workers?.controller) await Promise.race([control(), pause(SERVICE_WORKER_MS)]).catch(() => {});
  return Boolean(workers?.controller);
})();

export async function downloadRelease() {
  const queue = await missingFiles(RUNNING);
  for (const file of RUNNING.files) if (!queue.includes(file)) missing.delete(file);
  arrivals.dispatchEvent(new Event("file"));
  const total = queue.reduce((sum, { size }) => sum + size, 0);
  const bytes = new Map();
  let hasRoom = true;

  /** @param {import("./release.js").ReleaseFile} file */
  const fetchFile = async (file) => {
    const onProgress = (/** @type {number} */ count) => {
      const done = [...bytes.set(file, Math.min(count, file.size)).values()].reduce((sum, one) => sum + one);
      report({ downloaded: Math.min(Math.floor((100 * done) / total), 99) / 100 });
    };
    if (!(await download(file, onProgress))) hasRoom = false;
    missing.delete(file);
    arrivals.dispatchEvent(new Event("file"));
  };
  const fetchPart = async (/** @type {string} */ part) => {
    const files = [...missing].filter((file) => file.part === part).values();
    const line = async () => {
      for (const file of files) await fetchFile(file).then(() => report({ isCutOff: false }));
    };
    await Promise.allSettled(Array.from({ length: AT_ONCE }, line));
    if (part === "page" && isHere(part)) await keepFirstPage().catch(() => {}); // or else it is kept at the end
    return isHere(part);
  };

  if (queue.length) report({ downloaded: 0 });
  for (const part of new Set(queue.map(({ part }) => part))) {
    while (!(await fetchPart(part))) {
      report({ isCutOff: true });
      await downloadUpdate().catch(() => {}); // the host may have replaced this release meanwhile
      await Promise.race([pause(RETRY_MS), eventOf(window, "online")]);
    }
  }
  const isInstalled = hasRoom && Boolean(await opening) && (await serving);
  report({ downloaded: 1, isCutOff: false, isInstalled });
  watchForUpdates();
}

/**
 * @param {EventTarget} target
 * @param {string} type
 */
function eventOf(target, type) {
  return new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));
}
