import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** Reads the files in a folder and below it, but for hidden ones. It gives a map by their paths, in order. */
export function readAll(folder) {
  const entries = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !name.startsWith("."));
  const read = (entry) => {
    const path = join(folder, entry.name);
    if (!entry.isDirectory()) return [[entry.name, readFileSync(path)]];
    return [...readAll(path)].map(([rest, bytes]) => [`${entry.name}/${rest}`, bytes]);
  };
  return new Map(entries.sort((one, other) => (one.name < other.name ? -1 : 1)).flatMap(read));
}

/** Writes each pair of a path and contents into a folder. */
export function writeAll(folder, files) {
  for (const [path, contents] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), contents);
  }
}
