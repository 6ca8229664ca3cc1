// Fetches what every worker needs, once for them all.

import { failure } from "./failure.js";
import { unpackLibrary } from "./worker.js";

/**
 * @typedef {object} Program
 * @property {WebAssembly.Module} module
 * @property {string} script The address of a copy of `worker.js` in memory.
 * @property {string} folder The address of the library's files.
 * @property {Map<string, Blob>} fetched The files of fonts and emoji that have been fetched.
 */

const FOLDER = new URL("../../library/", import.meta.url).href;
/** These list the fonts and the emoji. Every board needs them. */
const LISTS = ["fonts", "emoji"];

/** @type {Promise<Program> | null} */
let loading = null;

/** If it fails, the next call tries again. */
export function loadProgram() {
  loading ??= load().catch((/** @type {Error} */ error) => {
    loading = null;
    throw error instanceof WebAssembly.CompileError || error instanceof ReferenceError
      ? failure("crashed", `this browser is too old to run the library: ${error.message}`)
      : failure("offline", `the library cannot be fetched: ${error.message}`);
  });
  return loading;
}

/** @returns {Promise<Program>} */
async function load() {
  const [packed, unpacker, text, lists] = await Promise.all([
    get(`${FOLDER}library.bin`).then((response) => response.arrayBuffer()),
    get(`${FOLDER}unpacker.bin`).then(compile),
    get(new URL("worker.js", import.meta.url).href).then((response) => response.text()),
    Promise.all(LISTS.map((name) => get(`${FOLDER}${name}.bin`).then((response) => response.blob()))),
  ]);
  const module = await unpackLibrary(unpacker, new Uint8Array(packed));
  // A worker from memory starts with no request, and is bound by the page's security policy.
  const script = URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
  return { module, script, folder: FOLDER, fetched: new Map(LISTS.map((name, at) => [name, lists[at]])) };
}

/** @param {string} url */
async function get(url) {
  const response = await fetch(url);
  // Some hosts and networks answer for a missing file with a page of their own.
  if (response.ok && !response.headers.get("Content-Type")?.startsWith("text/html")) return response;
  throw new Error(`${url} is not there; if the site was renewed, reload the page`);
}

/**
 * Compiles a module that is stored with gzip, since not every host compresses WebAssembly or knows its type.
 * @param {Response} response
 */
function compile({ body }) {
  const stream = body?.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(stream, { headers: { "Content-Type": "application/wasm" } }));
}
