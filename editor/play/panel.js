// Whose turn it is, the button that they press, and what has happened so far.

import { nameOf } from "../board/squares.js";
import { focusSoon, h, refresh, valueOf } from "../core/dom.js";
import { game, squareOf } from "../core/state.js";
import { t, troubleWords } from "../core/words.js";
import { answer, currentMatch, restart } from "./match.js";

/** @import { Play, PlayEvent } from "../messages.d.ts" */

/** The pips of each number, by their places in a grid of three by three. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {string} face */
function die(face) {
  const pips = PIPS[Number(face) - 1];
  if (!pips) return h("span", { class: "die" }, face);
  const pip = (/** @type {number} */ place) =>
    h("circle", { cx: 2.5 + (place % 3) * 2.5, cy: 2.5 + Math.floor(place / 3) * 2.5, r: 0.9 });
  return h("svg", { class: "die", viewBox: "0 0 10 10" }, pips.map(pip));
}

/** @param {string | undefined} id */
function placeName(id) {
  const square = squareOf(id ?? null);
  return square ? nameOf(square) : "";
}

/**
 * @param {PlayEvent} event
 * @param {Play["seats"]} seats
 */
function words(event, seats) {
  const { name } = seats[event.seat];
  switch (event.kind) {
    case "threw":
      return t("play.threw", { name, faces: event.faces.join(" + ") });
    case "walked":
    case "jumped":
      return t("play.moved", { name, square: placeName(event.path.at(-1)) });
    case "displaced":
      return t("play.moved", { name, square: placeName(event.square) });
    case "rule":
      return event.rule;
    case "drew":
      return `${t("play.drew", { name, deck: event.deck })} ${event.text} ${event.rule ?? ""}`;
    default:
      return t(`play.${event.kind}`, { name, count: "count" in event ? event.count : undefined });
  }
}

/**
 * The first button is always the same element, so that a keyboard can go on pressing it.
 * @param {Play} play
 * @param {ReturnType<typeof currentMatch>} match
 */
function prompt({ waits_for: waiting, seats, seat }, match) {
  const act = (/** @type {string} */ label, /** @type {() => unknown} */ action, look = "primary wide") => {
    const onclick = () => {
      action();
      focusSoon(".prompt button");
    };
    return h("button", { class: look, "aria-disabled": match.isMoving, onclick }, label);
  };
  const heading = (/** @type {string} */ text) => h("h2", {}, text);
  const turn = heading(t("play.turn", { name: seats[seat].name }));
  switch (waiting.kind) {
    case "throw":
      return [turn, null, act(t("play.throw"), () => answer(0))];
    case "fork": {
      const ways = waiting.options.map(({ branch }, option) =>
        act(branch ?? t("play.main-track"), () => answer(option)),
      );
      return [turn, h("p", {}, t("play.which-way")), ...ways];
    }
    case "answer": {
      const question = h("p", { class: "question" }, [
        waiting.question,
        match.isAnswerShown && h("strong", {}, waiting.answer),
      ]);
      if (!match.isAnswerShown) return [turn, question, act(t("play.show-answer"), () => (match.isAnswerShown = true))];
      return [turn, question, act(t("play.right"), () => answer(0)), act(t("play.wrong"), () => answer(1), "wide")];
    }
    default: {
      const name = waiting.winners.map((winner) => seats[winner].name).join(", ");
      return [
        heading(name ? t("play.won", { name }) : t("nobody-wins")),
        null,
        act(t("play.new-game"), () => restart(match.players)),
      ];
    }
  }
}

/** @param {number} players */
function newGameRow(players) {
  const [fewest, most] = game.board?.players ?? [players, players];
  const counts = Array.from({ length: most - fewest + 1 }, (_, index) => String(fewest + index));
  const begin = (/** @type {number} */ count) => {
    restart(count);
    refresh();
  };
  return h("div", { class: "row new-game" }, [
    h("label", { for: "play-players" }, t("players")),
    h(
      "select",
      {
        id: "play-players",
        value: String(players),
        onchange: (/** @type {Event} */ event) => begin(Number(valueOf(event))),
      },
      counts.map((count) => h("option", {}, count)),
    ),
    h("button", { onclick: () => begin(players) }, t("play.new-game")),
  ]);
}

export function playPanel() {
  const match = currentMatch();
  const { play, faces, log, squares, trouble } = match;
  const seats = play?.seats ?? [];
  const seatLine = (/** @type {Play["seats"][number]} */ { name, color, counters, lap }, /** @type {number} */ seat) =>
    h("li", { "aria-current": seat === play?.seat, "--color": color }, [
      h("strong", {}, name),
      h(
        "span",
        {},
        [placeName(squares[seat]), lap > 0 && t("play.laps", { count: lap }), counters !== null && `● ${counters}`]
          .filter(Boolean)
          .join(" · "),
      ),
    ]);
  const logLine = (/** @type {PlayEvent} */ event) =>
    h("li", { "--color": seats[event.seat].color }, words(event, seats));
  return h("aside", { key: "play", class: "panel" }, [
    h("div", { class: "form play" }, [
      trouble !== null && h("p", { class: "finding error", role: "alert" }, troubleWords(trouble)),
      play &&
        h("div", { class: "prompt", "--color": seats[play.seat].color }, [
          h("div", { class: "dice", "aria-hidden": true }, faces.map(die)),
          ...prompt(play, match),
        ]),
      h("ul", { class: "seats" }, seats.map(seatLine)),
      h("p", { class: "unseen", role: "status" }, log.length > 0 ? words(log[0], seats) : ""),
      newGameRow(match.players),
      h("ol", { class: "log", "aria-label": t("play.log") }, log.map(logLine)),
    ]),
  ]);
}
