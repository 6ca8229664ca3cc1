// Files that the user brings, and those that they take away.

import { host, trouble } from "./engine.js";

export const PICTURE_TYPES = "image/jpeg,image/png,image/webp,image/svg+xml";

/** @type {{ [type: string]: string | undefined }} */
const ENDINGS = { "image/jpeg": "jpg", "image/png": "png", "image/webp": "webp", "image/svg+xml": "svg" };

/**
 * Asks for files. It gives none if the user thinks better of it.
 * @param {string} accept
 * @param {boolean} multiple
 * @returns {Promise<File[]>}
 */
export function chooseFiles(accept, multiple) {
  return new Promise((resolve) => {
    const input = Object.assign(document.createElement("input"), { type: "file", accept, multiple, hidden: true });
    input.onchange = input.oncancel = () => {
      resolve([...(input.files ?? [])]);
      input.remove();
    };
    document.body.append(input);
    input.click();
  });
}

/**
 * Adds a picture to the game's files, and gives the value for a `picture` key. A photo fills its frame.
 * @param {File} file
 */
export async function addPicture(file) {
  const ending = ENDINGS[file.type];
  const blob = ending ? file : await asJpeg(file);
  const stem = file.name
    .replace(/\.[^.]*$/, "")
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .replace(/^-|-$/g, "");
  const name = `photos/${[...stem].slice(0, 40).join("") || "photo"}.${ending ?? "jpg"}`;
  const from = await host.addFile(name, new Uint8Array(await blob.arrayBuffer()), false);
  return ending === "svg" ? from : { from, fit: "cover" };
}

/**
 * Has the browser convert a kind of picture that it can read and the library cannot, such as GIF or AVIF.
 * @param {File} file
 */
async function asJpeg(file) {
  const bitmap = await createImageBitmap(file).catch(() => {
    throw trouble("no-picture", file.name);
  });
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = "white";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(bitmap, 0, 0);
  return canvas.convertToBlob({ type: "image/jpeg", quality: 0.92 });
}

/**
 * @param {string} name
 * @param {BlobPart} contents
 * @param {string} type
 */
export function download(name, contents, type) {
  const KEPT_FOR = 60_000;
  const href = URL.createObjectURL(new Blob([contents], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_FOR);
}
