// The games that this browser keeps, and the one that is open in this tab.

import { openDatabase } from "./database.js";
import { failure } from "./failure.js";
import { checkFile, collide, namesToTry, SPEC } from "./names.js";

/** @import { Stored } from "../../host.d.ts" */
/** @import { Database, Game } from "./database.js" */
/** @import { Files } from "./worker.js" */

/** Names the open game in the tab's own storage, and the channel on which tabs name a game that they have changed. */
const [OPEN_KEY, CHANNEL] = ["boardwright-open-game", "boardwright-games"];
/** In milliseconds: after this long, a game that has files but was never saved is removed. */
const ABANDONED_AFTER = 7 * 24 * 60 * 60 * 1000;

export class Games {
  /** @type {Files} The open game. This is replaced whenever a file is added, and never changed. */
  files = { game: "", blobs: new Map() };
  /** @type {(stored: Stored) => void} */
  onChange = () => {};
  /** @type {string | null} The open game's text as the page last had it. */
  #text = null;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  #channel = new BroadcastChannel(CHANNEL);
  #database;

  /** @param {Database} database */
  constructor(database) {
    this.#database = database;
    this.#channel.onmessage = ({ data: id }) => id === this.files.game && this.#lookForChanges();
    // A tab that sleeps may miss a message.
    addEventListener("visibilitychange", () => document.hidden || this.#lookForChanges());
  }

  static async connect() {
    const games = new Games(await openDatabase());
    await games.open(tabStorage()?.getItem(OPEN_KEY) ?? null).catch(() => games.open(null));
    games.#removeAbandoned().catch(() => {});
    return games;
  }

  /** @param {string | null} id */
  open(id) {
    return this.#inTurn(async () => {
      const files = { game: id ?? newId(), blobs: new Map() };
      const game = id === null ? undefined : await this.#database.game(id);
      this.files = await this.#withFilesOf(game, files);
      this.#text = game?.text ?? null;
      try {
        tabStorage()?.setItem(OPEN_KEY, files.game);
      } catch {
        // Then a reload leads to the list of games.
      }
    });
  }

  load() {
    return this.#inTurn(async () => {
      // A game that is not stored yet can be begun even if the storage fails.
      const stored = await this.#read().catch((error) => {
        if (this.#text !== null) throw error;
        return this.#stored(undefined);
      });
      this.#text = stored.text;
      return stored;
    });
  }

  /**
   * @param {string} text
   * @param {string | null} base
   * @returns {Promise<{ is_saved: true } | { is_saved: false, text: string | null }>}
   */
  save(text, base) {
    return this.#inTurn(async () => {
      const { game: id, blobs } = this.files;
      // Another tab may have removed the game, and then its files go back in with it.
      const contents = base === null ? await contentsOf(blobs) : new Map();
      let isSaved = false;
      await this.#database.update(id, (game = emptyGame(id)) => {
        // What memory holds was never saved, so the page's `base` knows nothing of it.
        isSaved = game.text === base || game.text === text || !this.#database.isLasting;
        const added = new Map([...contents].filter(([name]) => !game.files.includes(name)));
        const files = [...game.files, ...added.keys()];
        return isSaved ? { game: { ...game, text, files, changed: Date.now() }, added } : {};
      });
      this.#text = isSaved ? text : (await this.#read()).text;
      if (!isSaved) return { is_saved: false, text: this.#text };
      if (!this.#database.isLasting) throw failure("not-saved", "this browser gives the page no storage");
      this.#channel.postMessage(id);
      if (base === null) askToKeepStorage();
      return { is_saved: true };
    });
  }

  /**
   * @param {string} name
   * @param {Uint8Array} bytes
   * @param {boolean} exactly
   */
  addFile(name, bytes, exactly) {
    const contents = new Uint8Array(bytes);
    return this.#inTurn(async () => {
      checkFile(name, contents.length);
      for (const tried of namesToTry(name)) {
        if (await this.#addAs(tried, contents)) return tried;
        if (exactly) break;
      }
      throw failure("not-saved", `\`${name}\` is another file's name, and no file is overwritten`);
    });
  }

  /**
   * Says whether the game now has these contents under this name.
   * @param {string} name
   * @param {Uint8Array<ArrayBuffer>} contents
   */
  async #addAs(name, contents) {
    const id = this.files.game;
    /** @type {string | undefined} */
    let rival;
    await this.#database.update(id, (game = emptyGame(id)) => {
      rival = [SPEC, ...game.files, ...this.files.blobs.keys()].find((other) => collide(name, other));
      if (rival !== undefined) return {};
      return { game: { ...game, files: [...game.files, name] }, added: new Map([[name, contents.buffer]]) };
    });
    if (rival === undefined) {
      this.files = { game: id, blobs: new Map(this.files.blobs).set(name, new Blob([contents])) };
      this.#channel.postMessage(id);
      return true;
    }
    await this.#read();
    const blob = this.files.blobs.get(name);
    if (blob?.size !== contents.length) return false;
    return new Uint8Array(await blob.arrayBuffer()).every((byte, at) => byte === contents[at]);
  }

  list() {
    return this.#inTurn(async () => {
      const games = (await this.#database.games()).sort((one, other) => other.changed - one.changed);
      return games.flatMap(({ id, text, title, changed, thumbnail }) => {
        const picture = thumbnail && new Blob([thumbnail.bytes], { type: thumbnail.type });
        return text === null ? [] : [{ id, title, changed, thumbnail: picture }];
      });
    });
  }

  /** @param {string} id */
  remove(id) {
    return this.#inTurn(async () => {
      await this.#database.update(id, () => ({ game: null }));
      this.#channel.postMessage(id);
    });
  }

  /** @param {{ title?: string, thumbnail?: Blob | null, kept?: string[] }} about */
  describe({ title, thumbnail, kept }) {
    return this.#inTurn(async () => {
      const id = this.files.game;
      const picture = thumbnail && { type: thumbnail.type, bytes: await thumbnail.arrayBuffer() };
      await this.#database.update(id, (game = emptyGame(id)) => ({
        game: { ...game, title: title ?? game.title, kept: kept ?? game.kept, thumbnail: picture ?? game.thumbnail },
      }));
    });
  }

  /**
   * Runs a job when those before it are done, so that the open game cannot change under it.
   * @template T
   * @param {() => Promise<T>} job
   */
  #inTurn(job) {
    const result = this.#last.then(job);
    this.#last = result.catch(() => {});
    return result;
  }

  /** Reads the open game, with any files that another tab has added. */
  async #read() {
    const game = await this.#database.game(this.files.game);
    this.files = await this.#withFilesOf(game, this.files);
    return this.#stored(game);
  }

  /**
   * @param {Game | undefined} game
   * @returns {Stored}
   */
  #stored(game) {
    return { id: this.files.game, place: null, text: game?.text ?? null, theme: null, kept: game?.kept ?? [] };
  }

  /**
   * @param {Game | undefined} game
   * @param {Files} files They are given back if none is missing.
   */
  async #withFilesOf(game, files) {
    const blobs = new Map(files.blobs);
    for (const name of game?.files ?? []) {
      const bytes = blobs.has(name) ? undefined : await this.#database.file(files.game, name);
      if (bytes) blobs.set(name, new Blob([bytes]));
    }
    return blobs.size === files.blobs.size ? files : { game: files.game, blobs };
  }

  #lookForChanges() {
    // If the storage fails here, the next save says so.
    void this.#inTurn(async () => {
      const { files } = this;
      const stored = await this.#read();
      if (stored.text === this.#text && files === this.files) return;
      this.#text = stored.text;
      this.onChange(stored);
    }).catch(() => {});
  }

  async #removeAbandoned() {
    const isAbandoned = (/** @type {Game | undefined} */ game) =>
      game?.text === null && game.id !== this.files.game && game.changed < Date.now() - ABANDONED_AFTER;
    for (const { id } of (await this.#database.games()).filter(isAbandoned)) {
      await this.#database.update(id, (game) => (isAbandoned(game) ? { game: null } : {}));
    }
  }
}

/**
 * @param {string} id
 * @returns {Game}
 */
function emptyGame(id) {
  return { id, text: null, title: null, changed: Date.now(), files: [], kept: [], thumbnail: null };
}

/** `crypto.randomUUID` is missing on a site without HTTPS. */
function newId() {
  return [...crypto.getRandomValues(new Uint32Array(4))].map((number) => number.toString(36)).join("-");
}

/** @param {Map<string, Blob>} blobs */
async function contentsOf(blobs) {
  /** @type {Map<string, ArrayBuffer>} */
  const contents = new Map();
  for (const [name, blob] of blobs) contents.set(name, await blob.arrayBuffer());
  return contents;
}

/** A browser that blocks cookies throws at the mere mention of it. */
function tabStorage() {
  try {
    return sessionStorage;
  } catch {
    return null;
  }
}

/** Asks the browser not to clear the games when it is short of room. Firefox alone would put that to the user. */
function askToKeepStorage() {
  if (!navigator.userAgent.includes("Firefox/")) navigator.storage?.persist?.().catch(() => {});
}
