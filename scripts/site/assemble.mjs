// The last step of `scripts/build-site`. Usage: assemble.mjs WORK FOLDER
//
// Scripts, styles and the library go in a folder that is named by their hash, and only `index.html` names that folder.
// So a browser never mixes files of two builds, whatever it has cached.

import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join, posix } from "node:path";
import { fileURLToPath } from "node:url";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";

import { readAll, writeAll } from "./files.mjs";
import { instantiate } from "./worker.mjs";

const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src blob:",
  "connect-src 'self'",
  "style-src 'self'",
  "style-src-attr 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

const HOST = "hosts/browser.js";
const LIBRARY = "library/library.bin";
const BROTLI = { params: { [constants.BROTLI_PARAM_QUALITY]: 11, [constants.BROTLI_PARAM_LGWIN]: 24 } };
const BUILD_FOLDER = /^build-[0-9a-f]{12}$/;
const isCode = (path) => /\.(js|css)$/.test(path);
const isLeftOut = (path) => /^wasm\/|^hosts\/local\b|\.(ts|md)$|^[jt]sconfig\b/.test(path);

/** Gives the files of fonts and emoji, which the library writes for itself. */
async function filesToFetch(writer) {
  const files = [];
  let name;
  const { write_files } = await instantiate(new WebAssembly.Module(writer), {
    name: (bytes) => void (name = new TextDecoder().decode(bytes)),
    contents: (bytes) => void files.push([name, bytes]),
  });
  write_files();
  return files;
}

/** Lists these modules and all that they import at once. A browser would find them only one level at a time. */
function withImports(roots, code) {
  const found = new Set(roots);
  for (const path of found) {
    for (const [, target] of String(code.get(path)).matchAll(/^import\b[^;]*?"(\.[^"]+)"/gm)) {
      found.add(posix.join(posix.dirname(path), target));
    }
  }
  return [...found];
}

function indexPage(source, build, code) {
  const scripts = [...source.matchAll(/<script [^>]*src="([^"]+)"/g)].map(([, path]) => path);
  const policy = `<meta http-equiv="Content-Security-Policy" content="${POLICY}" />`;
  const early = [
    ...withImports([...scripts, HOST], code).map((path) => `<link rel="modulepreload" href="${build}/${path}" />`),
    `<link rel="preload" href="${build}/${LIBRARY}" as="fetch" crossorigin />`,
  ];
  const page = source
    .replace(/\b(src|href)="([^"]+)"/g, (whole, key, path) => (code.has(path) ? `${key}="${build}/${path}"` : whole))
    .replace(/( *)<meta charset[^>]*>/, `$&\n$1${policy}`)
    .replace(/( *)<\/head>/, `${early.map((line) => `$1  ${line}\n`).join("")}$&`);
  if (!page.includes(policy)) fail("editor/index.html has no <meta charset>, which the security policy must follow");
  return page;
}

/** Removes an earlier build. Other files stay, such as those that the host asks for. */
function clear(folder) {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  const builds = names.filter((name) => BUILD_FOLDER.test(name));
  if (names.includes("index.html") && builds.length === 0) fail(`${folder} holds another site; name an empty folder`);
  for (const build of builds) rmSync(join(folder, build), { recursive: true });
}

function fail(message) {
  console.error(`error: ${message}`);
  process.exit(1);
}

const [work, folder] = process.argv.slice(2);
const made = (name) => readFileSync(join(work, name));
const page = [...readAll(fileURLToPath(new URL("../../editor", import.meta.url)))].filter(([path]) => !isLeftOut(path));
const small = [["unpacker", made("unpacker.wasm")], ...(await filesToFetch(made("writer.wasm")))];

// They do not end in `.gz`, since some hosts would then have the browser unpack them.
const packed = small.map(([name, bytes]) => [`library/${name}.bin`, gzipSync(bytes, { level: 9 })]);
const code = new Map([...page.filter(([path]) => isCode(path)), ...packed]);
code.set(LIBRARY, brotliCompressSync(made("library.wasm"), BROTLI));
const hash = createHash("sha256");
for (const [path, bytes] of code) hash.update(`${path} ${bytes.length}\n`).update(bytes);
const build = `build-${hash.digest("hex").slice(0, 12)}`;

const rest = new Map(page.filter(([path]) => !isCode(path)));
rest.set("index.html", indexPage(String(rest.get("index.html")), build, code));
rest.set("host.json", '{"kind": "site"}\n');
rest.set("licenses.txt", made("licenses.txt"));

clear(folder);
writeAll(join(folder, build), code);
writeAll(folder, rest);
console.log(`wrote ${folder}; its library is ${(code.get(LIBRARY).length / 1e6).toFixed(1)} MB`);
