// The host for `boardwright edit` and `boardwright preview`: the command runs the library, and the game is on the disk.

/** @import { Host, Stored } from "../host.d.ts" */
/** @typedef {{ version: number, stored: Stored, trouble: string | null }} News */

const TOKEN_KEY = "boardwright-token";
/** In milliseconds: how soon a tab in sight asks for news again, and how soon any other does, or one that failed. */
const [SOON, LATER] = [30, 1000];
/** A save of up to so many characters is finished even if the tab is closed. Browsers allow that for 64 KiB. */
const LONGEST_LAST_SAVE = 20_000;

/** Tells the server which saves are this tab's own. */
const tab = crypto.randomUUID();
/** @type {string | null} The token that last worked here. */
let token = null;
/** @type {string | null} The one from the address. It may be an old one, so other tabs get it only once it has worked. */
let offered = null;
/** @type {string | null} The game that this tab was opened for. */
let gameId = null;
/** @type {number | null} The version of the game that the page has been told of. */
let known = null;
/** Ends the present wait for news. */
let wake = () => {};

/**
 * @param {string} kind
 * @param {string} message
 */
function failure(kind, message) {
  return Object.assign(new Error(message), { kind });
}

/** @param {unknown} error */
function kindOf(error) {
  return error instanceof Error && "kind" in error ? error.kind : null;
}

/**
 * Gives a stored token, after storing this one. A browser may be set to store nothing.
 * @param {"localStorage" | "sessionStorage"} storage The first is for all tabs, and the second for this one.
 * @param {string} [newer]
 */
function storedToken(storage, newer) {
  try {
    if (newer) window[storage].setItem(TOKEN_KEY, newer);
    return window[storage].getItem(TOKEN_KEY);
  } catch {
    return newer ?? null;
  }
}

/** Takes the token out of the address bar, where it would be shown and shared. The page may reload before it is tried. */
function takeOffer() {
  const found = /^#token=([0-9a-f]+)/.exec(location.hash)?.[1];
  offered = storedToken("sessionStorage", found);
  if (found) history.replaceState(history.state, "", location.pathname + location.search);
  wake();
}

/**
 * Gives the body of the server's reply, or rejects with its failure.
 * @param {string} path
 * @param {RequestInit} [options]
 */
async function request(path, options = {}) {
  const tokens = [...new Set([offered, token, storedToken("localStorage")])].filter((each) => each !== null);
  for (;;) {
    const tried = tokens.shift();
    const headers = new Headers({ "Boardwright-Tab": tab });
    if (tried) headers.set("Authorization", `Bearer ${tried}`);
    if (gameId) headers.set("Boardwright-Game", gameId);
    let status, body;
    try {
      const response = await fetch(`/api/${path}`, { ...options, headers });
      [status, body] = [response.status, new Uint8Array(await response.arrayBuffer())];
    } catch {
      throw options.signal?.aborted ? options.signal.reason : failure("offline", "the command has been stopped");
    }
    if (tried === offered) offered = null;
    if (status === 401 && tokens.length > 0) continue;
    if (status !== 401 && tried && tried !== token) token = storedToken("localStorage", tried);
    if (status < 300) return body;
    const text = new TextDecoder().decode(body);
    const { kind, message } = text.startsWith("{") ? JSON.parse(text) : { kind: "other", message: text };
    throw failure(kind, message);
  }
}

/** @param {Uint8Array} body */
function parse(body) {
  return JSON.parse(new TextDecoder().decode(body));
}

/**
 * @param {string} path
 * @param {Uint8Array | string} body
 * @param {RequestInit} [options]
 */
function post(path, body, options) {
  return request(path, { method: "POST", body: /** @type {BodyInit} */ (body), ...options });
}

/**
 * Half an emoji, which cutting a text can leave, can be neither sent nor saved.
 * @param {string} text
 */
function whole(text) {
  return text.replace(/\p{Surrogate}/gu, "\uFFFD");
}

async function load() {
  /** @type {News} */
  const { version, stored, trouble } = parse(await request("game"));
  gameId = stored.id;
  known ??= version;
  if (trouble) throw failure("bad-file", trouble);
  return stored;
}

/**
 * Asks for news for as long as the page is open. A browser has six connections for all its tabs, so the server lets
 * only two requests wait, and a tab that is out of sight leaves those places to others.
 * @param {Host["kind"]} kind
 * @param {Parameters<Host["watch"]>} callbacks
 */
async function follow(kind, ...[changed, connected]) {
  let isConnected = true;
  for (;;) {
    const waiting = new AbortController();
    wake = () => waiting.abort(failure("replaced", "the tab has been woken"));
    let pause = document.hidden ? LATER : SOON;
    /** @type {boolean} */
    const wasConnected = isConnected;
    /** @type {Stored | null} */
    let stored = null;
    try {
      const wait = isConnected && !document.hidden ? "&wait=1" : "";
      const body = await request(`game?known=${known}${wait}`, { signal: waiting.signal });
      isConnected = true;
      if (body.length > 0) {
        /** @type {News} */
        const news = parse(body);
        if (known !== null && news.version !== known) stored = news.stored;
        [gameId, known, pause] = [news.stored.id, news.version, 0];
      }
    } catch (error) {
      if (waiting.signal.aborted) continue;
      // A preview has nothing to lose, so it goes on to whatever is served now.
      if (kind === "preview" && ["other-game", "no-token"].includes(String(kindOf(error)))) return location.reload();
      // With another game the server is there, and its answer to the page's next request says what is wrong.
      [isConnected, pause] = [kindOf(error) === "other-game", LATER];
    }
    // Each is a task of its own, so that a fault in the page does not end this loop.
    if (isConnected !== wasConnected) queueMicrotask(connected.bind(null, isConnected));
    if (stored) queueMicrotask(changed.bind(null, stored));
    await new Promise((resume) => {
      wake = () => resume(null);
      if (pause > 0) setTimeout(resume, pause);
      else resume(null);
    });
  }
}

/** @returns {Promise<Host>} */
export async function connect() {
  takeOffer();
  addEventListener("hashchange", takeOffer);
  addEventListener("storage", (event) => event.key === TOKEN_KEY && wake());
  document.addEventListener("visibilitychange", () => wake());

  const reply = await fetch("/host.json").catch(() => {
    throw failure("offline", "the command has been stopped");
  });
  /** @type {{ kind: Host["kind"] }} */
  const { kind } = await reply.json();
  /** @type {{ [lane: string]: AbortController | undefined }} */
  const running = {};

  /** @type {Host} */
  const host = {
    kind,
    send(frame, lane) {
      if (lane === "quick") return post("message", frame);
      // The server stops a job when its request is given up.
      running[lane]?.abort(failure("replaced", "a newer job has taken its place"));
      running[lane] = new AbortController();
      return post("message", frame, { signal: running[lane].signal });
    },
    load,
    async save(text, base) {
      const body = JSON.stringify({ text: whole(text), base: base && whole(base) });
      return parse(await post("save", body, { keepalive: body.length <= LONGEST_LAST_SAVE }));
    },
    async addFile(name, bytes, exactly) {
      return parse(await post(`file?name=${encodeURIComponent(whole(name))}${exactly ? "&exactly=1" : ""}`, bytes))
        .name;
    },
    watch: (changed, connected) => void follow(kind, changed, connected),
  };
  if (kind === "preview") host.tryTheme = async (theme) => void (await post(`theme/${theme ?? ""}`, ""));
  return host;
}
