// Asks the library, wherever it runs.

/** @import { Host } from "../host.d.ts" */
/** @import { Messages } from "../messages.d.ts" */

/** @type {Host} */
export let host;

export async function connect() {
  const { kind } = await (await fetch("host.json")).json();
  const module = await (kind === "site" ? import("../hosts/browser.js") : import("../hosts/local.js"));
  host = await module.connect();
  return host;
}

/** Whether the game can be changed here. */
export function canEdit() {
  return host.kind !== "preview";
}

const LENGTH_BYTES = 4;

/** @type {{ [name: string]: "odds" | "slow" | undefined }} */
const LANES = { odds: "odds", tune: "slow", pdf: "slow", pack: "slow" };

/**
 * Sends a message. It rejects with an error that has a `kind`, if the library refuses or the host fails.
 * @template {keyof Messages} Name
 * @param {Name} name
 * @param {Messages[Name]["ask"]} message
 * @param {Uint8Array} [attachment]
 * @returns {Promise<Messages[Name]["reply"] & { attached: Uint8Array<ArrayBuffer> }>}
 */
export async function ask(name, message, attachment = new Uint8Array()) {
  // Half an emoji, which cutting a text can leave, is no valid JSON for the library.
  const whole = (/** @type {string} */ _key, /** @type {unknown} */ value) =>
    typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\uFFFD") : value;
  const json = new TextEncoder().encode(JSON.stringify({ do: name, ...message }, whole));
  const frame = new Uint8Array(LENGTH_BYTES + json.length + attachment.length);
  new DataView(frame.buffer).setUint32(0, json.length, true);
  frame.set(json, LENGTH_BYTES);
  frame.set(attachment, LENGTH_BYTES + json.length);

  const answer = await host.send(frame, LANES[name] ?? "quick");
  const end = LENGTH_BYTES + new DataView(answer.buffer, answer.byteOffset).getUint32(0, true);
  const reply = JSON.parse(new TextDecoder().decode(answer.subarray(LENGTH_BYTES, end)));
  if (reply.error) throw trouble(reply.error.kind, reply.error.message);
  return { ...reply, attached: answer.subarray(end) };
}

/**
 * @param {string} kind
 * @param {string} message
 */
export function trouble(kind, message) {
  return Object.assign(new Error(message), { kind });
}

/**
 * Tells what kind of refusal or failure an error is.
 * @param {unknown} error
 */
export function kindOf(error) {
  return error instanceof Error && "kind" in error ? String(error.kind) : "other";
}
