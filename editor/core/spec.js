// Reads the spec's plain data.

import { game } from "./state.js";

/** @import { Value } from "../messages.d.ts" */

/**
 * @param {Value | undefined} value
 * @returns {value is { [key: string]: Value }}
 */
export function isTable(value) {
  return typeof value === "object" && !Array.isArray(value);
}

/**
 * Gives the value at a path such as `deck[0].name`.
 * @param {string} path
 */
export function valueAt(path) {
  /** @type {Value | undefined} */
  let value = game.spec;
  for (const step of path.split(/[.[\]]+/).filter(Boolean)) {
    value = Array.isArray(value) ? value[Number(step)] : isTable(value) ? value[step] : undefined;
  }
  return value;
}

/**
 * Gives the list at a path. A lone value is a list of one.
 * @param {string} path
 */
export function listAt(path) {
  const value = valueAt(path);
  return value === undefined ? [] : Array.isArray(value) ? value : [value];
}

/**
 * Writes a value as a field shows it.
 * @param {Value | null | undefined} value
 * @returns {string}
 */
export function asText(value) {
  return Array.isArray(value) ? value.map(asText).join(", ") : typeof value === "object" ? "" : String(value ?? "");
}

/**
 * Says whether a key is switched on.
 * @param {Value | undefined} value
 */
export function isOn(value) {
  return ["true", "yes"].includes(asText(value).toLowerCase());
}

export function isMaze() {
  return valueAt("maze") !== undefined;
}

/** Gives a seed that draws another path or maze. */
export function nextSeed() {
  return (Number(valueAt(isMaze() ? "maze.seed" : "track.seed") ?? 1) || 0) + 1;
}
