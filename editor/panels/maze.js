// A maze's shape, size and pieces.

import { h } from "../core/dom.js";
import { change } from "../core/editing.js";
import { asText, isOn, isTable, listAt, nextSeed, valueAt } from "../core/spec.js";
import { t } from "../core/words.js";
import { choosePicture } from "../dialogs/pictures.js";
import { button } from "../views/icons.js";
import { choices, menuField, more, numberField, radioField, row, textField } from "./fields.js";
import { pictureField } from "./picture.js";
import { setting, slot } from "./slots.js";

/** @import { Change, Value } from "../messages.d.ts" */

/** @type {{ [shape: string]: string }} */
const SKETCHES = {
  rectangle: "M8 6h30v24H8z",
  heart: "M23 31C4 18 10 3 19 6q3 1 4 5 1-4 4-5c9-3 15 12-4 25z",
  star: "M23 4l4 9.5 10 1-7.5 7 2 10-8.5-5-8.5 5 2-10-7.5-7 10-1z",
  circle: "M23 5a13 13 0 100 26 13 13 0 000-26z",
  letters: "M5 29l7-22 7 22M8 22h8M27 7v22h7a6 6 0 000-12h-7 5a5 5 0 000-10z",
  picture: "M12 30V6l7 6h8l7-6v24zM19 20h.01M27 20h.01",
};

/** @param {Value | null} shape */
function sketch(shape) {
  return h("svg", { viewBox: "0 0 46 36", "aria-hidden": true }, h("path", { d: SKETCHES[asText(shape)] }));
}

/**
 * Sets the outline. Sizes and named squares belong to the old one, and go with it.
 * @param {Value | null} shape
 */
function setShape(shape) {
  const squares = listAt("piece").flatMap((_, index) => [`piece[${index}].start`, `piece[${index}].goal`]);
  /** @type {Change[]} */
  const outdated = ["maze.columns", "maze.rows", "maze.rings", ...squares].map((remove) => ({ remove }));
  return change([setting("maze.shape", shape), ...outdated], "maze.shape");
}

function shapeFields() {
  const shape = slot("maze.shape");
  const hasLetters = isTable(shape.value) && "text" in shape.value;
  const name = asText(shape.value).toLowerCase();
  const kind =
    shape.value === undefined
      ? "rectangle"
      : hasLetters
        ? "letters"
        : ["heart", "star", "circle"].includes(name)
          ? name
          : "picture";
  const set = async (/** @type {Value | null} */ chosen) => {
    if (chosen !== "picture")
      return setShape(chosen === "rectangle" ? null : chosen === "letters" ? { text: "ABC" } : chosen);
    choosePicture(setShape);
    return true;
  };
  const letters = { ...slot("maze.shape.text"), findings: shape.findings };
  const silhouette = { ...shape, set: setShape };
  const findings = kind === "letters" || kind === "picture" ? [] : shape.findings;
  return [
    radioField({ id: "maze-shape", value: kind, set, findings }, t("shape"), choices(Object.keys(SKETCHES)), {
      look: "sketches three",
      picture: sketch,
    }),
    kind === "letters" && textField(letters, t("letters"), { isNeeded: true }),
    kind === "picture" && pictureField(silhouette, t("silhouette"), { isWhole: true }),
  ];
}

/**
 * @param {number} index
 * @param {boolean} isOnly
 */
function piece(index, isOnly) {
  const path = `piece[${index}]`;
  const isNew = listAt("piece").length === 0;
  const key = (/** @type {string} */ name) => {
    const own = slot(`${path}.${name}`);
    const begin = (/** @type {Value | null} */ value) =>
      change(value === null ? [] : [{ append: "piece", value: { [name]: value } }]);
    return isNew ? { ...own, set: begin } : own;
  };
  return h("div", { class: isOnly ? "" : "entry" }, [
    !isOnly && textField(key("name"), t("name")),
    pictureField(key("picture"), t("maze-start")),
    pictureField(key("goal_picture"), t("maze-goal")),
  ]);
}

export function mazePanel() {
  const isPuzzle = isOn(valueAt("maze.puzzle"));
  const isDrawn = valueAt("maze.plan") !== undefined;
  const grid = {
    ...slot("maze.grid"),
    set: (/** @type {Value | null} */ chosen) => change([{ layout: asText(chosen) }]),
  };
  const size = { min: 2, max: 200, usual: 0, waits: true };
  const pieces = isPuzzle ? [piece(0, true)] : listAt("piece").map((_, index) => piece(index, false));
  if (isDrawn) return [h("p", { class: "hint" }, t("drawn-maze")), ...pieces];
  return [
    h("div", {}, shapeFields()),
    isPuzzle &&
      radioField(
        { ...slot("maze.difficulty"), value: valueAt("maze.difficulty") ?? "medium" },
        t("difficulty"),
        choices(["easy", "medium", "hard"]),
      ),
    radioField(grid, t("grid"), choices(["square", "hex", "round"], "grid")),
    h(
      "div",
      { class: "row" },
      button("shuffle", t("another-maze"), () => change([{ set: "maze.seed", value: nextSeed() }])),
    ),
    h("div", {}, pieces),
    more(t("more-settings"), () => [
      asText(grid.value).toLowerCase() === "round"
        ? numberField(slot("maze.rings"), t("rings"), { ...size, max: 125 })
        : row([numberField(slot("maze.columns"), t("columns"), size), numberField(slot("maze.rows"), t("rows"), size)]),
      menuField(slot("maze.algorithm"), t("passages"), choices(["backtracker", "wilson", "prim"])),
    ]),
  ];
}
