// The page's requests go to a worker, in place of a server.

import { say } from "../../scanner/web/static/lib/texts.js";
import { downloaded, serving } from "./downloads.js";
import { RUNNING } from "./release.js";
import { report } from "./state.js";

const MOST_CRASHES = 3; // in a row
const CRASHED = say("app.app_stopped_perhaps");
const FAULT = say("app.app_could_not");
const FULL = say("app.nothing_was_changed");

/** @type {(detail: string, status: number) => Response} */
export const refusal = (detail, status) => new Response(JSON.stringify({ detail }), { status });

/** @type {Map<number, { method: string, resolve: (answer: Response) => void, reject: (error: Error) => void }>} */
const waiting = new Map();
let lastId = 0;
let crashes = 0;
/** @type {Promise<Worker>} */
let started;

export function startScorer() {
  started = Promise.all([downloaded("python"), serving]).then(() => new Promise(startWorker));
}

/** Once the scorer takes requests. */
export const whenStarted = () => started;

/** @param {(worker: Worker) => void} onStarted */
function startWorker(onStarted) {
  const worker = new Worker(new URL("../worker/worker.js", import.meta.url), { type: "module" });
  /** @param {import("../worker/worker.js").ToWorker} message */
  const tell = (message) => worker.postMessage(message);

  /** @param {string} cause */
  const restart = (cause) => {
    console.error(cause);
    worker.terminate();
    worker.onmessage = worker.onerror = null;
    for (const { resolve, reject, method } of waiting.values()) {
      if (cause.includes("QuotaExceeded") && method !== "GET") resolve(refusal(FULL, 503));
      else reject(Object.assign(new Error(CRASHED), { passing: true }));
    }
    waiting.clear();
    report({ isStarted: false, isHeldUp: false });
    if (cause.includes("CompileError")) document.documentElement.classList.add("old-browser");
    if (++crashes < MOST_CRASHES) {
      startScorer();
      started.then(onStarted);
    } else {
      started = new Promise(() => {});
      report({
        failure: say("app.app_cannot_run", { cause: cause.trim().split("\n").at(-1) }),
      });
    }
  };

  worker.onerror = (event) => {
    event.preventDefault();
    restart(event.message ?? say("app.file_is_missing"));
  };
  worker.onmessage = (/** @type {MessageEvent<import("../worker/worker.js").FromWorker>} */ { data }) => {
    const { need, id, answer, isHeldUp } = data;
    if (need) downloaded(need).then(() => tell({ arrived: need }));
    if (data.crash) restart(data.crash);
    if (data.refusal) report({ failure: data.refusal });
    if (isHeldUp !== undefined) report({ isHeldUp });
    if (data.started) {
      report({ isStarted: true, isKept: data.started.isKept });
      onStarted(worker);
    }
    if (id) {
      crashes = 0;
      waiting.get(id)?.resolve(answer ? new Response(new Blob(answer.pieces), answer) : refusal(FAULT, 500));
      waiting.delete(id);
    }
  };
  tell({ start: RUNNING });
}

/**
 * As `fetch`.
 * @param {string} path
 * @param {RequestInit} [options]
 * @returns {Promise<Response>}
 */
export async function askScorer(path, { signal, ...options } = {}) {
  const asked = new Request(location.origin + path, options);
  const { method, headers } = asked;
  const body = options.body instanceof Blob ? options.body : await asked.blob();
  const id = ++lastId;
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const cancel = () => {
      if (waiting.delete(id)) started.then((worker) => worker.postMessage({ cancel: id }));
      reject(signal?.reason);
    };
    signal?.addEventListener("abort", cancel, { once: true });
    started.then((worker) => {
      if (signal?.aborted) return;
      waiting.set(id, { method, resolve, reject });
      worker.postMessage({ request: { id, method, path, headers: [...headers], body } });
    });
  });
}
