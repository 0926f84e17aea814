// Every request goes through here. It has a timeout and a busy sign, and is tried again if no answer comes.
// One that changes something carries an id, so that the server acts on it once, however many copies arrive.
//
// A failure is an Error whose message is for the user. `status` and `about` are the server's, and `passing`
// says that the same request may well succeed later.

import { attempt, confirmed, toast } from "./dialogs.js";
import { h } from "./dom.js";
import { remember, remembered } from "./memory.js";
import { platform } from "./platform.js";
import { showTrouble, whileBusy } from "./status.js";
import { language, say } from "./texts.js";

const NO_CONNECTION = say("requests.no_connection_to");
const TIMEOUT_MS = 6000;
const FILE_TIMEOUT_MS = 60000;
const READ_TRIES = 2;
const LONGEST_PAUSE_MS = 3000;
const UPLOAD_CHECK_MS = 3000;
const READING_CHECK_MS = 400;
const UPLOAD_SILENCE_MS = 12000;
const UNSETTLED = "unsettled changes";
// What to ask, by the `about` of a change that the server holds back because it loses something.
const LOSSES = { redeal: [say("requests.deal_again_from"), say("requests.deal_again")], uncount: [say("requests.take_their_points"), say("requests.take_them_away")], merge: [say("requests.merge_two"), say("requests.merge")] };

export const get = (path, options) => fetchFile("GET", path, undefined, { timeout: TIMEOUT_MS, ...options }).then(json);

/** For a request that changes nothing on the server. */
export const post = (path, body, options) => fetchFile("POST", path, body, options).then(json);

export const fetchFile = (method, path, body, { signal, timeout = FILE_TIMEOUT_MS } = {}) =>
  whileBusy(() => persist(READ_TRIES, signal, (tries) => exchange(method, path, { body, signal, timeout: timeout * tries })));

/** One try with no busy sign, for what is asked again and again anyway. */
export const peek = (path, signal) => exchange("GET", path, { signal }).then(json);

export async function download(path, body, options) {
  const response = await fetchFile(body ? "POST" : "GET", path, body, options);
  const [, plain, encoded] = /filename="(.*?)"(?:; filename\*=UTF-8''(.*))?/.exec(response.headers.get("Content-Disposition")) ?? [];
  saveFile(await response.blob(), encoded ? decodeURIComponent(encoded) : (plain ?? ""));
}

export function saveFile(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), FILE_TIMEOUT_MS);
}

/**
 * Keep at it until the server answers, or until the user or `signal` cancels: then it is withdrawn.
 * `home` is the path of the game in whose history it can be undone. `forget` names what the phone remembers
 * only until the change is made. `id` is for a change that must be the same one after a reload.
 */
export async function change(method, path, body, { signal, home, forget, id } = {}) {
  const send = (query = "") => carryOut({ id: id ?? newId(), method, path: path + query, body, home, forget }, signal);
  try {
    return await send();
  } catch (error) {
    if (!(error.about in LOSSES)) throw error;
    const [question, verb] = LOSSES[error.about];
    if (await confirmed(question, error.message, verb)) return send("?confirmed=true");
    throw cancelled();
  }
}

/** Say what a change did, and offer to undo it. */
export function announce(outcome, home, afterUndo = () => {}) {
  const undo = async () => {
    announce(await change("POST", undoPath(home, outcome.change), undefined, { home }), home, afterUndo);
    await afterUndo();
  };
  if (outcome.change) toast(outcome.change.text, { undo: home && undo });
  else if (outcome.notice) toast(outcome.notice);
}

/** Finish what a reload broke off. */
export function resumeChanges() {
  for (const job of unsettled()) {
    attempt(async () => (job.cancelled ? withdraw(job) : announce(await carryOut(job), job.home)))();
  }
}

const withdrawn = new Set();

/** Whether this phone cancelled the change, or made it to cancel another. Such a change is no news. */
export const isWithdrawn = (home, entry) => withdrawn.has(undoPath(home, entry));

/** Make sure that a request never takes effect, and undo it if it already has. */
export async function withdraw({ id, home }) {
  keep(id, { id, home, cancelled: true });
  const ask = () => exchange("DELETE", `/api/requests/${id}`).then(json);
  try {
    const { outcome } = await persist(Infinity, null, ask, () => showTrouble(id, say("requests.cancelling_as_soon")));
    if (outcome?.change && home) {
      const undone = await change("POST", undoPath(home, outcome.change));
      for (const own of [outcome.change, undone.change]) if (own) withdrawn.add(undoPath(home, own));
    }
    toast(outcome && !home ? say("requests.was_too_late") : say("requests.cancelled_nothing_was"));
  } finally {
    keep(id, null);
    showTrouble(id);
  }
}

/** Send a file under an id, until the server has answered. `onstate` hears the share sent, `{ read }`, or an Error. */
export function upload(path, file, id, signal, onstate) {
  const once = async (tries) => (tries > 1 && (await peek(`/api/requests/${id}`, signal)).outcome) || (platform.isApp ? handOver : transmit)(path, file, id, signal, onstate);
  // A phone that has been shut out keeps its photos for when it is let in again.
  const patiently = (tries) => once(tries).catch((error) => Promise.reject(error.status === 403 ? Object.assign(error, { passing: true }) : error));
  return persist(Infinity, signal, patiently, onstate);
}

export function formWith(field, file) {
  const form = new FormData();
  form.append(field, file);
  return form;
}

// On plain http, phones have no crypto.randomUUID.
export const newId = () => Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("-");

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

