// The scorer, off the page's thread. page/scorer.js is the other end of its messages.

import { promptGarbageCollection } from "./buffers.js";
import { GamesFolder } from "./games-folder.js";
import { mount } from "./mount.js";
import { python, startPython } from "./python.js";

/**
 * @typedef {{ id: number, method: string, path: string, headers: [string, string][], body: Blob }} Request
 * @typedef {{ status: number, headers: [string, string][], pieces: Blob[] }} Answer
 * @typedef {{ start?: import("../page/release.js").Release, arrived?: string, request?: Request, cancel?: number }} ToWorker
 * @typedef {object} FromWorker
 * @property {{ isKept: boolean }} [started]
 * @property {string} [refusal] why it cannot start, for the user
 * @property {string} [crash] it can do nothing more
 * @property {string} [need] a part, once it is downloaded
 * @property {boolean} [isHeldUp] by another tab
 * @property {number} [id] of a request that has ended,
 * @property {Answer} [answer] and its answer, unless it failed or was cancelled
 */

const LARGE_BYTES = 100_000;

/** @param {FromWorker} message */
const tell = (message) => postMessage(message);

/** @type {Map<string, () => void>} */
const arrivals = new Map();

/** @type {(part: string) => Promise<void>} */
const downloaded = (part) =>
  new Promise((resolve) => {
    arrivals.set(part, resolve);
    tell({ need: part });
  });

const folder = new GamesFolder((isHeldUp) => tell({ isHeldUp }));

/** @type {any} app/platform/scorer.py */
let scorer;

/** @param {import("../page/release.js").Release} release */
async function start(release) {
  const [, isKept] = await Promise.all([startPython(release, downloaded), folder.find()]);
  if (folder.storage) mount(python, "/games", folder.storage);
  scorer = python.pyimport("app.platform.scorer").Scorer();
  const refusal = await folder.whileOpen(() => scorer.open_games());
  promptGarbageCollection();
  tell(refusal ? { refusal } : { started: { isKept } });
}

/** @param {Request} request */
async function handle(request) {
  try {
    /** @type {Answer | undefined} */
    const answer = await folder.whileOpen(() => scorer.answer(request));
    tell({ id: request.id, answer });
  } catch (error) {
    if (/** @type {Error} */ (error).name !== "PythonError") throw error;
    console.error(error);
    tell({ id: request.id });
  }
  if (request.body.size > LARGE_BYTES) promptGarbageCollection();
}

/** @param {unknown} error */
const crashed = (error) => tell({ crash: String(error) });

addEventListener("message", (/** @type {MessageEvent<ToWorker>} */ { data }) => {
  if (data.start) start(data.start).catch(crashed);
  if (data.arrived) arrivals.get(data.arrived)?.();
  if (data.request) handle(data.request).catch(crashed);
  if (data.cancel) scorer.cancel(data.cancel);
});

// This is how a fatal error in the middle of Python's event loop shows.
addEventListener("unhandledrejection", ({ reason }) => reason?.pyodide_fatal_error && crashed(reason));
