// A design is saved a moment after each change. Until the scorer has it, this phone remembers it, so neither
// a reload nor a lost connection loses work.

import { remember, remembered } from "../lib/memory.js";
import { change, get, newId } from "../lib/requests.js";

const PAUSE_MS = 600;
const CONFLICT = 409;
const memory = (id) => `unsaved town ${id}`;

/** The town as it is kept, with this phone's unsaved work on top. `rejected` is such work that came too late. */
export async function openTown(id, signal) {
  const unsaved = remembered(memory(id));
  const saved = !unsaved || (await send(id, unsaved).then(() => true, (error) => error.status !== CONFLICT && Promise.reject(error)));
  return { ...(await get(`/api/towns/${id}`, { signal })), rejected: saved ? null : unsaved.design };
}

/** `onstate` hears "saving", "saved", "conflict" or an Error. */
export function autosaver(id, opened, onstate) {
  const writer = newId();
  let step = 0;
  let pending = null;
  let sending = Promise.resolve();
  let timer;
  const flush = () => {
    clearTimeout(timer);
    const latest = async () => {
      const work = pending;
      if (!work) return;
      await send(id, work);
      if (pending !== work) return;
      pending = null;
      onstate("saved");
    };
    sending = sending.then(latest, latest);
    sending.catch((error) => onstate(error.status === CONFLICT ? "conflict" : error));
    return sending;
  };
  const save = (design) => {
    pending = { design: structuredClone(design), stamp: [writer, ++step], opened };
    remember(memory(id), pending);
    onstate("saving");
    clearTimeout(timer);
    timer = setTimeout(flush, PAUSE_MS);
  };
  return { save, flush };
}

export const forgetUnsaved = (id) => remember(memory(id), null);

/** Put this design in place of whatever is kept. */
export async function overwrite(id, design) {
  const { stamp } = await get(`/api/towns/${id}`);
  await change("PUT", `/api/towns/${id}`, { design, stamp: [newId(), 1], opened: stamp });
  forgetUnsaved(id);
}

async function send(id, work) {
  await change("PUT", `/api/towns/${id}`, work);
  if (String(remembered(memory(id))?.stamp) === String(work.stamp)) forgetUnsaved(id);
}