const json = (response) => response.json();
const undoPath = (home, made) => `${home}/changes/${made.id}/undo`;
const changeHeaders = (id) => ({ "Idempotency-Key": id, "Accept-Language": language });
const noAnswer = () => Object.assign(new Error(NO_CONNECTION), { passing: true });
const unsettled = () => remembered(UNSETTLED, "sessionStorage") ?? [];
const keep = (id, job) => remember(UNSETTLED, [...unsettled().filter((other) => other.id !== id), job].filter(Boolean), "sessionStorage");

async function carryOut(job, outerSignal) {
  const { id, method, path, body } = job;
  const control = following(outerSignal);
  const { signal } = control;
  const send = (tries) => exchange(method, path, { body, signal, headers: changeHeaders(id), timeout: TIMEOUT_MS * Math.min(tries, 4) }).then(json);
  const stuck = () => showTrouble(id, say("requests.not_saved_yet"), () => control.abort());
  keep(id, job);
  try {
    const outcome = await whileBusy(() => persist(Infinity, signal, send, stuck));
    if (job.forget) remember(job.forget, null);
    return outcome;
  } catch (error) {
    if (error.name === "AbortError") job.cancelled = true;
    throw error;
  } finally {
    showTrouble(id);
    if (job.cancelled) attempt(() => withdraw(job))();
    else keep(id, null);
  }
}

async function persist(mostTries, signal, send, onfailure = () => {}) {
  for (let tries = 1; ; tries++) {
    try {
      return await send(tries);
    } catch (error) {
      if (!error.passing || tries >= mostTries) throw error;
      onfailure(error);
      await Promise.race([pause(Math.min(250 * 2 ** tries, LONGEST_PAUSE_MS)), aborted(signal)]);
    }
  }
}

/** The timeout covers the whole answer, as a connection may stall in the middle of one. */
async function exchange(method, path, { body, signal, headers = {}, timeout = TIMEOUT_MS } = {}) {
  const control = following(signal);
  const timer = !platform.isApp && setTimeout(() => control.abort(), timeout); // the app's scorer may be slow, but is never lost
  const isJson = body !== undefined && !(body instanceof FormData || body instanceof Blob);
  let response;
  try {
    const arriving = await platform.fetch(path, {
      method,
      signal: control.signal,
      headers: { "Accept-Language": language, ...headers, ...(isJson && { "Content-Type": "application/json" }) },
      body: isJson ? JSON.stringify(body) : body,
    });
    response = new Response(await arriving.blob(), arriving);
  } catch (error) {
    throw signal?.aborted ? cancelled() : platform.isApp ? error : noAnswer();
  } finally {
    clearTimeout(timer);
    control.release();
  }
  if (response.ok) return response;
  throw refusal(response.status, await response.json().catch(() => null), response.headers.has("Retry-After"));
}

/** Only XMLHttpRequest tells how far an upload has come. Reading may take long, so silence is asked about. */
async function transmit(path, file, id, signal, onstate) {
  const xhr = new XMLHttpRequest();
  let heard = performance.now();
  let sent = 0;
  let watch;
  const answered = new Promise((resolve, reject) => {
    xhr.upload.onprogress = ({ loaded, total }) => {
      heard = performance.now();
      onstate((sent = loaded / total));
    };
    xhr.onload = () =>
      xhr.status === 200 && xhr.response ? resolve(xhr.response) : reject(refusal(xhr.status, xhr.response, xhr.getResponseHeader("Retry-After")));
    xhr.onerror = () => reject(noAnswer());
    watch = setInterval(async () => {
      if (performance.now() - heard > UPLOAD_SILENCE_MS) return reject(noAnswer());
      const state = await peek(`/api/requests/${id}`).catch((error) => (error.passing ? null : reject(error)));
      if (state?.outcome) resolve(state.outcome);
      if (state?.working && sent === 1) heard = performance.now();
      if (state?.read) onstate({ read: state.read });
    }, UPLOAD_CHECK_MS);
  });
  xhr.open("POST", path);
  xhr.responseType = "json";
  for (const header of Object.entries(changeHeaders(id))) xhr.setRequestHeader(...header);
  xhr.send(formWith("files", file));
  try {
    return await Promise.race([answered, aborted(signal)]);
  } finally {
    clearInterval(watch);
    xhr.abort();
  }
}

/** In the app there is nothing to send, only to read. */
async function handOver(path, file, id, signal, onstate) {
  let reading = true;
  const follow = async () => {
    for (onstate({ read: 0 }); await pause(READING_CHECK_MS).then(() => reading); ) {
      const state = await peek(`/api/requests/${id}`).catch(() => null);
      if (state?.read && reading) onstate({ read: state.read });
    }
  };
  follow();
  try {
    return await exchange("POST", path, { body: formWith("files", file), signal, headers: changeHeaders(id) }).then(json);
  } finally {
    reading = false;
  }
}

/** An answer without our `detail` is not the scorer's, but that of something on the way. */
function refusal(status, answer, retryAfter) {
  if (!answer?.detail && status !== 500) return noAnswer();
  const message = answer?.detail ?? say("requests.scorer_could_not");
  return Object.assign(new Error(message), { status, about: answer?.about, passing: Boolean(retryAfter) });
}

const cancelled = () => new DOMException("Cancelled.", "AbortError");

const aborted = (signal) =>
  new Promise((_, reject) => (signal?.aborted ? reject(cancelled()) : signal?.addEventListener("abort", () => reject(cancelled()), { once: true })));

/** A controller that also aborts with `signal`. Older phones have no AbortSignal.any. */
function following(signal) {
  const control = new AbortController();
  const abort = () => control.abort();
  if (signal?.aborted) abort();
  signal?.addEventListener("abort", abort);
  return Object.assign(control, { release: () => signal?.removeEventListener("abort", abort) });
}
