/** What this site keeps in the browser. Another site on the same host keeps its own. */

const VERSION = 1;
const NAME = `retrodice ${new URL("../..", import.meta.url).pathname}`;
const TABLE = "kept";

export const NOT_KEPT = "This browser is not letting the site store anything";

/** @type {Promise<IDBDatabase> | undefined} */
let opened;

/** @returns {Promise<IDBDatabase>} */
function connect() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(NAME, VERSION);
    request.onupgradeneeded = () => request.result.createObjectStore(TABLE);
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      request.result.onversionchange = () => request.result.close(); // for a newer build's tab
      resolve(request.result);
    };
  });
}

/**
 * No other tab comes between the reading and the writing.
 * @param {string} key
 * @param {(value: any) => unknown} change gives the new value, or undefined to leave it. It may
 *   be called twice
 * @returns {Promise<any>} the value before
 */
export function update(key, change) {
  const attempt = async () => {
    const connection = (opened ??= connect());
    try {
      return await transact(await connection, key, change);
    } catch (error) {
      if (opened === connection) opened = undefined;
      throw error;
    }
  };
  return attempt().catch(attempt); // Safari cuts a resting tab's connection, and says nothing
}

/**
 * @param {IDBDatabase} database
 * @param {string} key
 * @param {(value: any) => unknown} change
 */
function transact(database, key, change) {
  const transaction = database.transaction(TABLE, "readwrite");
  const table = transaction.objectStore(TABLE);
  const before = table.get(key);
  return new Promise((resolve, reject) => {
    before.onsuccess = () => {
      try {
        const value = change(before.result);
        if (value !== undefined) table.put(value, key);
      } catch (error) {
        reject(error);
      }
    };
    transaction.oncomplete = () => resolve(before.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

let asked = false;

/** Asks the browser not to clear all this when it is short of room. Only a page may ask. */
export function askToLast() {
  if (!asked) navigator.storage?.persist?.().catch(() => {});
  asked = true;
}

/**
 * Undefined if there is none, or the browser refuses.
 * @param {string} key
 */
export function recall(key) {
  return update(key, () => undefined).catch(() => undefined);
}

/**
 * Whether the browser took it.
 * @param {string} key
 * @param {unknown} value
 */
export function keep(key, value) {
  askToLast();
  return update(key, () => value).then(() => true, () => false);
}
