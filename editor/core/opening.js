// Opens a game: the stored one, a copy from the gallery, or one from a zip.

import { refresh } from "./dom.js";
import { redraw } from "./drawing.js";
import { settled } from "./editing.js";
import { ask, host } from "./engine.js";
import { tell } from "./notice.js";
import { restoreDraft, saveNow } from "./saving.js";
import { describeGame } from "./shelf.js";
import { game, resetGame, ui } from "./state.js";
import { language, t } from "./words.js";

/** @import { Stored } from "../host.d.ts" */
/** @import { Catalog, Change, Unpacked } from "../messages.d.ts" */

/** The countries whose printers take Letter. All others take A4. */
const LETTER_COUNTRIES = ["US", "CA", "MX", "PH", "CL", "CO", "VE", "CR", "GT", "PR"];

export function usualPrinterPaper() {
  return LETTER_COUNTRIES.includes(new Intl.Locale(navigator.language).maximize().region ?? "") ? "letter" : "a4";
}

export async function loadCatalog() {
  ui.catalog = await ask("catalog", { language });
}

/**
 * @param {Stored} stored
 * @param {string | null} [text] The text of a new game, which is not stored yet.
 */
export async function openGame(stored, text = stored.text) {
  resetGame();
  game.stored = stored;
  ui.isInGallery = text === null;
  if (text !== null) {
    game.text = text;
    await (text === stored.text ? restoreDraft() : saveNow());
    void redraw();
  }
  refresh();
}

/** @param {Catalog["games"][number]} chosen */
export async function startFrom({ name, kind, is_starter }) {
  const copy = await ask("start", { game: name, language });
  if (is_starter) {
    const tile = usualPrinterPaper();
    const large = tile === "a4" ? "a3" : "tabloid";
    /** @type {Change[]} */
    const changes = [
      { set: "print.paper", value: kind === "maze" ? tile : large },
      { set: "print.tile", value: tile },
    ];
    copy.text = (await ask("edit", { text: copy.text, changes })).text;
  }
  await adopt(copy);
}

/** @param {File} file A zip, or a spec by itself. */
export async function openFile(file) {
  const kept = await adopt(await ask("unpack", {}, new Uint8Array(await file.arrayBuffer())));
  if (game.stored) game.stored.kept = kept;
  await host.shelf?.describe({ kept });
}

/**
 * Stores a game and opens it. Gives the names of its files, and tells the user of any that the host does not take.
 * @param {Unpacked & { attached: Uint8Array }} unpacked
 */
async function adopt({ text, files, attached }) {
  await host.shelf?.open(null);
  /** @type {string[][]} */
  const [added, leftOut] = [[], []];
  let start = 0;
  for (const { name, size } of files) {
    await host.addFile(name, attached.slice(start, (start += size)), true).then(
      () => added.push(name),
      () => leftOut.push(name),
    );
  }
  await openGame(await host.load(), text);
  if (leftOut.length > 0)
    tell(t("files-left-out", { names: leftOut.slice(0, 5).join(", "), count: leftOut.length }), true);
  return added;
}

/** Saves the open game, and goes back to the gallery. It stays open if it cannot be saved. */
export async function leaveGame() {
  await settled();
  await saveNow();
  if (game.savingTrouble) throw game.savingTrouble;
  if (game.conflict) return;
  await describeGame();
  await host.shelf?.open(null);
  resetGame();
  ui.isInGallery = true;
  refresh();
}
