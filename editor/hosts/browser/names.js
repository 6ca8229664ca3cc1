// The names and sizes that a game's files may have. They are those of `src/cli/edit/adding.rs`, so that a game's zip
// unpacks on every system.

import { failure } from "./failure.js";

const MIB = 1 << 20;
/** The endings of the files that a game can use, and their largest size in MiB. */
const KINDS = [
  { endings: ["png", "jpg", "jpeg", "webp", "svg", "json", "ttf", "otf", "ttc", "otc"], largest: 50 },
  { endings: ["csv", "tsv", "txt", "xlsx", "xls", "ods"], largest: 10 },
  { endings: ["toml", "md"], largest: 1 },
];
/** In bytes, with its folders. */
const LONGEST_NAME = 240;
const MOST_NAMESAKES = 999;

/** The spec's own name in a zip. */
export const SPEC = "game.toml";

/** No part of a path may be empty or hidden, hold what Windows forbids, or be the name of one of its devices. */
const NOT_PLAIN = [
  /^$|^\.|^(desktop\.ini|thumbs\.db)$/i,
  /[. ]$|[\\:*?"<>|\p{Cc}\p{Surrogate}]/u,
  /^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³])\s*(\.|$)/i,
];

/**
 * @param {string} name
 * @param {number} size
 */
export function checkFile(name, size) {
  const isPlain = name.split("/").every((part) => !NOT_PLAIN.some((pattern) => pattern.test(part)));
  if (!isPlain || new TextEncoder().encode(name).length > LONGEST_NAME) {
    throw failure(
      "not-saved",
      `\`${name}\` cannot be the name of a game's file; give it a plain one, such as \`cat.jpg\``,
    );
  }
  const kind = KINDS.find(({ endings }) => endings.some((ending) => name.toLowerCase().endsWith(`.${ending}`)));
  if (!kind) {
    const endings = KINDS.flatMap(({ endings }) => endings).join(", ");
    throw failure("not-saved", `\`${name}\` is no kind of file that a game uses; those end in ${endings}`);
  }
  if (size > kind.largest * MIB) throw failure("too-large", `\`${name}\` is larger than ${kind.largest} MiB`);
}

/**
 * Gives `cat.jpg`, `cat-2.jpg` and so on.
 * @param {string} name
 */
export function* namesToTry(name) {
  yield name;
  for (let number = 2; number <= MOST_NAMESAKES; number++) yield name.replace(/\.[^.]*$/, `-${number}$&`);
}

/**
 * Says whether two files could not both be on a disk that ignores letter case.
 * @param {string} one
 * @param {string} other
 */
export function collide(one, other) {
  const [first, second] = [one, other].map((name) => `${name.normalize().toLowerCase()}/`);
  return first.startsWith(second) || second.startsWith(first);
}
