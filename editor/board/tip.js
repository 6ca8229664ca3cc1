// What a square is and does, shown beside the pointer. It is drawn from the latest board, and so is never out of date.

import { h, refresh } from "../core/dom.js";
import { canEdit } from "../core/engine.js";
import { asText } from "../core/spec.js";
import { game, squareOf } from "../core/state.js";
import { t } from "../core/words.js";
import { headline } from "../views/findings.js";
import { drag } from "./dragging.js";
import { nameOf } from "./squares.js";

/** In pixels, between the tip and its square or the window's edge. */
const GAP = 8;

/** @type {string | null} */
let shownFor = null;

/** @param {string | null} id */
export function showTip(id) {
  if (id !== shownFor) refresh();
  shownFor = id;
}

export function hideTip() {
  showTip(null);
}

addEventListener("focusout", hideTip);
addEventListener("scroll", hideTip, { capture: true });

/** @param {HTMLElement} element */
function place(element) {
  const square = document.querySelector(`[data-square="${CSS.escape(shownFor ?? "")}"]`)?.getBoundingClientRect();
  if (!square) return;
  const { offsetWidth: width, offsetHeight: height } = element;
  const left = Math.max(GAP, Math.min(innerWidth - width - GAP, square.left + (square.width - width) / 2));
  const top = square.top > height + 2 * GAP ? square.top - height - GAP : square.bottom + GAP;
  element.style.translate = `${Math.round(left)}px ${Math.round(top)}px`;
}

export function tip() {
  const square = squareOf(shownFor);
  if (!square || drag) return null;
  const name = asText(square.keys.name);
  const landings = game.odds?.figures.landings?.[square.id];
  const findings = game.findings.filter(({ squares }) => squares.includes(square.id));
  return h("div", { class: "tip", role: "tooltip", after: place }, [
    h("strong", {}, name ? `${nameOf(square)} · ${name}` : nameOf(square)),
    square.rule && h("p", {}, square.rule),
    ...findings.map((finding) => h("p", { class: finding.severity }, headline(finding))),
    !canEdit() &&
      landings !== undefined &&
      square.role === "plain" &&
      h("small", {}, t("landings", { count: landings })),
    !canEdit() && square.line !== null && h("small", {}, t("line-number", { line: String(square.line) })),
  ]);
}
