// The games in the browser's private file system. A commit is on the disk when it returns, SQLite's journal
// mends what a killed tab leaves, and the games take no memory.

import { NAMES } from "./mount.js";

const RETRY_MS = 100;
const MOST_TRIES = 100;

/**
 * @param {FileSystemDirectoryHandle} folder
 * @returns {Promise<import("./mount.js").Storage>}
 */
export async function privateFiles(folder) {
  const files = await Promise.all(NAMES.map((name) => folder.getFileHandle(name, { create: true })));
  const handles = new Map();
  return {
    open: async () => {
      for (const file of files) handles.set(file.name, await openedPatiently(file));
    },
    file: (name) => handles.get(name),
    save: async () => {},
    close: () => {
      for (const handle of handles.values()) handle.close();
    },
  };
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
