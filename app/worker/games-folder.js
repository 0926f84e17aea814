// Where the games are kept. Only one tab can have them open, so each has them only while it answers requests,
// and SQLite notices what the others have changed.

import { privateFiles } from "./private-files.js";
import { storedBlocks } from "./stored-blocks.js";

const NAME = "welcome-to-companion";
const HELD_UP_MS = 3000;

export class GamesFolder {
  /** @type {import("./mount.js").Storage | undefined} With none, the games are only in memory. */
  storage;
  /** @type {Promise<() => void> | undefined} gives what closes it */
  #opening;
  #users = 0;
  #onHeldUp;

  /** @param {(isHeldUp: boolean) => void} onHeldUp */
  constructor(onHeldUp) {
    this.#onHeldUp = onHeldUp;
  }

  /** Gives whether the games will outlast this window. In a private one, Safari and Firefox refuse files. */
  async find() {
    if (!navigator.locks) return false;
    const hasFiles = globalThis.FileSystemSyncAccessHandle && navigator.storage;
    const root = hasFiles && (await navigator.storage.getDirectory().catch(() => null));
    const blocks = await storedBlocks(NAME).catch(() => undefined);
    // A browser that gains a file system must not seem to have lost its games.
    const usesFiles = root && blocks?.isEmpty !== false;
    this.storage = usesFiles
      ? await privateFiles(await root.getDirectoryHandle(NAME, { create: true }))
      : blocks;
    return Boolean(hasFiles ? root : blocks);
  }

  /**
   * What the work has changed is stored by the time that it ends. After a failure, start again.
   * @template T
   * @param {() => T} work
   */
  async whileOpen(work) {
    const { storage } = this;
    if (!storage) return work();
    this.#users++;
    this.#opening ??= this.#open(storage);
    const close = await this.#opening;
    try {
      return await work();
    } finally {
      await storage.save();
      if (!--this.#users) {
        this.#opening = undefined;
        close();
      }
    }
  }

  /** @param {import("./mount.js").Storage} storage */
  async #open(storage) {
    const timer = setTimeout(() => this.#onHeldUp(true), HELD_UP_MS);
    /** @type {(value?: unknown) => void} */
    const unlock = await new Promise((locked) =>
      navigator.locks.request(NAME, () => new Promise((done) => locked(done))),
    );
    clearTimeout(timer);
    this.#onHeldUp(false);
    await storage.open();
    return () => {
      storage.close();
      unlock();
    };
  }
}
