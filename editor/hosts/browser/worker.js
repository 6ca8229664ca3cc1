// Runs the library's WebAssembly. It imports nothing, so that a new worker can start from its text with no request.

/**
 * A game's files. No file ever changes, but others may be added.
 * @typedef {{ game: string, blobs: Map<string, Blob> }} Files
 *
 * What the page sends. `files` is left out if they are as for the last job, and `fetched` has what other workers got.
 * @typedef {{ module: WebAssembly.Module, folder: string, frame: Uint8Array, files?: Files, fetched: Map<string, Blob> }} Job
 *
 * What a worker sends.
 * @typedef {{ is: "fetching" } | { is: "fetched", name: string, blob: Blob } | { is: "done", reply: Uint8Array }
 *   | { is: "failed", kind: "offline" | "crashed", message: string }} Report
 */

const NOTHING = new Uint8Array();

/**
 * Makes an instance of the module, and gives its exports. `editor/wasm/src/host.rs` is the other side of this.
 * @param {WebAssembly.Module} module
 * @param {{ [name: string]: (argument: Uint8Array) => Uint8Array | void }} requests
 */
export async function instantiate(module, requests) {
  /** @type {Uint8Array} */
  let answer = NOTHING;
  const bytes = (/** @type {number} */ place, /** @type {number} */ length) =>
    new Uint8Array(/** @type {WebAssembly.Memory} */ (exports.memory).buffer, place, length);
  /** @type {WebAssembly.Imports} */
  const imports = {};
  // Dependencies have ways to the clock and to chance. The same game gives the same bytes, so none may be taken.
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    (imports[from] ??= {})[name] = () => {
      throw new Error(`the library called ${name}`);
    };
  }
  imports.host = {
    /** @type {(name: number, nameLength: number, argument: number, argumentLength: number) => number} */
    request(name, nameLength, argument, argumentLength) {
      answer = requests[textOf(bytes(name, nameLength))](bytes(argument, argumentLength).slice()) ?? NOTHING;
      return answer.length;
    },
    take_answer: (/** @type {number} */ place) => bytes(place, answer.length).set(answer),
  };
  const { exports } = await WebAssembly.instantiate(module, imports);
  return /** @type {{ [name: string]: () => void }} */ (exports);
}

/** @param {Uint8Array} bytes */
function textOf(bytes) {
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
}

/**
 * Gives the library's module from its file, which is in Brotli.
 * @param {WebAssembly.Module} unpacker
 * @param {Uint8Array} packed
 */
export async function unpackLibrary(unpacker, packed) {
  /** @type {Uint8Array} */
  let bytes = NOTHING;
  const { unpack } = await instantiate(unpacker, { message: () => packed, reply: (whole) => void (bytes = whole) });
  unpack();
  if (bytes.length === 0) throw new Error("its file is damaged");
  return WebAssembly.compile(/** @type {BufferSource} */ (bytes));
}

/**
 * Starts the library. Once `answer` has thrown, the library was stopped halfway, and must be started anew.
 * @param {WebAssembly.Module} module
 * @param {{ names(): string[], read(name: string): Uint8Array, fetch(name: string): Uint8Array }} world
 *   It gives the game's files, and the site's files of fonts and emoji.
 */
export async function startLibrary(module, world) {
  /** @type {Uint8Array[]} */
  let [message, reply] = [NOTHING, NOTHING];
  const exports = await instantiate(module, {
    message: () => message,
    reply: (frame) => void (reply = frame),
    names: () => new TextEncoder().encode(world.names().join("\n")),
    read: (name) => world.read(textOf(name)),
    fetch: (name) => world.fetch(textOf(name)),
    panic: (words) => {
      throw new Error(textOf(words));
    },
  });
  return {
    /** @param {Uint8Array} frame */
    answer(frame) {
      message = frame;
      exports.answer();
      return reply;
    },
    forget: exports.forget,
  };
}

/** In milliseconds. */
const LONGEST_FETCH = 60_000;
const GZIP_MARK = [0x1f, 0x8b];

class Offline extends Error {}

/**
 * Fetches a file, and waits for it, since the library cannot.
 * @param {string} url
 */
function download(url) {
  const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer", timeout: LONGEST_FETCH });
  try {
    request.open("GET", url, false);
    request.send();
  } catch {
    throw new Offline(`${url} cannot be fetched`);
  }
  const bytes = new Uint8Array(request.response);
  // Some hosts and networks answer for a missing file with a page of their own.
  if (request.status === 200 && GZIP_MARK.every((byte, at) => bytes[at] === byte)) return bytes;
  throw new Offline(`${url} is not there; if the site was renewed, reload the page`);
}

/** @param {{ FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer } } & Worker} scope */
function serve(scope) {
  /** @type {Awaited<ReturnType<typeof startLibrary>> | null} */
  let library = null;
  /** @type {Job} */
  let job;
  /** @type {Files} */
  let files = { game: "", blobs: new Map() };
  /** @type {Map<string, Uint8Array>} Those of the game's files that were read. */
  const contents = new Map();

  /** @type {(report: Report, transfer?: Transferable[]) => void} */
  const report = (report, transfer = []) => scope.postMessage(report, transfer);
  const bytesOf = (/** @type {Blob} */ blob) => new Uint8Array(new scope.FileReaderSync().readAsArrayBuffer(blob));

  const world = {
    names: () => [...files.blobs.keys()],
    read(/** @type {string} */ name) {
      const bytes = contents.get(name) ?? bytesOf(/** @type {Blob} */ (files.blobs.get(name)));
      contents.set(name, bytes);
      return bytes;
    },
    fetch(/** @type {string} */ name) {
      const known = job.fetched.get(name);
      if (known) return bytesOf(known);
      report({ is: "fetching" });
      const bytes = download(`${job.folder}${name}.bin`);
      report({ is: "fetched", name, blob: new Blob([bytes]) });
      return bytes;
    },
  };

  scope.onmessage = async (/** @type {MessageEvent<Job>} */ event) => {
    job = event.data;
    try {
      if (job.files) {
        if (job.files.game !== files.game) contents.clear();
        files = job.files;
        library?.forget();
      }
      library ??= await startLibrary(job.module, world);
      const reply = library.answer(job.frame);
      report({ is: "done", reply }, [/** @type {ArrayBuffer} */ (reply.buffer)]);
    } catch (error) {
      library = null;
      const message = error instanceof Error ? error.message : String(error);
      report({ is: "failed", kind: error instanceof Offline ? "offline" : "crashed", message });
    }
  };
}

// The page, and the scripts that build and check the site, import this file too.
if ("FileReaderSync" in globalThis) serve(/** @type {any} */ (globalThis));
