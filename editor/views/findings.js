// What the library has found wrong: as a list under the board, and as notes on the fields that caused it.

import { focusSoon, h, refresh } from "../core/dom.js";
import { change } from "../core/editing.js";
import { canEdit } from "../core/engine.js";
import { isMaze } from "../core/spec.js";
import { game, hasErrors, squareOf, ui } from "../core/state.js";
import { t, wordsFor } from "../core/words.js";
import { icon } from "./icons.js";
import { showLine } from "./source.js";

/** @import { Finding } from "../messages.d.ts" */

/** More would only slow the page. */
const MOST_LISTED = 100;

/** @type {{ [firstKey: string]: string | undefined }} */
const PANEL_OF_KEY = {
  title: "title",
  subtitle: "title",
  dedication: "title",
  intro: "title",
  center: "title",
  language: "title",
  track: "track",
  branch: "track",
  maze: "maze",
  theme: "look",
  play: "rules",
  rule: "rules",
  piece: "rules",
  deck: "cards",
  quiz: "cards",
  print: "paper",
};

/**
 * Names the panel that has a finding's field.
 * @param {Finding} finding
 */
export function panelOf({ key }) {
  const first = key?.split(/[.[]/)[0] ?? "";
  return first === "piece" && isMaze() ? "maze" : PANEL_OF_KEY[first];
}

/**
 * The library's messages are in English, so each gets a heading in the page's language.
 * @param {Finding} finding
 */
export function headline({ code }) {
  return wordsFor(`code.${code}`) ?? code;
}

/** @param {Finding} finding */
function details({ message, help }) {
  const sentence = (/** @type {string} */ words) =>
    words.charAt(0).toUpperCase() + words.slice(1) + (/[.?!]$/.test(words) ? "" : ".");
  // The library puts keys and names between backticks.
  const parts = [message, help]
    .filter(Boolean)
    .map(sentence)
    .join(" ")
    .split(/`([^`]+)`/);
  return h(
    "span",
    { lang: "en" },
    parts.map((part, index) => (index % 2 === 1 ? h("code", {}, part) : part)),
  );
}

/** @param {Finding} finding */
export function findingNote(finding) {
  return h("p", { class: `finding ${finding.severity}` }, [h("strong", {}, headline(finding)), details(finding)]);
}

/** @param {Finding} finding */
function goTo(finding) {
  const square = finding.squares.find(squareOf);
  const panel = panelOf(finding);
  if (square !== undefined && !panel && !isMaze()) Object.assign(ui, { selected: square, tab: "board" });
  else if (panel) Object.assign(ui, { selected: null, panel, tab: ui.tab === "play" ? "board" : ui.tab });
  else return showLine(finding.range ? finding.line : 1);
  focusSoon(".panel .has-finding :is(input, textarea, select, button)");
  queueMicrotask(() => document.querySelector(".panel .finding") || showLine(finding.range ? finding.line : 1));
}

/** @param {Finding} finding */
function listed(finding) {
  const accept = () => change([{ append: "allow", value: finding.code }]);
  const place = `${finding.file.split(/[\\/]/).at(-1)}, ${t("line-number", { line: String(finding.line) })}`;
  return h("li", {}, [
    findingNote(finding),
    h("div", { class: "row" }, [
      canEdit() ? h("button", { class: "link", onclick: () => goTo(finding) }, t("show-me")) : h("small", {}, place),
      canEdit() && finding.severity === "warning" && h("button", { class: "link", onclick: accept }, t("on-purpose")),
      !canEdit() && finding.range && h("code", {}, game.text.split("\n")[finding.line - 1] ?? ""),
    ]),
  ]);
}

/** Errors come first, so that no run of warnings can hide one. */
export function findingList() {
  const errors = game.findings.filter(({ severity }) => severity === "error");
  const sorted = [...errors, ...game.findings.filter((finding) => !errors.includes(finding))];
  const isShown = sorted.length > 0 && (ui.areFindingsOpen || game.isBoardOld || !canEdit());
  return (
    isShown &&
    h(
      "ul",
      { id: "findings", class: "findings", tabindex: 0, "aria-label": t("findings") },
      sorted.slice(0, MOST_LISTED).map(listed),
    )
  );
}

export function findingsButton() {
  if (game.findings.length === 0) {
    const look = game.checkedText === game.text ? "chip fine" : "chip unsure";
    return (
      game.checkedText !== null && !game.drawingTrouble && h("span", { class: look }, [icon("tick"), t("all-well")])
    );
  }
  const count = game.findings.filter(({ severity }) => severity === "error" || !hasErrors()).length;
  const onclick = () => {
    ui.areFindingsOpen = !ui.areFindingsOpen;
    refresh();
  };
  return h(
    "button",
    { class: hasErrors() ? "chip error" : "chip warning", "aria-expanded": ui.areFindingsOpen, onclick },
    [icon("warning"), t(hasErrors() ? "errors" : "warnings", { count })],
  );
}
