// A slot is one value of the game, with the way to change it and the findings about it. Fields are made from slots.

import { change } from "../core/editing.js";
import { valueAt } from "../core/spec.js";
import { game } from "../core/state.js";

/** @import { Change, Finding, Square, Value } from "../messages.d.ts" */

/**
 * @typedef {object} Slot
 * @property {string} id
 * @property {Value | undefined} value
 * @property {(value: Value | null) => Promise<boolean>} set Null removes the key.
 * @property {Finding[]} findings
 * @property {boolean} [isLocked] Its value comes from a table.
 */

/**
 * Gives the findings about a key, or about anything in it.
 * @param {string} path
 */
export function findingsAt(path) {
  return game.findings.filter(({ key }) => key === path || key?.startsWith(`${path}.`) || key?.startsWith(`${path}[`));
}

/**
 * @param {string} path
 * @param {Value | null} value
 * @returns {Change}
 */
export function setting(path, value) {
  return value === null ? { remove: path } : { set: path, value };
}

/**
 * @param {string} path
 * @returns {Slot}
 */
export function slot(path) {
  return {
    id: path,
    value: valueAt(path),
    set: (value) => change([setting(path, value)], path),
    findings: findingsAt(path),
  };
}

/**
 * Several keys that are changed together: those of a square, or of a table in the spec.
 * @typedef {object} Holder
 * @property {(key: string) => Slot} slot
 * @property {(keys: { [key: string]: Value | null }) => Promise<boolean>} set
 */

/**
 * @param {string} path
 * @returns {Holder}
 */
export function tableHolder(path) {
  return {
    slot: (key) => slot(`${path}.${key}`),
    set: (keys) => change(Object.entries(keys).map(([key, value]) => setting(`${path}.${key}`, value))),
  };
}

/**
 * @param {Square} square
 * @returns {Holder}
 */
export function squareHolder({ id, keys, table_keys }) {
  const findings = game.findings.filter(({ squares }) => squares.includes(id));
  return {
    slot: (key) => ({
      id: `square-${id}.${key}`,
      value: keys[key],
      set: (value) => change([{ square: id, keys: { [key]: value } }], `square-${id}.${key}`),
      findings: findings.filter(({ square_key }) => square_key === key),
      isLocked: table_keys.includes(key),
    }),
    set: (changed) => change([{ square: id, keys: changed }]),
  };
}
