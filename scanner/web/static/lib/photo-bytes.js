// The bytes of photos that wait to be sent. A File will not do: Chrome refuses one whose timestamp has changed,
// and Safari sends an empty body for one that was stored (WebKit bug 319985).

import { openShelf } from "./shelf.js";

const onShelf = openShelf("photos", "bytes");

/**
 * The photos that were read on this page. Each gives its bytes if the phone would not store them.
 * @type {Map<string, Promise<ArrayBuffer | undefined>>}
 */
const read = new Map();

/** @type {Promise<unknown>} */
let previous = Promise.resolve();

/**
 * Read a file and store its bytes. They are read one at a time, as a hundred would not fit in memory.
 * @param {string} id
 * @param {Blob} file
 */
export function keepBytes(id, file) {
  const keeping = previous.then(async () => {
    const bytes = await file.arrayBuffer();
    if (bytes.byteLength !== file.size) throw new Error("The file is not whole.");
    return onShelf("readwrite", (shelf) => shelf.put(bytes, id)).then(
      () => undefined,
      () => bytes,
    );
  });
  read.set(id, keeping);
  previous = keeping.catch(() => {});
}

/**
 * Rejects unless the bytes will outlast this page.
 * @param {string} id
 */
export async function stored(id) {
  if (await read.get(id)) throw new Error("The photo is only in memory.");
}

/**
 * Rejects if the bytes are lost.
 * @param {string} id
 * @param {string} name
 */
export async function fileOf(id, name) {
  const bytes = (await read.get(id)) ?? (await onShelf("readonly", (shelf) => shelf.get(id)));
  if (!bytes) throw new Error("The photo is lost.");
  return new File([bytes], name);
}

/** @param {string} id */
export async function dropBytes(id) {
  await read.get(id)?.catch(() => {});
  read.delete(id);
  await onShelf("readwrite", (shelf) => shelf.delete(id)).catch(() => {});
}
