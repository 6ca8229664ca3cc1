// The form of one square.

import { addressOf, isSpecial, moveSquare } from "../board/dragging.js";
import { focusSquare, nameOf, select } from "../board/squares.js";
import { h } from "../core/dom.js";
import { change } from "../core/editing.js";
import { asText, valueAt } from "../core/spec.js";
import { game } from "../core/state.js";
import { t } from "../core/words.js";
import { iconButton } from "../views/icons.js";
import { effectFields, squareChoices } from "./effect.js";
import { choices, colorField, menuField, more, switchField, textField } from "./fields.js";
import { pictureField } from "./picture.js";
import { squareHolder } from "./slots.js";

/** @import { Square, Value } from "../messages.d.ts" */

/** @param {Square} square */
function heading(square) {
  const squares = game.board?.squares ?? [];
  const step = (/** @type {number} */ by) =>
    select(squares[(squares.indexOf(square) + by + squares.length) % squares.length].id);
  const close = () => {
    select(null);
    focusSquare(square.id);
  };
  return h("header", {}, [
    h("h2", {}, nameOf(square)),
    iconButton("back", t("previous-square"), () => step(-1)),
    iconButton("next", t("next-square"), () => step(1)),
    iconButton("close", t("close"), close),
  ]);
}

/**
 * Offers to bring a table's rows into the game, since the forms cannot change a spreadsheet.
 * @param {string} path
 * @param {string} file
 */
export function tableNote(path, file) {
  return h("div", { class: "hint" }, [
    h("p", {}, t("from-table", { file })),
    h("button", { onclick: () => change([{ take_rows: path }]) }, t("take-rows")),
  ]);
}

/** @param {Square} square */
export function squareForm(square) {
  const holder = squareHolder(square);
  const { id, role, keys, table } = square;
  const isPlain = role === "plain";
  const place = {
    id: `square-${id}.at`,
    value: addressOf(id),
    findings: holder.slot("at").findings,
    set: (/** @type {Value | null} */ to) => moveSquare(id, asText(to)).then(() => true),
  };
  const places = squareChoices(null).filter((_, index) => game.board?.squares[index].role === "plain");
  const hasLand = ["winding", "loop"].includes(asText(valueAt("track.layout")));
  const draws = ["ladder", "snake", "arrow", ...(hasLand ? ["trail", "bridge", "slide"] : []), "none"];
  const clear = () => holder.set(Object.fromEntries(Object.keys(keys).map((key) => [key, null])));
  return [
    heading(square),
    table !== null && square.table_keys.length > 0 && tableNote("track", table),
    textField(holder.slot("text"), t("square-text"), { rows: 2 }),
    pictureField(holder.slot("picture"), t("picture")),
    colorField(holder.slot("color"), t("color")),
    isPlain && h("div", {}, effectFields(holder, id)),
    textField(holder.slot("name"), t("square-name")),
    square.rule && h("p", { class: "hint" }, square.rule),
    more(t("more-settings"), () => [
      textField(holder.slot("label"), t("label"), { placeholder: isPlain ? id : "" }),
      isPlain && textField(holder.slot("answer"), t("answer")),
      isPlain && textField(holder.slot("rule"), t("own-wording"), { rows: 2 }),
      square.jump !== null &&
        menuField(holder.slot("draw"), t("drawn-as"), [[null, t("automatic")], ...choices(draws)]),
      isPlain && switchField(holder.slot("stop"), t("stop")),
      isSpecial(square) && menuField(place, t("move-square"), places),
      Object.keys(keys).length > 0 && h("button", { onclick: clear }, t("clear-square")),
    ]),
  ];
}
