// Zooms the sheet on the table, and keeps the place that is being looked at.

import { h, refresh } from "../core/dom.js";
import { ui } from "../core/state.js";
import { percent, t } from "../core/words.js";
import { iconButton } from "../views/icons.js";

const [STEP, MOST] = [1.5, 8];

/**
 * @param {number} wanted
 * @param {{ clientX: number, clientY: number }} [pointer] The point that stays where it is; by default the middle.
 */
function zoomTo(wanted, pointer) {
  const table = document.querySelector(".table:not([hidden])");
  const sheets = table?.firstElementChild;
  if (!table || !sheets) return;
  const [frame, before] = [table.getBoundingClientRect(), sheets.getBoundingClientRect()];
  const x = pointer?.clientX ?? frame.left + table.clientWidth / 2;
  const y = pointer?.clientY ?? frame.top + table.clientHeight / 2;
  ui.zoom = Math.min(MOST, Math.max(1, wanted));
  refresh();
  queueMicrotask(() => {
    const after = sheets.getBoundingClientRect();
    table.scrollBy(
      after.left + ((x - before.left) / before.width) * after.width - x,
      after.top + ((y - before.top) / before.height) * after.height - y,
    );
  });
}

/**
 * Zooms by the wheel with Ctrl held, which is also how a trackpad reports a pinch.
 * @param {WheelEvent} event
 */
export function zoomByWheel(event) {
  if (!event.ctrlKey) return;
  event.preventDefault();
  zoomTo(ui.zoom * STEP ** Math.max(-1, Math.min(1, -event.deltaY / 100)), event);
}

export function zoomControls() {
  return h("div", { class: "zoom" }, [
    iconButton("minus", t("zoom-out"), () => zoomTo(ui.zoom / STEP)),
    h(
      "button",
      { class: "quiet", title: t("zoom-fit"), onclick: () => zoomTo(1) },
      percent(Math.round(ui.zoom * 100) / 100),
    ),
    iconButton("plus", t("zoom-in"), () => zoomTo(ui.zoom * STEP)),
  ]);
}
