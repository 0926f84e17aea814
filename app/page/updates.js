// A new release is downloaded whole, and takes over when the app is next opened with no other tab.

import { pause } from "../../scanner/web/static/lib/requests.js";
import { download, keep, missingFiles, opening, received } from "./cache.js";
import { ROOT, RUNNING, releaseIn } from "./release.js";
import { report, state } from "./state.js";

const NEXT_PAGE = `${ROOT}next.html`;
const TABS = `tabs of ${ROOT}`; // a lock, which every open tab shares
const RELOAD_MS = 400; // within which the page before a reload has usually given up its share
const CLOSING_MS = 3000; // within which a closed tab has, even on a busy phone
const CHECK_EVERY_MS = 15 * 60 * 1000;

/** @param {string} url */
const keptPage = async (url) => (await (await opening)?.match(url))?.text();

/** Makes the next release the one that opens. Gives whether there was a whole one. */
async function switchOver() {
  const next = await keptPage(NEXT_PAGE);
  const isWhole = next && !(await missingFiles(releaseIn(next))).length;
  return isWhole && (await keep(ROOT, next, "html")) && (await opening)?.delete(NEXT_PAGE);
}

/** Call it before anything else has started. Gives whether the page must now be reloaded. */
export async function switchIfUpdated() {
  if (!(await opening) || !navigator.locks) return false;
  const next = await keptPage(NEXT_PAGE);
  const alone = () => navigator.locks.request(TABS, { signal: AbortSignal.timeout(RELOAD_MS) }, switchOver);
  if (next && (await alone().catch(() => false))) return true;
  await new Promise((shared) => navigator.locks.request(TABS, { mode: "shared" }, () => new Promise(shared)));
  report({ hasUpdate: Boolean(next) });
  return false;
}

/** Gives false if another tab stays open. It switches before the reload, which could mistake this tab for one. */
export async function restartUpdated() {
  const deadline = Date.now() + CLOSING_MS;
  while (!(await isOnlyTab())) {
    if (Date.now() > deadline) return false;
    await pause(100);
  }
  await switchOver();
  location.reload();
  return true;
}

async function isOnlyTab() {
  const { held = [] } = await navigator.locks.query();
  return held.filter(({ name }) => name === TABS).length <= 1;
}

const publishedPage = async () => new TextDecoder().decode(await received(`${ROOT}index.html`, "no-store"));

/** So that the app opens with no network, even if only to say that its download is not done. */
export async function keepFirstPage() {
  if (await keptPage(ROOT)) return;
  const page = await publishedPage();
  if (releaseIn(page).version === RUNNING.version) await keep(ROOT, page, "html");
}

/** Rejects if it is cut off. The next try goes on from there. */
export async function downloadUpdate() {
  const cache = await opening;
  const page = await publishedPage();
  const release = releaseIn(page);
  const missing = await missingFiles(release);
  if (release.version !== RUNNING.version) {
    for (const file of missing) if (!(await download(file))) return;
    report({ hasUpdate: await keep(NEXT_PAGE, page, "html") });
  } else if (cache && !missing.length && (await keep(ROOT, page, "html"))) {
    await cache.delete(NEXT_PAGE);
    report({ hasUpdate: false });
    const used = new Set([ROOT, ...release.files.map(({ url }) => url)]);
    if (await isOnlyTab())
      for (const { url } of await cache.keys()) if (!used.has(url)) await cache.delete(url);
  }
}

/** An installed app may stay open for weeks. */
export function watchForUpdates() {
  let checked = -Infinity;
  const check = () => {
    if (document.hidden || !state.isInstalled || Date.now() - checked < CHECK_EVERY_MS) return;
    checked = Date.now();
    downloadUpdate().catch(() => {
      checked = -Infinity;
    });
  };
  document.addEventListener("visibilitychange", check);
  addEventListener("online", check);
  check();
}
