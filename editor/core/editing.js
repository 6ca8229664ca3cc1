// Changes the text, and takes changes back.

import { refresh, resetFields } from "./dom.js";
import { redraw } from "./drawing.js";
import { ask, canEdit } from "./engine.js";
import { complain, tell } from "./notice.js";
import { saveSoon } from "./saving.js";
import { game } from "./state.js";
import { t } from "./words.js";

/** @import { Change } from "../messages.d.ts" */

/** Changes of one group, such as keystrokes in one field, are one step if they are at most so many milliseconds apart. */
const SAME_STEP = 1200;
const MOST_STEPS = 300;

/** @type {Promise<unknown>} Each job starts from the text that the one before it has left. */
let queue = Promise.resolve();
/** @type {{ changes: Change[], group: string | null, isMade: Promise<boolean> } | null} The last job, until it starts. */
let waiting = null;

/**
 * @param {() => Promise<void>} job
 * @returns {Promise<boolean>} Whether it was done. If not, the user has been told why.
 */
function inTurn(job) {
  waiting = null;
  const open = game;
  const isDone = queue
    .then(() => (open === game ? job() : undefined))
    .then(
      () => true,
      (error) => {
        complain(error);
        resetFields();
        return false;
      },
    );
  queue = isDone;
  return isDone;
}

/** Waits for the changes that are under way. */
export function settled() {
  return queue;
}

/**
 * Makes changes as one step.
 * @param {Change[]} changes
 * @param {string | null} [group] Names a field whose whole value they set, so that only the latest need be made.
 */
export function change(changes, group = null) {
  if (group !== null && waiting?.group === group) {
    waiting.changes = changes;
    return waiting.isMade;
  }
  const job = {
    changes,
    group,
    isMade: inTurn(async () => {
      if (waiting === job) waiting = null;
      await rewrite(async (text) => (await ask("edit", { text, changes: job.changes })).text, group);
    }),
  };
  waiting = job;
  return job.isMade;
}

/**
 * Works out a new text, and does so again if the old one has changed meanwhile.
 * @param {(text: string) => Promise<string>} rewritten
 * @param {string | null} group
 */
async function rewrite(rewritten, group) {
  for (const open = game; open === game;) {
    const before = game.text;
    const after = await rewritten(before);
    if (open === game && game.text === before) return setText(after, group);
  }
}

/**
 * Puts a new text in place, as a step that can be taken back.
 * @param {string} text
 * @param {string | null} [group]
 */
export function setText(text, group = null) {
  if (text === game.text) return;
  const [last, time] = [game.done.at(-1), Date.now()];
  if (group !== null && last?.group === group && last.after === game.text && time - last.time < SAME_STEP) {
    Object.assign(last, { after: text, time });
  } else {
    game.done = [...game.done.slice(1 - MOST_STEPS), { before: game.text, after: text, group, time }];
  }
  game.undone = [];
  show(text, false);
}

/**
 * @param {string} text
 * @param {boolean} isFromElsewhere
 */
function show(text, isFromElsewhere) {
  game.text = text;
  saveSoon();
  void redraw(isFromElsewhere);
  refresh();
}

export function undo() {
  return takeBack("done", "undone");
}

export function redo() {
  return takeBack("undone", "done");
}

/**
 * Takes one step back by merging, so that what another editor has changed since then stays.
 * @param {"done" | "undone"} from
 * @param {"done" | "undone"} to
 */
function takeBack(from, to) {
  return inTurn(async () => {
    const [open, now, step] = [game, game.text, game[from].at(-1)];
    if (!step || !canEdit()) return;
    const { text } =
      now === step.after
        ? { text: step.before }
        : await ask("merge", { base: step.after, ours: now, theirs: step.before });
    if (open !== game || game.text !== now) return;
    game[from].pop();
    if (text === null) return tell(t("cannot-undo"));
    game[to].push({ before: now, after: text, group: null, time: 0 });
    show(text, true);
  });
}
