// Checks a built site in Node: how much a first board fetches, and that each game's kit has the command's bytes.
// Usage: node .ci/check-site.mjs BINARY SITE [GAME_FOLDER...] [--time]
//
// Without folders it takes every starter and built-in game, and `site-game`. `--time` also times an edit.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync, gzipSync } from "node:zlib";

import { readAll, writeAll } from "../scripts/site/files.mjs";
import { startLibrary, unpackLibrary } from "../scripts/site/worker.mjs";

/** It holds for the games in the gallery. Another may need every font. */
const MOST_BYTES = 6e6;
const TIMED_EDITS = 9;

const isTimed = process.argv.includes("--time");
const [binary, site, ...folders] = process.argv.slice(2).filter((argument) => argument !== "--time");
const served = [...readAll(site)];
const isOfLibrary = (path) => path.endsWith(".bin");
const library = new Map(served.filter(([path]) => isOfLibrary(path)).map(([path, bytes]) => [basename(path, ".bin"), bytes]));
const module = await unpackLibrary(new WebAssembly.Module(gunzipSync(library.get("unpacker"))), library.get("library"));
const sum = (sizes) => sizes.reduce((total, size) => total + size, 0);
// This counts the whole gallery, though a visitor fetches only the thumbnails that come near the screen.
const isForLater = (path) => /^licenses\.txt$|^thumbnails\/theme-|\/words\/(?!en\.js)/.test(path);
const page = served.filter(([path]) => !isOfLibrary(path) && !isForLater(path));
const pageBytes = sum(page.map(([, bytes]) => gzipSync(bytes).length));

/** Starts the library as for a new visitor. */
async function visit() {
  const [files, fetched] = [new Map(), new Set(["unpacker", "library", "fonts", "emoji"])];
  const { answer, forget } = await startLibrary(module, {
    names: () => [...files.keys()],
    read: (name) => files.get(name),
    fetch: (name) => fetched.add(name) && library.get(name),
  });
  return {
    files,
    add(name, bytes) {
      files.set(name, bytes);
      forget();
    },
    bytesFetched: () => pageBytes + sum([...fetched].map((name) => library.get(name).length)),
    ask(name, message) {
      const [length, json] = [Buffer.alloc(4), Buffer.from(JSON.stringify({ do: name, ...message }))];
      length.writeUInt32LE(json.length);
      const frame = Buffer.from(answer(Buffer.concat([length, json])));
      const end = length.length + frame.readUInt32LE();
      const reply = JSON.parse(frame.subarray(length.length, end));
      if (reply.error) throw new Error(`\`${name}\` is refused: ${reply.error.message}`);
      return { ...reply, attached: frame.subarray(end) };
    },
  };
}

/** Each of these two adds a game's files, and gives its text. */
const fromGallery = (game) => (visitor) => {
  const { text, files, attached } = visitor.ask("start", { game, language: "en" });
  let start = 0;
  for (const { name, size } of files) visitor.add(name, attached.subarray(start, (start += size)));
  return text;
};
const fromFolder = (folder) => (visitor) => {
  for (const [name, bytes] of readAll(folder)) if (name !== "game.toml") visitor.add(name, bytes);
  return readFileSync(join(folder, "game.toml"), "utf8");
};

function kitOfCommand(text, files) {
  const scratch = mkdtempSync(join(tmpdir(), "boardwright-"));
  try {
    writeAll(join(scratch, "game"), [...files, ["game.toml", text]]);
    execFileSync(binary, ["build", join(scratch, "game"), "--format", "pdf", "--out", join(scratch, "out")], { stdio: "pipe" });
    return [...readAll(join(scratch, "out"))].find(([path]) => basename(path) === "kit.pdf")[1];
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

function medianEdit(visitor, text) {
  const times = Array.from({ length: TIMED_EDITS }, (_, number) => {
    const start = performance.now();
    visitor.ask("draw", visitor.ask("edit", { text, changes: [{ set: "title", value: `Edit ${number}` }] }));
    return performance.now() - start;
  });
  return times.sort((one, other) => one - other)[TIMED_EDITS >> 1];
}

async function check(name, open, mostBytes) {
  const visitor = await visit();
  visitor.ask("catalog", { language: "en" });
  const { text } = visitor.ask("edit", { text: open(visitor), changes: [{ set: "print.tile", value: "a4" }] });
  const hasBoard = visitor.ask("draw", { text }).board !== null;
  const size = visitor.bytesFetched();
  const isSame = visitor.ask("pdf", { text, sheet: "kit" }).attached.equals(kitOfCommand(text, visitor.files));
  const faults = [
    hasBoard || "NO BOARD",
    size <= mostBytes || "TOO MUCH IS FETCHED",
    isSame || "THE KIT IS NOT THE COMMAND'S",
  ].filter((fault) => fault !== true);
  const time = isTimed ? [`${medianEdit(visitor, text).toFixed(0)} ms`] : [];
  console.log([name.padEnd(20), `${(size / 1e6).toFixed(2)} MB`, ...time, ...faults].join("  "));
  if (faults.length > 0) process.exitCode = 1;
}

if (folders.length === 0) {
  const { games } = (await visit()).ask("catalog", { language: "en" });
  for (const { name } of games) await check(name, fromGallery(name), MOST_BYTES);
  folders.push(fileURLToPath(new URL("site-game", import.meta.url)));
}
for (const folder of folders) await check(basename(folder), fromFolder(folder), Infinity);
