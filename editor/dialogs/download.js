// Hands out the kit, single sheets, and the game itself.

import { h, refresh } from "../core/dom.js";
import { drawAllSheets } from "../core/drawing.js";
import { change, settled } from "../core/editing.js";
import { ask, canEdit } from "../core/engine.js";
import { download } from "../core/files.js";
import { complain, dismiss } from "../core/notice.js";
import { usualPrinterPaper } from "../core/opening.js";
import { asText, listAt, valueAt } from "../core/spec.js";
import { game, hasErrors, ui } from "../core/state.js";
import { t } from "../core/words.js";
import { menuField, choices, row } from "../panels/fields.js";
import { inkField, printerField } from "../panels/paper.js";
import { slot } from "../panels/slots.js";
import { button } from "../views/icons.js";
import { sheetName } from "../views/sheets.js";
import { closeDialog, openDialog } from "./dialog.js";

/** @type {string | null} What is being made. */
let making = null;

/**
 * @param {string} name
 * @param {() => Promise<void>} job
 */
async function make(name, job) {
  if (making !== null) return;
  making = name;
  dismiss();
  await settled();
  await job().catch(complain);
  making = null;
  refresh();
}

/** @param {string} sheet */
async function downloadPdf(sheet) {
  // The spec notes the printer's paper, so that the command builds the same kit from it.
  if (sheet === "kit" && canEdit() && valueAt("print.tile") === undefined)
    await change([{ set: "print.tile", value: usualPrinterPaper() }]);
  const { name, attached } = await ask("pdf", { text: game.text, sheet });
  download(name, attached, "application/pdf");
}

async function downloadZip() {
  const { name, attached } = await ask("pack", { text: game.text, also: game.stored?.kept ?? [] });
  download(name, attached, "application/zip");
}

/** This needs no library, and so works when all else fails. */
export function downloadText() {
  download("game.toml", game.text, "application/toml");
}

function errorNote() {
  const show = () => {
    ui.areFindingsOpen = true;
    closeDialog();
  };
  return h("div", { class: "hint" }, [
    h("p", {}, t("trouble.has-errors")),
    h("button", { onclick: show }, t("show-me")),
  ]);
}

function printing() {
  const hasCards = listAt("deck").length > 0;
  const isTwoSided = hasCards && asText(valueAt("print.cards")).toLowerCase() !== "fold";
  const single = (/** @type {{ name: string }} */ { name }) =>
    h("button", { "aria-busy": making === name, onclick: () => make(name, () => downloadPdf(name)) }, sheetName(name));
  const kit = { class: "primary wide", "aria-busy": making === "kit", autofocus: true };
  return h("div", {}, [
    canEdit() && row([printerField(), inkField()]),
    canEdit() && hasCards && menuField(slot("print.cards"), t("card-printing"), choices(["duplex", "fold"])),
    button("paper", t("download-kit"), () => make("kit", () => downloadPdf("kit")), kit),
    h("p", { class: "note" }, `${t("download-kit.note")} ${isTwoSided ? t("two-sided") : ""}`),
    h("h3", {}, t("single-sheets")),
    h("div", { class: "row" }, game.sheets.filter(({ name }) => name !== "kit" && name !== "card").map(single)),
  ]);
}

export function openDownloads() {
  settled().then(drawAllSheets).catch(complain);
  openDialog(t("download"), () =>
    h("div", { class: "body" }, [
      hasErrors() ? errorNote() : printing(),
      canEdit() &&
        h("div", {}, [
          h("h3", {}, t("keep-game")),
          button("folder", t("download-zip"), () => make("zip", downloadZip), { "aria-busy": making === "zip" }),
          h("p", { class: "note" }, t("download-zip.note")),
        ]),
    ]),
  );
}
