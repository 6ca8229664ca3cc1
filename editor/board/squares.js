// The layer over the board: a target for each square, marks for findings, and handles for dragging.

import { focusSoon, h, refresh } from "../core/dom.js";
import { canEdit } from "../core/engine.js";
import { placePhotos } from "../core/photos.js";
import { asText } from "../core/spec.js";
import { game, squareOf, ui } from "../core/state.js";
import { t } from "../core/words.js";
import { drag, isSpecial, squareAt, startDrag, wasDragged } from "./dragging.js";
import { hideTip, showTip } from "./tip.js";

/** @import { Board, Square } from "../messages.d.ts" */

/** @type {string | null} The square that Tab leads to. The arrow keys go on from there. */
let focused = null;
/** @type {string | null} The square that a file is held over. */
let dropTarget = null;
/** @type {WeakMap<Square, string>} */
const outlines = new WeakMap();

/** @param {Square} square */
export function pointsOf(square) {
  if (!outlines.has(square)) outlines.set(square, square.outline.join(" "));
  return outlines.get(square);
}

/**
 * Gives the box round a square: left, top, width and height.
 * @param {Square} square
 */
export function boxOf({ outline }) {
  const [xs, ys] = [outline.map(([x]) => x), outline.map(([, y]) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return [left, top, Math.max(...xs) - left, Math.max(...ys) - top];
}

/**
 * Gives a length that suits a mark on this square, in millimetres.
 * @param {Square} square
 */
export function markSize(square) {
  return Math.min(5.5, Math.min(...boxOf(square).slice(2)) / 5);
}

/** @param {Square} square */
export function nameOf({ id, role }) {
  return role === "plain" ? t("square-number", { id }) : t(role === "start" ? "the-start" : "the-goal");
}

/**
 * Opens a square's form, or with null closes it.
 * @param {string | null} id
 */
export function select(id) {
  if (!canEdit()) return;
  if (game.board?.kind === "maze") ui.panel = "maze";
  else ui.selected = id;
  focused = id ?? focused;
  refresh();
}

/** @param {string} id */
export function focusSquare(id) {
  focused = id;
  focusSoon(`.square[data-square="${CSS.escape(id)}"]`);
}

/**
 * @param {KeyboardEvent} event
 * @param {Board} board
 */
function onKey(event, { squares }) {
  const index = squares.findIndex(({ id }) => id === /** @type {SVGElement} */ (event.target).dataset.square);
  /** @type {{ [key: string]: number | undefined }} */
  const steps = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1, Home: -Infinity, End: Infinity };
  const step = steps[event.key];
  if (step) {
    const { id } = squares[Math.max(0, Math.min(squares.length - 1, index + step))];
    if (ui.selected !== null) select(id);
    focusSquare(id);
  } else if (event.key === "Enter" || event.key === " ") {
    select(squares[index].id);
    focusSoon(".panel textarea");
  } else if (event.key === "Escape") {
    hideTip();
    select(null);
  } else {
    return;
  }
  event.preventDefault();
}

/** @param {string | null} id */
function setDropTarget(id) {
  if (id !== dropTarget) refresh();
  dropTarget = id;
}

/**
 * @param {Square} square
 * @param {boolean} isInTabOrder
 */
function target(square, isInTabOrder) {
  const { id, keys } = square;
  const states = {
    selected: id === ui.selected,
    aimed: id === dropTarget || id === drag?.over,
    movable: canEdit() && isSpecial(square),
  };
  return h("polygon", {
    class: ["square", ...Object.entries(states).flatMap(([name, holds]) => (holds ? [name] : []))].join(" "),
    points: pointsOf(square),
    "data-square": id,
    role: "button",
    tabindex: isInTabOrder ? 0 : -1,
    "aria-pressed": states.selected,
    "aria-label": [nameOf(square), asText(keys.name), asText(keys.text), square.rule].filter(Boolean).join(". "),
  });
}

/** @param {Square} square */
function findingMark(square) {
  const findings = game.findings.filter(({ squares }) => squares.includes(square.id));
  if (findings.length === 0) return [];
  const severity = findings.some((finding) => finding.severity === "error") ? "error" : "warning";
  const size = markSize(square);
  const [x, y] = square.outline.reduce((corner, point) =>
    point[0] - point[1] > corner[0] - corner[1] ? point : corner,
  );
  return h("g", { class: `mark ${severity}`, "data-mark": square.id }, [
    h("polygon", { points: pointsOf(square) }),
    h("g", { transform: `translate(${x - size / 3} ${y + size / 3}) scale(${size})` }, [
      h("circle", { r: 1 }),
      h("path", { d: "M0-.5V.1M0 .5v.01" }),
    ]),
  ]);
}

/** The line from the chosen square to where its jump ends, with a handle there; or the trace of a drag. */
function handles() {
  const from = squareOf(drag?.from ?? ui.selected);
  const end = drag?.point ?? squareOf(from?.jump ?? null)?.center;
  if (!from || !end) return [];
  const size = markSize(from);
  return [
    h("line", { class: "trace", x1: from.center[0], y1: from.center[1], x2: end[0], y2: end[1] }),
    h("g", { class: "handle", "data-jump-of": from.id, transform: `translate(${end[0]} ${end[1]}) scale(${size})` }, [
      h("circle", { class: "reach", r: 2 }),
      h("circle", { r: 1 }),
      h("path", { d: "M-.55 0h1.1M0-.55v1.1" }),
    ]),
  ];
}

/** @param {Board} board */
export function squareLayer(board) {
  const inTabOrder = squareOf(focused) ?? board.squares[0];
  const takesPhotos = canEdit() && board.kind === "race";
  const tipOn = (/** @type {Event} */ event) =>
    showTip(/** @type {SVGElement} */ (event.target).dataset.square ?? null);
  return h(
    "svg",
    {
      key: "squares",
      class: drag ? "layer dragging" : "layer",
      viewBox: board.view.join(" "),
      role: "group",
      "aria-label": t("squares-help"),
      onclick: (/** @type {MouseEvent} */ event) => wasDragged() || select(squareAt(event)),
      onkeydown: (/** @type {KeyboardEvent} */ event) => onKey(event, board),
      onkeyup: (/** @type {KeyboardEvent} */ event) => event.key !== "Escape" && tipOn(event),
      onpointerdown: startDrag,
      onpointerover: (/** @type {PointerEvent} */ event) =>
        (event.pointerType === "mouse" || !canEdit()) && tipOn(event),
      onpointerleave: (/** @type {PointerEvent} */ event) => event.pointerType === "mouse" && hideTip(),
      ondragover: (/** @type {DragEvent} */ event) => takesPhotos && setDropTarget(squareAt(event)),
      ondragleave: () => setDropTarget(null),
      ondrop: (/** @type {DragEvent} */ event) => {
        setDropTarget(null);
        if (takesPhotos) void placePhotos([...(event.dataTransfer?.files ?? [])], squareAt(event));
      },
    },
    [
      h(
        "g",
        {},
        board.squares.map((square) => target(square, square === inTabOrder)),
      ),
      h("g", {}, game.findings.length > 0 ? board.squares.flatMap(findingMark) : []),
      h("g", {}, handles()),
    ],
  );
}
