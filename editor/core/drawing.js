// Keeps the board, the findings and the odds in step with the text. The board comes first, and the rest in a pause.

import { refresh, resetFields } from "./dom.js";
import { ask, kindOf } from "./engine.js";
import { describeSoon } from "./shelf.js";
import { game, hasErrors, squareOf, ui } from "./state.js";

/** @import { Finding } from "../messages.d.ts" */
/** @import { Game } from "./state.js" */

/** The other sheets wait until the user has changed nothing for so many milliseconds. */
const PAUSE = 500;

/** @type {Promise<void> | null} */
let running = null;
let isWanted = false;
let mustResetFields = false;
let pause = 0;
/** @type {WeakSet<Finding>} Those that only the other sheets raise. They stay up while these are drawn again. */
const fromOtherSheets = new WeakSet();

/**
 * Draws the board of the latest text. Texts that come meanwhile are skipped, but for the last.
 * @param {boolean} [isFromElsewhere] Whether the change was not typed, so that the field in use must follow it too.
 */
export function redraw(isFromElsewhere = false) {
  isWanted = true;
  mustResetFields ||= isFromElsewhere;
  clearTimeout(pause);
  running ??= (async () => {
    while (isWanted) {
      isWanted = false;
      await drawBoard(game);
    }
    running = null;
    describeSoon();
    pause = setTimeout(drawTheRest, game.sheets.length > 0 ? PAUSE : 0, game);
  })();
  return running;
}

/** @param {Game} drawn */
async function drawBoard(drawn) {
  try {
    const { spec, board, findings, attached } = await ask("draw", { text: drawn.text });
    drawn.isToml = spec !== null;
    drawn.spec = spec ?? drawn.spec;
    drawn.isBoardOld = board === null;
    drawn.board = board ?? drawn.board;
    if (board) drawn.svg = new TextDecoder().decode(attached);
    const lasting = board ? drawn.findings.filter((old) => fromOtherSheets.has(old) && !isAmong(findings, old)) : [];
    drawn.findings = [...findings, ...lasting];
    drawn.drawingTrouble = null;
    drawn.drawings += 1;
    if (!squareOf(ui.selected)) ui.selected = null;
  } catch (error) {
    drawn.drawingTrouble = error;
    drawn.isBoardOld = true;
  }
  if (mustResetFields && !isWanted) {
    mustResetFields = false;
    resetFields();
  }
  refresh();
}

/**
 * @param {Finding[]} findings
 * @param {Finding} one
 */
function isAmong(findings, one) {
  return findings.some((each) => each.code === one.code && each.message === one.message);
}

/** Waits until the findings and the list of sheets are those of the latest text. */
export async function drawAllSheets() {
  await running;
  await drawSheets(game);
}

/** @param {Game} drawn */
async function drawSheets(drawn) {
  const { text, drawings } = drawn;
  const { findings, sheets } = await ask("sheets", { text });
  if (drawn.text !== text || drawn.drawings !== drawings) return false;
  const ofBoard = drawn.findings.filter((finding) => !fromOtherSheets.has(finding));
  for (const finding of findings) if (!isAmong(ofBoard, finding)) fromOtherSheets.add(finding);
  [drawn.findings, drawn.checkedText] = [findings, text];
  if (sheets.length > 0) drawn.sheets = sheets;
  refresh();
  return true;
}

/** @param {Game} drawn */
async function drawTheRest(drawn) {
  if (drawn !== game || drawn.drawingTrouble) return;
  const { text } = drawn;
  const isCurrent = await drawSheets(drawn).catch((error) => {
    if (drawn.text === text) drawn.drawingTrouble = error;
    refresh();
  });
  if (!isCurrent) return;
  try {
    const [fewest, most] = drawn.board?.players ?? [1, 1];
    const players =
      drawn.players !== null && drawn.players >= fewest && drawn.players <= most ? drawn.players : undefined;
    const odds = hasErrors() ? null : await ask("odds", { text: drawn.text, players });
    setOdds(drawn, odds && { ...odds, plot: odds.attached.length > 0 ? svgAddress(odds.attached) : null });
  } catch (error) {
    if (kindOf(error) !== "replaced") setOdds(drawn, null);
  }
}

/**
 * @param {Game} drawn
 * @param {Game["odds"]} odds
 */
function setOdds(drawn, odds) {
  if (drawn.odds?.plot) URL.revokeObjectURL(drawn.odds.plot);
  drawn.odds = odds;
  refresh();
}

/**
 * Gives an address for an `img`, which must be revoked when it is no longer shown.
 * @param {BlobPart} svg
 */
export function svgAddress(svg) {
  return URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
}
