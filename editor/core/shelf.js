// Keeps the title and the small picture by which the site's gallery shows the open game.

import { host } from "./engine.js";
import { game } from "./state.js";

const THUMBNAIL_WIDTH = 360;
/** Drawing the picture would hold up typing, so it waits until nothing has changed for so many milliseconds. */
const PAUSE = 4000;

let timer = 0;

export function describeSoon() {
  if (!host.shelf) return;
  clearTimeout(timer);
  timer = setTimeout(describeGame, PAUSE);
}

/** It cannot fail: a game without a picture is still listed, and a save says if the storage is full. */
export async function describeGame() {
  const open = game;
  clearTimeout(timer);
  if (!open.board) return;
  const thumbnail = await thumbnailOf(open.svg, open.board.view).catch(() => null);
  if (open === game) await host.shelf?.describe({ title: open.board.title, thumbnail }).catch(() => {});
}

/**
 * @param {string} svg
 * @param {number[]} view
 * @returns {Promise<Blob | null>}
 */
async function thumbnailOf(svg, [, , width, height]) {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  try {
    await image.decode();
    const canvas = document.createElement("canvas");
    [canvas.width, canvas.height] = [THUMBNAIL_WIDTH, (THUMBNAIL_WIDTH * height) / width];
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    return await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.85));
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

addEventListener("visibilitychange", () => {
  // The page may be about to close, with no time left for a picture.
  if (document.hidden && game.board) host.shelf?.describe({ title: game.board.title }).catch(() => {});
});
