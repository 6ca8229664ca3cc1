// Starts the page: finds its host, opens the game, and draws whichever view is wanted.

import { h, onRefresh, refresh, render } from "./core/dom.js";
import { canEdit, connect } from "./core/engine.js";
import { redo, undo } from "./core/editing.js";
import { game, ui } from "./core/state.js";
import { chooseLanguage, t, troubleWords } from "./core/words.js";
import { loadCatalog, openGame } from "./core/opening.js";
import { placePhotos } from "./core/photos.js";
import { followOutsideChanges } from "./core/saving.js";
import { gallery } from "./views/gallery.js";
import { workspace } from "./views/workspace.js";
import { dialogLayer } from "./dialogs/dialog.js";
import { openPaste } from "./dialogs/paste.js";
import { toast } from "./views/notices.js";

const app = /** @type {HTMLElement} */ (document.getElementById("app"));

function draw() {
  const title = ui.isInGallery ? null : game.board?.title;
  document.title = title ? `${title} · boardwright` : "boardwright";
  render(app, [ui.isInGallery ? gallery() : workspace(), dialogLayer(), toast()]);
}

/** @param {KeyboardEvent} event */
function undoByKeyboard(event) {
  if (!(event.ctrlKey || event.metaKey) || event.altKey || ui.dialog || ui.isInGallery) return;
  const key = event.key.toLowerCase();
  if (key !== "z" && key !== "y") return;
  event.preventDefault();
  void (key === "y" || event.shiftKey ? redo() : undo());
}

/**
 * Rows or a photo that are pasted outside any field go to the board.
 * @param {ClipboardEvent} event
 */
function pasteOnBoard({ target, clipboardData }) {
  const isInField = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
  if (isInField || !clipboardData || !canEdit() || ui.dialog || game.board?.kind !== "race") return;
  // A spreadsheet offers its cells as a picture too, so text comes first.
  const text = clipboardData.getData("text/plain");
  if (text.trim().includes("\n")) setTimeout(openPaste, 0, null, text);
  else void placePhotos([...clipboardData.files], ui.selected);
}

async function start() {
  const [host] = await Promise.all([connect(), chooseLanguage(null)]);
  followOutsideChanges();
  await loadCatalog();
  await openGame(await host.load());
  app.replaceChildren();
  onRefresh(draw);
  refresh();
}

addEventListener("keydown", undoByKeyboard);
addEventListener("paste", pasteOnBoard);
// A file that is dropped beside its target would otherwise take the page's place.
for (const name of ["dragover", "drop"]) {
  addEventListener(name, (event) => {
    if (/** @type {DragEvent} */ (event).dataTransfer?.types.includes("Files")) event.preventDefault();
  });
}

start().catch((error) => {
  app.replaceChildren();
  render(app, [
    h("main", { class: "cannot-start", role: "alert" }, [
      h("img", { src: "logo.svg", alt: "" }),
      h("p", {}, troubleWords(error)),
      h("button", { class: "primary", onclick: () => location.reload() }, t("try-again")),
    ]),
  ]);
  addEventListener("hashchange", () => location.reload());
});
