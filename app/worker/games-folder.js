// SQLite's two files, in the browser's private file system. So a commit is on the disk when it returns, the
// journal mends what a killed tab leaves, and the games take no memory.
//
// Only one tab can have a file open. So each has them only while it answers requests, and SQLite notices what
// the others have changed.

const FOLDER = "welcome-to-companion";
const NAMES = ["games.sqlite3", "games.sqlite3-journal"];
const HELD_UP_MS = 3000;
const RETRY_MS = 100;
const MOST_TRIES = 100;
const [DIRECTORY, FILE] = [0o40777, 0o100666];

export class GamesFolder {
  /** @type {FileSystemFileHandle[]} */
  #files = [];
  /** @type {Map<string, FileSystemSyncAccessHandle>} */
  #handles = new Map();
  /** @type {Promise<() => void> | undefined} gives what closes them */
  #opening;
  #users = 0;
  #onHeldUp;

  /** @param {(isHeldUp: boolean) => void} onHeldUp */
  constructor(onHeldUp) {
    this.#onHeldUp = onHeldUp;
  }

  /** Whether this browser keeps files. In a private window, Safari and Firefox do not. */
  async find() {
    const hasFiles = navigator.locks && globalThis.FileSystemSyncAccessHandle;
    const root = hasFiles && (await navigator.storage.getDirectory().catch(() => null));
    if (!root) return false;
    const folder = await root.getDirectoryHandle(FOLDER, { create: true });
    this.#files = await Promise.all(NAMES.map((name) => folder.getFileHandle(name, { create: true })));
    return true;
  }

  /**
   * @template T
   * @param {() => T} work
   */
  async whileOpen(work) {
    if (!this.#files.length) return work();
    this.#users++;
    this.#opening ??= this.#open();
    const close = await this.#opening;
    try {
      return await work();
    } finally {
      if (!--this.#users) {
        this.#opening = undefined;
        close();
      }
    }
  }

  async #open() {
    const timer = setTimeout(() => this.#onHeldUp(true), HELD_UP_MS);
    /** @type {() => void} */
    const unlock = await new Promise((locked) =>
      navigator.locks.request(FOLDER, () => new Promise((unlock) => locked(() => unlock(undefined)))),
    );
    for (const file of this.#files) this.#handles.set(file.name, await openedPatiently(file));
    clearTimeout(timer);
    this.#onHeldUp(false);
    return () => {
      for (const handle of this.#handles.values()) handle.close();
      unlock();
    };
  }

  /**
   * As a file system of Emscripten's. Both files always exist: to SQLite, an empty journal is none.
   * @param {import("pyodide").PyodideAPI} python
   * @param {string} path
   */
  mount(python, path) {
    /** @type {any} */
    const { FS, ERRNO_CODES: codes } = python;

    /** @type {(name: string, work: (handle: FileSystemSyncAccessHandle) => any) => any} */
    const using = (name, work) => {
      try {
        return work(/** @type {FileSystemSyncAccessHandle} */ (this.#handles.get(name)));
      } catch (error) {
        throw new FS.ErrnoError(
          /** @type {Error} */ (error).name === "QuotaExceededError" ? codes.ENOSPC : codes.EIO,
        );
      }
    };
    const sizeOf = (/** @type {any} */ node) =>
      node.mode === FILE ? using(node.name, (file) => file.getSize()) : 0;
    const never = new Date(0);
    const times = { atime: never, mtime: never, ctime: never };

    /** @type {Record<string, (...values: any[]) => unknown>} */
    const node_ops = {
      lookup: (parent, name) => {
        if (!NAMES.includes(name)) throw new FS.ErrnoError(codes.ENOENT);
        return newNode(parent, name, FILE);
      },
      getattr: (node) => ({
        ...times,
        ino: node.id,
        mode: node.mode,
        nlink: 1,
        size: sizeOf(node),
        blocks: 0,
      }),
      setattr: (node, { size }) => size === undefined || using(node.name, (file) => file.truncate(size)),
      unlink: (_, name) =>
        using(name, (file) => {
          file.truncate(0);
          file.flush();
        }),
    };
    /** @type {Record<string, (...values: any[]) => unknown>} */
    const stream_ops = {
      read: ({ node }, memory, offset, length, at) =>
        using(node.name, (file) => file.read(memory.subarray(offset, offset + length), { at })),
      write: ({ node }, memory, offset, length, at) => {
        const written = using(node.name, (file) =>
          file.write(memory.subarray(offset, offset + length), { at }),
        );
        if (written !== length) throw new FS.ErrnoError(codes.ENOSPC);
        return written;
      },
      llseek: ({ node, position }, offset, whence) =>
        offset + (whence === 2 ? sizeOf(node) : whence && position),
      fsync: ({ node }) => (node.mode === FILE && using(node.name, (file) => file.flush())) || 0,
    };
    /** @type {(parent: unknown, name: string, mode: number) => unknown} */
    const newNode = (parent, name, mode) =>
      Object.assign(FS.createNode(parent, name, mode, 0), { node_ops, stream_ops });

    FS.mkdir(path);
    FS.mount({ mount: () => newNode(null, "/", DIRECTORY) }, {}, path);
  }
}

/**
 * A tab that was just closed or reloaded gives up its lock a moment before its files.
 * @param {FileSystemFileHandle} file
 */
async function openedPatiently(file) {
  for (let tries = 1; ; tries++) {
    try {
      return await file.createSyncAccessHandle();
    } catch (error) {
      if (tries === MOST_TRIES) throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}
