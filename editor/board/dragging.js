// Drags a special square to another place, or the end of a jump to another square.

import { refresh } from "../core/dom.js";
import { change } from "../core/editing.js";
import { canEdit } from "../core/engine.js";
import { game, squareOf, ui } from "../core/state.js";
import { hideTip } from "./tip.js";

/** @import { Square } from "../messages.d.ts" */

/** A pointer that moves fewer pixels than this has only clicked. */
const LEAST_DRAG = 6;

/** @type {{ from: string, over: string | null, point: [number, number] } | null} */
export let drag = null;
let droppedAt = -Infinity;

/** Says whether the click that is being handled only ends a drag. */
export function wasDragged() {
  return performance.now() - droppedAt < 50;
}

/** @param {Square} square */
export function isSpecial({ role, keys }) {
  return role === "plain" && game.board?.kind === "race" && Object.keys(keys).some((key) => key !== "color");
}

/** @param {MouseEvent} event */
export function squareAt({ clientX, clientY }) {
  const under = document.elementsFromPoint(clientX, clientY).find((element) => element.hasAttribute("data-square"));
  return under?.getAttribute("data-square") ?? null;
}

/**
 * Finds what a press on this element would drag. A finger drags only the chosen square, and otherwise scrolls.
 * @param {EventTarget | null} target
 * @param {boolean} isFinger
 */
function grabbed(target, isFinger) {
  if (!(target instanceof Element) || !canEdit()) return null;
  const jumping = squareOf(target.closest("[data-jump-of]")?.getAttribute("data-jump-of") ?? null);
  if (jumping) return { square: jumping, isJump: true };
  const square = squareOf(target.getAttribute("data-square"));
  return square && isSpecial(square) && (!isFinger || square.id === ui.selected) ? { square, isJump: false } : null;
}

/** @param {PointerEvent} press */
export function startDrag(press) {
  const held = press.button === 0 && grabbed(press.target, press.pointerType === "touch");
  if (!held) return;
  const layer = /** @type {SVGSVGElement} */ (press.currentTarget);
  const listening = new AbortController();
  const { signal } = listening;
  const stop = () => {
    if (drag) droppedAt = performance.now();
    listening.abort();
    drag = null;
    refresh();
  };
  const move = (/** @type {PointerEvent} */ event) => {
    if (!drag && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < LEAST_DRAG) return;
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(layer.getScreenCTM()?.inverse());
    drag = { from: held.square.id, over: squareAt(event), point: [x, y] };
    hideTip();
    refresh();
  };
  const drop = () => {
    const to = squareOf(drag?.over ?? null);
    stop();
    if (to && to.id !== held.square.id)
      void (held.isJump ? sendTo(held.square, to) : moveSquare(held.square.id, to.id));
  };
  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", drop, { signal });
  addEventListener("pointercancel", stop, { signal });
  addEventListener("keydown", ({ key }) => key === "Escape" && stop(), { signal });
}

addEventListener("touchstart", (event) => grabbed(event.target, true) && event.preventDefault(), { passive: false });

/**
 * Gives the value that names a square in a key such as `go`.
 * @param {string} id
 */
export function addressOf(id) {
  return id === "0" ? "start" : /^\d+$/.test(id) ? Number(id) : id;
}

/**
 * @param {Square} from
 * @param {Square} to
 */
function sendTo(from, to) {
  const steps = Number(to.id) - Number(from.id);
  const keys =
    "move" in from.keys && !Number.isNaN(steps) ? { move: steps, go: null } : { move: null, go: addressOf(to.id) };
  return change([{ square: from.id, keys }]);
}

/**
 * @param {string} from
 * @param {string} to
 */
export async function moveSquare(from, to) {
  if (await change([{ swap: [from, to] }])) ui.selected = to;
  refresh();
}
