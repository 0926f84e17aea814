/** @typedef {import("pyodide/ffi").PyBuffer} PyBuffer */

/**
 * Look at Python's bytes or array where it lies. The view is dead once Python's memory grows.
 * @template T
 * @param {PyBuffer} buffer
 * @param {(data: any, shape: number[]) => T} look
 * @returns {T}
 */
export function viewing(buffer, look) {
  const view = buffer.getBuffer();
  try {
    return look(view.data, view.shape);
  } finally {
    view.release();
  }
}

/** @param {PyBuffer} bytes */
export const blobOf = (bytes) => viewing(bytes, (data) => new Blob([data]));

/**
 * At once, where the browser can. The garbage collector lets dozens of megabytes gather.
 * @param {ArrayBufferLike} buffer
 */
export const free = (buffer) => /** @type {ArrayBuffer} */ (buffer).transfer?.(0);

/**
 * A page cannot ask for a collection, but a buffer this large makes one due. Untouched, it takes no memory.
 * Without it, the garbage of a dozen photos gathers.
 */
export function promptGarbageCollection() {
  try {
    return new ArrayBuffer(160 * 2 ** 20).byteLength;
  } catch {
    return 0; // a browser that is this short of memory has just collected
  }
}
