/**
 * One store of an IndexedDB database of its own.
 * @param {string} databaseName
 * @param {string} name
 * @param {IDBObjectStoreParameters} [options]
 */
export function openShelf(databaseName, name, options) {
  /** @type {Promise<IDBDatabase>} */
  const database = new Promise((resolve, reject) => {
    const opening = indexedDB.open(databaseName);
    opening.onupgradeneeded = () => opening.result.createObjectStore(name, options);
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  database.catch(() => {}); // each use fails in its turn

  /**
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(shelf: IDBObjectStore) => IDBRequest<T>} work
   * @returns {Promise<T>} once the transaction is complete
   */
  return async function onShelf(mode, work) {
    const transaction = (await database).transaction(name, mode);
    const request = work(transaction.objectStore(name));
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    });
  };
}
