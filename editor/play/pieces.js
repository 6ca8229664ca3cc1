// The pieces on the board.

import { markSize, pointsOf } from "../board/squares.js";
import { h } from "../core/dom.js";
import { squareOf } from "../core/state.js";
import { answer, currentMatch } from "./match.js";

/** @import { Board } from "../messages.d.ts" */

/** It stands on the origin, and is about three units tall. */
const PAWN = "M-1 1q0-1.1 .65-1.75a.68 .68 0 1 1 .7 0Q1-.1 1 1q-1 .4-2 0z";

/** @param {Board} board */
export function pieceLayer(board) {
  const { play, squares, stepTime, isMoving } = currentMatch();
  const size =
    1.3 *
    Math.min(
      ...board.squares
        .filter(({ role }) => role === "plain")
        .slice(0, 9)
        .map(markSize),
    );
  const piece = (/** @type {{ color: string }} */ { color }, /** @type {number} */ seat) => {
    const [x, y] = squareOf(squares[seat])?.center ?? [0, 0];
    const sharers = [...squares.keys()].filter((other) => squares[other] === squares[seat]);
    const turn = (2 * Math.PI * sharers.indexOf(seat)) / sharers.length;
    const aside = sharers.length > 1 ? size * 1.2 : 0;
    const place = { "--x": `${x - aside * Math.cos(turn)}px`, "--y": `${y + aside * Math.sin(turn)}px` };
    const props = { class: seat === play?.seat ? "pawn moving" : "pawn", "data-on": squares[seat], ...place };
    return h("g", props, h("path", { d: PAWN, transform: `scale(${size})`, fill: color }));
  };
  const way = (/** @type {{ square: string }} */ { square }, /** @type {number} */ option) => {
    const target = squareOf(square);
    return target && h("polygon", { class: "square aimed", points: pointsOf(target), onclick: () => answer(option) });
  };
  const ways = play?.waits_for.kind === "fork" && !isMoving ? play.waits_for.options : [];
  return h(
    "svg",
    {
      key: "pieces",
      class: "layer",
      viewBox: board.view.join(" "),
      "aria-hidden": true,
      "--step": `${stepTime}ms`,
    },
    [h("g", {}, ways.map(way)), h("g", { class: "pawns" }, play?.seats.map(piece) ?? [])],
  );
}
