// SQLite's two files as a file system of Emscripten's. Both always exist: to SQLite, an empty journal is none.

export const NAMES = ["games.sqlite3", "games.sqlite3-journal"];
const [DIRECTORY, FILE] = [0o40777, 0o100666];

/**
 * @typedef {object} StoredFile
 * @property {() => number} getSize
 * @property {(into: Uint8Array, options: { at: number }) => number} read
 * @property {(bytes: Uint8Array, options: { at: number }) => number} write
 * @property {(size: number) => void} truncate
 * @property {() => void} flush
 *
 * @typedef {object} Storage
 * @property {() => Promise<void>} open
 * @property {(name: string) => StoredFile} file while it is open
 * @property {() => Promise<void>} save what `flush` could not; it is called between transactions
 * @property {() => void} close
 */

/**
 * @param {import("pyodide").PyodideAPI} python
 * @param {string} path
 * @param {Storage} storage
 */
export function mount(python, path, storage) {
  /** @type {any} */
  const { FS, ERRNO_CODES: codes } = python;

  /** @type {(name: string, work: (handle: StoredFile) => any) => any} */
  const using = (name, work) => {
    try {
      return work(storage.file(name));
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
