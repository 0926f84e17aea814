// The games in IndexedDB, for a browser with no private file system. They are all in memory too. What has
// changed is saved in one transaction, so the journal need not be.

import { openShelf } from "../../scanner/web/static/lib/shelf.js";
import { NAMES } from "./mount.js";

const BLOCK_BYTES = 1 << 16;
const HEAD = "head"; // the key of { size, revision }; the others are the blocks' numbers

class BlockFile {
  /** @type {Uint8Array[]} */
  blocks = [];
  size = 0;
  /** @type {Set<number>} */
  changed = new Set();

  getSize = () => this.size;
  flush = () => {};

  /** @type {import("./mount.js").StoredFile["read"]} */
  read = (into, { at }) =>
    this.#eachPart(at, Math.max(0, Math.min(into.length, this.size - at)), (part, done) =>
      into.set(part, done),
    );

  /** @type {import("./mount.js").StoredFile["write"]} */
  write = (bytes, { at }) => {
    if (at > this.size) this.write(new Uint8Array(at - this.size), { at: this.size }); // no block may be missing
    this.size = Math.max(this.size, at + bytes.length);
    return this.#eachPart(at, bytes.length, (part, done, number) => {
      part.set(bytes.subarray(done, done + part.length));
      this.changed.add(number);
    });
  };

  /** @param {number} size */
  truncate = (size) => {
    const end = Math.ceil(size / BLOCK_BYTES);
    this.write(new Uint8Array(end * BLOCK_BYTES - size), { at: size }); // what was deleted must be gone
    for (let number = end; number < this.blocks.length; number++) this.changed.add(number);
    this.blocks.length = end;
    this.size = size;
  };

  /**
   * @param {number} at
   * @param {number} length
   * @param {(part: Uint8Array, done: number, number: number) => void} work
   */
  #eachPart(at, length, work) {
    for (let done = 0; done < length; ) {
      const [number, start] = [Math.floor((at + done) / BLOCK_BYTES), (at + done) % BLOCK_BYTES];
      this.blocks[number] ??= new Uint8Array(BLOCK_BYTES);
      const part = this.blocks[number].subarray(start, start + length - done);
      work(part, done, number);
      done += part.length;
    }
    return length;
  }
}

/**
 * Rejects if the browser has no IndexedDB.
 * @param {string} name
 * @returns {Promise<import("./mount.js").Storage & { isEmpty: boolean }>}
 */
export async function storedBlocks(name) {
  const onShelf = openShelf(name, "blocks");
  const head = () => onShelf("readonly", (shelf) => shelf.get(HEAD));
  const [games, journal] = [new BlockFile(), new BlockFile()];
  let revision = 0;
  /** @type {Promise<unknown>} */
  let saving = Promise.resolve();

  /** @param {IDBObjectStore} shelf */
  const putChanges = (shelf) => {
    for (const number of games.changed) {
      if (games.blocks[number]) shelf.put(games.blocks[number], number);
      else shelf.delete(number);
    }
    games.changed.clear();
    return shelf.put({ size: games.size, revision: ++revision }, HEAD);
  };

  return {
    isEmpty: !(await head()),
    open: async () => {
      const stored = await head();
      if (!stored || stored.revision === revision) return;
      games.blocks = await onShelf("readonly", (shelf) => shelf.getAll(IDBKeyRange.bound(0, Infinity)));
      games.size = stored.size;
      revision = stored.revision;
    },
    file: (file) => (file === NAMES[0] ? games : journal),
    // Once one fails, all later ones do: memory then holds what was never stored.
    save: async () => {
      saving = saving.then(() => games.changed.size && onShelf("readwrite", putChanges));
      await saving;
    },
    close: () => {},
  };
}
