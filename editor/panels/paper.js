// The board's size, and how it is printed.

import { usualPrinterPaper } from "../core/opening.js";
import { isOn, listAt, valueAt } from "../core/spec.js";
import { t } from "../core/words.js";
import { choices, menuField, radioField } from "./fields.js";
import { slot } from "./slots.js";

export function printerField() {
  const tile = slot("print.tile");
  return radioField({ ...tile, value: tile.value ?? usualPrinterPaper() }, t("printer-paper"), [
    ["a4", "A4"],
    ["letter", "Letter"],
  ]);
}

export function inkField() {
  return radioField(slot("print.ink"), t("ink"), choices(["color", "black"]));
}

export function paperPanel() {
  const paper = slot("print.paper");
  const usual = isOn(valueAt("maze.puzzle")) ? "letter" : "tabloid";
  const orientation = slot("print.orientation");
  return [
    menuField(
      { ...paper, value: paper.value ?? usual },
      t("board-size"),
      choices(["a4", "a3", "a2", "letter", "legal", "tabloid"], "paper"),
    ),
    radioField(orientation, t("orientation"), [[null, t("automatic")], ...choices(["landscape", "portrait"])]),
    printerField(),
    inkField(),
    listAt("deck").length > 0 && menuField(slot("print.cards"), t("card-printing"), choices(["duplex", "fold"])),
  ];
}
