// Puts the user's photos on squares.

import { refresh } from "./dom.js";
import { change } from "./editing.js";
import { addPicture } from "./files.js";
import { complain, tell } from "./notice.js";
import { game, ui } from "./state.js";
import { t } from "./words.js";

/** @import { Change } from "../messages.d.ts" */

/** The squares that show and do nothing yet. */
export function freeSquares() {
  const isFree = (/** @type {string} */ key) => ["color", "label"].includes(key);
  return (game.board?.squares ?? []).filter(({ role, keys }) => role === "plain" && Object.keys(keys).every(isFree));
}

/**
 * Takes so many items, evenly spaced.
 * @template Item
 * @param {Item[]} items
 * @param {number} count
 */
export function spread(items, count) {
  const taken = Math.min(count, items.length);
  return Array.from({ length: taken }, (_, index) => items[Math.floor(((index + 0.5) * items.length) / taken)]);
}

/**
 * Puts the first photo on the square `first`, if one is given, and spreads the others along the track.
 * @param {File[]} files
 * @param {string | null} first
 */
export async function placePhotos(files, first) {
  if (files.length === 0) return;
  const open = game;
  const others = (game.board?.squares ?? []).filter(({ id }) => id !== first);
  const wanted = files.length - (first === null ? 0 : 1);
  const free = freeSquares().filter(({ id }) => id !== first);
  const roomy = free.length >= wanted ? free : others.filter(({ role, keys }) => role === "plain" && !keys.picture);
  const squares = [...(first === null ? [] : [first]), ...spread(roomy, wanted).map(({ id }) => id)];
  if (squares.length < files.length) tell(t("too-many-photos", { count: files.length - squares.length }), true);

  /** @type {(Change & { square: string })[]} */
  const changes = [];
  for (const [index, square] of squares.entries()) {
    await addPicture(files[index]).then((picture) => changes.push({ square, keys: { picture } }), complain);
  }
  if (changes.length === 0 || open !== game || !(await change(changes))) return;
  Object.assign(ui, { selected: changes[0].square, tab: "board" });
  refresh();
}
