// The spec's TOML, beside the forms.

import { h, refresh, valueOf } from "../core/dom.js";
import { setText } from "../core/editing.js";
import { game, squareOf, ui } from "../core/state.js";
import { t } from "../core/words.js";

/** @type {string | null} The square whose entry was last scrolled to. */
let followed = null;

/**
 * @param {HTMLTextAreaElement} area
 * @param {number} line
 */
function scrollTo(area, line) {
  area.scrollTop = (line - 1) * parseFloat(getComputedStyle(area).lineHeight) - area.clientHeight / 3;
}

/**
 * Opens the text, and selects a line.
 * @param {number} line
 */
export function showLine(line) {
  ui.isSourceOpen = true;
  refresh();
  queueMicrotask(() => {
    const area = /** @type {HTMLTextAreaElement} */ (document.getElementById("source"));
    const lines = area.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
    area.focus();
    area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    scrollTo(area, line);
  });
}

/** @param {HTMLTextAreaElement} area */
function followSelection(area) {
  const line = squareOf(ui.selected)?.line;
  if (line && followed !== ui.selected && area !== document.activeElement) scrollTo(area, line);
  followed = ui.selected;
}

export function source() {
  // A text area knows only one kind of line end, so the file's own kind is put back.
  const lineEnd = game.text.includes("\r\n") ? "\r\n" : "\n";
  const value = game.text.replaceAll("\r\n", "\n");
  const numbers = Array.from(value.split("\n"), (_, index) => index + 1).join("\n");
  const mark = (/** @type {string} */ kind, /** @type {number} */ line) => h("i", { class: kind, "--number": line });
  const chosen = squareOf(ui.selected)?.line;
  const marks = game.findings.filter(({ range }) => range).map(({ severity, line }) => mark(severity, line));
  const onscroll = (/** @type {Event} */ event) => {
    const area = /** @type {HTMLElement} */ (event.currentTarget);
    /** @type {HTMLElement} */ (area.previousElementSibling).style.translate = `0 ${-area.scrollTop}px`;
  };
  return h("section", { class: "source" }, [
    h("div", { class: "lines", "aria-hidden": true }, [
      h("pre", {}, numbers),
      chosen ? mark("chosen", chosen) : null,
      ...marks,
    ]),
    h("textarea", {
      id: "source",
      "aria-label": t("source"),
      spellcheck: "false",
      autocapitalize: "off",
      wrap: "off",
      value,
      oninput: (/** @type {Event} */ event) => setText(valueOf(event).replaceAll("\n", lineEnd), "source"),
      onscroll,
      after: followSelection,
    }),
  ]);
}
