// Photos on their way, and what went wrong with them. They are kept on the phone until the scorer has
// answered, so they outlast a change of screen, a reload and a cut in the network.
//
// A parcel has an id, its `file`'s name and size, the `home` path and `title` of its game, the `link` of the screen where it was
// chosen, the `pick` that it shares with those chosen at once, and perhaps the sheet that it `replaces`.
// In the end it has an `answer` or a `refusal`.

import { remember, remembered } from "./memory.js";
import { dropBytes, fileOf, keepBytes, stored } from "./photo-bytes.js";
import { platform } from "./platform.js";
import { announce, newId, upload, withdraw } from "./requests.js";
import { openShelf } from "./shelf.js";
import { say } from "./texts.js";

const AT_ONCE = platform.isApp ? 1 : 2;
const NOT_KEPT = "photos not kept";
const LOST = say("outbox.page_was_left");

const UNREADABLE = say("outbox.phone_could_not");

const parcels = new Map();
const sending = new Map();
const unsaved = new Set();
const onShelf = openShelf("outbox", "parcels", { keyPath: "id" });

/** It fires "change", "progress", and "answered" with the parcel as its detail. */
export const outbox = new EventTarget();

export const allParcels = () => [...parcels.values()];
export const isOpen = (parcel) => !parcel.answer && !parcel.refusal;

/** The share that has been sent, `{ read }` with the share read, an Error that holds it up, or nothing while it waits its turn. */
export const progressOf = (parcel) => sending.get(parcel.id)?.state;

export async function resumeOutbox() {
  window.addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());
  const lost = remembered(NOT_KEPT, "sessionStorage") ?? [];
  const kept = await onShelf("readonly", (shelf) => shelf.getAll()).catch(() => []);
  for (const parcel of lost) parcels.set(parcel.id, { ...parcel, file: { name: parcel.file, size: 0 }, refusal: LOST });
  for (const parcel of kept.sort((one, other) => one.chosen - other.chosen)) {
    if (parcel.file instanceof Blob) admit(parcel); // as earlier releases kept it
    else parcels.set(parcel.id, parcel);
  }
  changed();
}

export const enqueue = (details) => admit({ ...details, id: `${details.pick}.${newId()}`, chosen: Date.now() + parcels.size / 1000 });

function admit({ file, ...details }) {
  const parcel = { ...details, file: { name: file.name, size: file.size } };
  keepBytes(parcel.id, file);
  parcels.set(parcel.id, parcel);
  save(parcel);
}

export async function sendAgain(parcel) {
  const file = await fileFor(parcel);
  discard(parcel);
  enqueue({ ...parcel, file, answer: null, refusal: null });
}

const fileFor = ({ id, file }) => fileOf(id, file.name).catch(() => Promise.reject(new Error(UNREADABLE)));

export function discard(parcel) {
  parcels.delete(parcel.id);
  unsaved.delete(parcel.id);
  onShelf("readwrite", (shelf) => shelf.delete(parcel.id)).catch(() => {});
  dropBytes(parcel.id);
  changed();
}

export function cancel(parcel) {
  sending.get(parcel.id)?.control.abort();
  discard(parcel);
  return withdraw(parcel);
}

function save(parcel) {
  if (isOpen(parcel)) unsaved.add(parcel.id);
  else unsaved.delete(parcel.id);
  // If the phone will not store it, leaving the page asks first.
  const put = () => parcels.has(parcel.id) && onShelf("readwrite", (shelf) => shelf.put(parcel));
  (isOpen(parcel) ? stored(parcel.id) : Promise.resolve()).then(put).then(() => unsaved.delete(parcel.id), () => {}).then(changed);
  changed();
}

export const isSafe = (parcel) => !unsaved.has(parcel.id);

function changed() {
  // iOS never asks before a page is left, so the next one must be able to say what was lost.
  remember(NOT_KEPT, allParcels().filter((parcel) => !isSafe(parcel)).map((parcel) => ({ ...parcel, file: parcel.file.name })), "sessionStorage");
  for (const parcel of allParcels().filter(isOpen)) {
    if (sending.size < AT_ONCE && !sending.has(parcel.id)) deliver(parcel);
  }
  outbox.dispatchEvent(new Event("change"));
}

async function deliver(parcel) {
  const job = { control: new AbortController() };
  const onstate = (state) => {
    job.state = state;
    outbox.dispatchEvent(new Event("progress"));
  };
  sending.set(parcel.id, job);
  const path = `${parcel.home}/sheets${parcel.replaces ? `?replace=${parcel.replaces}` : ""}`;
  try {
    parcel.answer = await upload(path, await fileFor(parcel), parcel.id, job.control.signal, onstate);
  } catch (error) {
    parcel.refusal = error.message;
  }
  sending.delete(parcel.id);
  if (!parcels.has(parcel.id)) return changed();
  const { answer } = parcel;
  if (answer && !answer.question && !answer.unreadable.length && !answer.notes.length) discard(parcel);
  else save(parcel);
  if (answer?.added.length) allParcels().filter((earlier) => isMadeUpFor(earlier, parcel)).forEach(discard);
  if (answer) announce(answer, parcel.home);
  outbox.dispatchEvent(new CustomEvent("answered", { detail: parcel }));
}

/** A photo that gave nothing is usually taken again, and its message is then of no more use. */
const isMadeUpFor = (earlier, { home, pick, chosen }) =>
  earlier.home === home && earlier.pick !== pick && earlier.chosen < chosen && earlier.answer?.unreadable.length > 0 && !earlier.answer.added.length
  && !earlier.answer.unreadable.some(({ about }) => about === "template");
