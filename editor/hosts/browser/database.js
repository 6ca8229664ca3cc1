// Keeps games and their files in IndexedDB, or where there is none, in memory.

import { failure } from "./failure.js";

/**
 * Bytes are kept as buffers, since a private window may refuse blobs.
 * @typedef {object} Game
 * @property {string} id
 * @property {string | null} text It is null until the first save.
 * @property {string | null} title
 * @property {number} changed
 * @property {string[]} files
 * @property {string[]} kept
 * @property {{ type: string, bytes: ArrayBuffer } | null} thumbnail
 *
 * What to store: the game, or null to remove it, and the contents of its new files. Without `game` nothing changes.
 * @typedef {{ game?: Game | null, added?: Map<string, ArrayBuffer> }} Update
 *
 * @typedef {object} Database
 * @property {boolean} isLasting
 * @property {() => Promise<Game[]>} games
 * @property {(id: string) => Promise<Game | undefined>} game
 * @property {(id: string, name: string) => Promise<ArrayBuffer | undefined>} file
 * @property {(id: string, decide: (game: Game | undefined) => Update) => Promise<void>} update Nothing can come between
 *   the reading and the writing.
 */

const [NAME, VERSION] = ["boardwright", 1];

/** @returns {Promise<Database>} */
export async function openDatabase() {
  try {
    return lasting(await connection());
  } catch {
    return inMemory();
  }
}

/** @returns {Promise<IDBDatabase>} */
function connection() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(NAME, VERSION);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("games", { keyPath: "id" });
      // A file's key is its game's id and its name.
      request.result.createObjectStore("files");
    };
    request.onsuccess = () => {
      request.result.onversionchange = () => request.result.close();
      resolve(request.result);
    };
    request.onerror = () => reject(request.error);
  });
}

/**
 * @param {IDBDatabase} database
 * @returns {Database}
 */
function lasting(database) {
  /**
   * Makes a request in a transaction, and gives its result when that is complete.
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(games: IDBObjectStore, files: IDBObjectStore) => IDBRequest<T>} ask
   * @param {(result: T, games: IDBObjectStore, files: IDBObjectStore) => void} [proceed]
   * @returns {Promise<T>}
   */
  async function transact(mode, ask, proceed) {
    try {
      const begin = () => database.transaction(["games", "files"], mode);
      let transaction;
      try {
        transaction = begin();
      } catch {
        // A browser closes the connection when the site's data is cleared, and some do while a tab sleeps.
        database = await connection();
        transaction = begin();
      }
      const [games, files] = [transaction.objectStore("games"), transaction.objectStore("files")];
      const request = ask(games, files);
      return await new Promise((resolve, reject) => {
        request.onsuccess = () => {
          try {
            proceed?.(request.result, games, files);
          } catch (error) {
            reject(error);
            transaction.abort();
          }
        };
        transaction.oncomplete = () => resolve(request.result);
        transaction.onabort = () => reject(transaction.error);
      });
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      throw failure("not-saved", isFull ? "the browser's storage is full" : `the browser's storage failed: ${error}`);
    }
  }

  return {
    isLasting: true,
    games: () => transact("readonly", (games) => games.getAll()),
    game: (id) => transact("readonly", (games) => games.get(id)),
    file: (id, name) => transact("readonly", (_, files) => files.get([id, name])),
    update: (id, decide) =>
      transact(
        "readwrite",
        (games) => games.get(id),
        (stored, games, files) => {
          const { game, added } = decide(stored);
          for (const [name, bytes] of added ?? []) files.put(bytes, [id, name]);
          if (game) games.put(game);
          if (game === null) {
            games.delete(id);
            // A list sorts after every name.
            files.delete(IDBKeyRange.bound([id], [id, []]));
          }
        },
      ),
  };
}

/** @returns {Database} */
function inMemory() {
  /** @type {Map<string, { game: Game, files: Map<string, ArrayBuffer> }>} */
  const all = new Map();
  return {
    isLasting: false,
    games: async () => [...all.values()].map(({ game }) => game),
    game: async (id) => all.get(id)?.game,
    file: async (id, name) => all.get(id)?.files.get(name),
    async update(id, decide) {
      const { game, added } = decide(all.get(id)?.game);
      if (game) all.set(id, { game, files: new Map([...(all.get(id)?.files ?? []), ...(added ?? [])]) });
      if (game === null) all.delete(id);
    },
  };
}
