// What the user must know about saving, and passing messages.

import { h } from "../core/dom.js";
import { redraw } from "../core/drawing.js";
import { canEdit, host } from "../core/engine.js";
import { dismiss } from "../core/notice.js";
import { isSaved, saveNow, settleConflict } from "../core/saving.js";
import { game, ui } from "../core/state.js";
import { t, troubleWords } from "../core/words.js";
import { downloadText } from "../dialogs/download.js";
import { icon, iconButton } from "./icons.js";

export function toast() {
  const shown = ui.toast;
  return h("div", { class: "toasts", role: "status" }, [
    shown &&
      !ui.dialog &&
      h("div", { class: shown.isTrouble ? "toast trouble" : "toast" }, [
        h("span", {}, shown.words),
        iconButton("close", t("close"), dismiss),
      ]),
  ]);
}

export function savedMark() {
  if (!canEdit()) return null;
  const state = isSaved() ? "saved" : game.savingTrouble || game.conflict ? "not-saved" : "saving";
  const title = host.kind === "site" ? t("private") : t("saved-in", { place: game.stored?.place ?? "" });
  return h("span", { class: `saved-mark ${state}`, title }, [
    icon(state === "not-saved" ? "warning" : "tick"),
    h("span", {}, t(state)),
  ]);
}

/**
 * @param {string} words
 * @param {import("../core/dom.js").Child[]} rest
 */
function banner(words, rest) {
  return h("div", { class: "banner", role: "alert" }, [icon("warning"), h("p", {}, words), ...rest]);
}

/**
 * Gives the lines of one text that the other does not have.
 * @param {string} text
 * @param {string} other
 */
function ownLines(text, other) {
  const common = new Set(other.split(/\r?\n/));
  return text
    .split(/\r?\n/)
    .filter((line) => !common.has(line))
    .join("\n");
}

/** @param {string | null} theirs */
function conflictBanner(theirs) {
  if (!canEdit()) return banner(t("file-gone"), []);
  if (theirs === null)
    return banner(t("file-gone"), [h("button", { onclick: () => settleConflict("ours") }, t("save-again"))]);
  const side = (/** @type {"ours" | "theirs"} */ name, /** @type {string} */ lines) =>
    h("div", {}, [
      h("pre", {}, lines || t("conflict.removed")),
      h("button", { onclick: () => settleConflict(name) }, t(`conflict.${name}`)),
    ]);
  return banner(t("conflict"), [
    h("div", { class: "sides" }, [
      side("ours", ownLines(game.text, theirs)),
      side("theirs", ownLines(theirs, game.text)),
    ]),
  ]);
}

/** The one trouble that matters most, if there is any. */
export function troubleBanner() {
  if (game.conflict) return conflictBanner(game.conflict.theirs);
  if (game.savingTrouble && !isSaved()) {
    return banner(`${t("not-saved.note")} ${troubleWords(game.savingTrouble)}`, [
      h("button", { onclick: saveNow }, t("try-again")),
      h("button", { onclick: downloadText }, t("download-text")),
    ]);
  }
  if (!ui.isConnected) return banner(t("disconnected"), []);
  if (!game.drawingTrouble) return null;
  return banner(troubleWords(game.drawingTrouble), [h("button", { onclick: () => redraw() }, t("try-again"))]);
}
