// One game on the Play tab. The library makes every move; this only shows them, one step after the other.

import { refresh } from "../core/dom.js";
import { ask } from "../core/engine.js";
import { game } from "../core/state.js";

/** @import { Play, PlayEvent } from "../messages.d.ts" */

/** In milliseconds: the time for one square of a walk, for a jump, and to read a throw. */
const [STEP, JUMP, GLANCE] = [170, 550, 350];
/** A longer walk is hurried. */
const LONGEST_WALK = 1700;
const MOST_LOGGED = 60;

/** @param {number} players */
function newMatch(players) {
  return {
    text: game.text,
    players,
    seed: crypto.getRandomValues(new Uint32Array(1))[0],
    /** @type {number[]} */
    answers: [],
    /** @type {Play | null} */
    play: null,
    /** @type {string[]} Where each piece is shown, which lags behind while it moves. */
    squares: [],
    /** @type {PlayEvent[]} The newest first. */
    log: [],
    /** @type {string[]} */
    faces: [],
    stepTime: STEP,
    isMoving: false,
    isAnswerShown: false,
    /** @type {unknown} */
    trouble: null,
  };
}

/** @type {ReturnType<typeof newMatch> | null} */
let match = null;

/** Gives the match, and begins a new one if the game has changed. */
export function currentMatch() {
  return match?.text === game.text ? match : restart(match?.players ?? 2);
}

/** @param {number} players */
export function restart(players) {
  const [fewest, most] = game.board?.players ?? [players, players];
  match = newMatch(Math.max(fewest, Math.min(most, players)));
  void advance(match, []);
  return match;
}

/** @param {number} option */
export function answer(option) {
  if (match && !match.isMoving) void advance(match, [...match.answers, option]);
}

/**
 * @param {ReturnType<typeof newMatch>} shown
 * @param {number[]} answers
 */
async function advance(shown, answers) {
  shown.isMoving = true;
  try {
    const play = await ask("play", { text: shown.text, players: shown.players, seed: shown.seed, answers });
    for (const event of play.events) await show(shown, event);
    Object.assign(shown, {
      play,
      answers,
      squares: play.seats.map(({ square }) => square),
      isAnswerShown: false,
      trouble: null,
    });
  } catch (error) {
    shown.trouble = error;
  }
  shown.isMoving = false;
  refresh();
}

/**
 * @param {ReturnType<typeof newMatch>} shown
 * @param {PlayEvent} event
 */
async function show(shown, event) {
  shown.log = [event, ...shown.log.slice(0, MOST_LOGGED)];
  if (event.kind === "threw") {
    shown.faces = event.faces;
    await pause(shown, GLANCE);
  }
  const path = "path" in event ? event.path : event.kind === "displaced" ? [event.square] : [];
  for (const square of path) {
    shown.squares[event.seat] = square;
    await pause(shown, event.kind === "walked" ? Math.min(STEP, LONGEST_WALK / path.length) : JUMP);
  }
}

/**
 * @param {ReturnType<typeof newMatch>} shown
 * @param {number} time
 */
async function pause(shown, time) {
  if (matchMedia("(prefers-reduced-motion)").matches) return;
  shown.stepTime = time;
  refresh();
  await new Promise((resolve) => setTimeout(resolve, time));
}
