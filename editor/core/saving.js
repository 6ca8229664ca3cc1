// Saves each change, and joins in what another editor or tab has changed. Neither side is ever overwritten unasked.

import { refresh } from "./dom.js";
import { redraw } from "./drawing.js";
import { ask, canEdit, host } from "./engine.js";
import { recall, remember } from "./memory.js";
import { tell } from "./notice.js";
import { game, ui } from "./state.js";
import { t } from "./words.js";

/** @import { Stored } from "../host.d.ts" */
/** @import { Game } from "./state.js" */

/** In milliseconds: how long after a change it is saved, and how soon a failed save is tried again. */
const [PAUSE, RETRY] = [250, 3000];

let timer = 0;
/** @type {Promise<void>} Saves and merges take turns. */
let queue = Promise.resolve();

/** @param {(open: Game, stored: Stored) => Promise<void>} job */
function inTurn(job) {
  const open = game;
  queue = queue.then(async () => {
    if (open !== game || !open.stored) return;
    try {
      await job(open, open.stored);
      open.savingTrouble = null;
    } catch (error) {
      open.savingTrouble = error;
      clearTimeout(timer);
      timer = setTimeout(saveNow, RETRY);
    }
    keepDraft(open);
    refresh();
  });
  return queue;
}

export function isSaved() {
  return ui.isInGallery || !canEdit() || game.text === game.stored?.text;
}

/**
 * Notes unsaved work in the browser, from where a reload or a restart gets it back.
 * @param {Game} open
 */
function keepDraft({ stored, text }) {
  if (!stored || !canEdit()) return;
  remember(`draft-${stored.id}`, text === stored.text ? null : JSON.stringify({ base: stored.text, text }));
}

/** @param {string} id A game that has been deleted. */
export function forgetDraft(id) {
  remember(`draft-${id}`, null);
}

/** Takes up the work that was not saved when this game was last open. */
export function restoreDraft() {
  return inTurn(async (open, stored) => {
    const draft = canEdit() ? JSON.parse(recall(`draft-${stored.id}`) ?? "null") : null;
    if (typeof draft?.text !== "string" || draft.text === stored.text) return;
    const theirs = stored.text;
    open.text = draft.text;
    stored.text = draft.base;
    await join(open, stored, theirs);
    tell(t("draft-restored"));
    saveSoon();
  });
}

export function saveSoon() {
  keepDraft(game);
  clearTimeout(timer);
  timer = setTimeout(saveNow, PAUSE);
}

export function saveNow() {
  clearTimeout(timer);
  return inTurn(async (open, stored) => {
    while (canEdit() && open === game && open.text !== stored.text && !open.conflict) {
      const { text } = open;
      const result = await host.save(text, stored.text);
      if (result.is_saved) stored.text = text;
      else await join(open, stored, result.text);
    }
  });
}

/**
 * Brings in the host's text. Where it collides with unsaved work, the user is asked.
 * @param {Game} open
 * @param {Stored} stored
 * @param {string | null} theirs It is null if the file is gone.
 */
async function join(open, stored, theirs) {
  open.conflict = null;
  while (theirs !== stored.text) {
    const [base, ours] = [stored.text, open.text];
    /** @type {string | null} */
    let joined = ours === base || ours === theirs ? theirs : null;
    if (joined === null && base !== null && theirs !== null) joined = (await ask("merge", { base, ours, theirs })).text;
    if (open.text !== ours) continue;
    if (joined === null) return void (open.conflict = { theirs });
    [open.text, stored.text] = [joined, theirs];
    if (joined !== theirs) tell(t("merged"));
    void redraw(true);
  }
}

/**
 * Ends a conflict. The version that is not chosen is one undo away.
 * @param {"ours" | "theirs"} side
 */
export function settleConflict(side) {
  const { conflict, stored, text: ours } = game;
  if (!conflict || !stored) return;
  const { theirs } = conflict;
  if (theirs !== null) {
    const [before, after] = side === "ours" ? [theirs, ours] : [ours, theirs];
    game.done.push({ before, after, group: null, time: 0 });
    game.text = after;
  }
  [stored.text, game.conflict] = [theirs, null];
  void saveNow();
  void redraw(true);
  refresh();
}

export function followOutsideChanges() {
  host.watch(
    (changed) => {
      void inTurn(async (open, stored) => {
        // A late notice could be older than our last save, so the host is asked again.
        const now = await host.load().catch(() => changed);
        if (now.id !== stored.id || ui.isInGallery) return;
        const isSameText = now.text === stored.text;
        stored.theme = now.theme;
        await join(open, stored, now.text);
        // Then a picture, a table or the theme has changed.
        if (isSameText) void redraw();
        if (!isSaved()) saveSoon();
      });
    },
    (isConnected) => {
      const isBack = isConnected && !ui.isConnected;
      ui.isConnected = isConnected;
      if (isBack && !ui.isInGallery) void saveNow().then(() => redraw());
      refresh();
    },
  );
  addEventListener("beforeunload", (event) => {
    if (!isSaved() && (game.savingTrouble || game.conflict)) event.preventDefault();
  });
  addEventListener("visibilitychange", () => isSaved() || void saveNow());
}
