/** @import { Failure } from "../../host.d.ts" */

/**
 * Makes the error that a host rejects with.
 * @param {Failure} kind
 * @param {string} message
 */
export function failure(kind, message) {
  return Object.assign(new Error(message), { kind });
}
