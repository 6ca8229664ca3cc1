// Proposes the changes that make a race take a given time.

import { h, refresh } from "../core/dom.js";
import { setText, settled } from "../core/editing.js";
import { ask } from "../core/engine.js";
import { complain, dismiss } from "../core/notice.js";
import { game } from "../core/state.js";
import { t, wordsFor } from "../core/words.js";
import { numberField, row } from "../panels/fields.js";
import { closeDialog, openDialog } from "./dialog.js";

/** @import { Tuning, Value } from "../messages.d.ts" */

const USUAL_MINUTES = 15;

/** @param {Tuning} tuning */
function proposal({ reached, before, after, changes }) {
  const minutes = { before: Math.round(before ?? 0), after: Math.round(after ?? 0) };
  const worded = (/** @type {string} */ value) =>
    value === "1d6" ? t("one-die") : value === "2d6" ? t("two-dice") : (wordsFor(`choice.${value}`) ?? value);
  const line = (/** @type {Tuning["changes"][number]} */ { kind, square, from, to }) =>
    h("li", {}, t(`tune.${kind}`, { square, from: worded(from), to: worded(to) }));
  return h("div", { class: "hint", role: "status" }, [
    h(
      "p",
      {},
      t(changes.length > 0 ? (reached ? "tuned" : "tuned-nearly") : reached ? "already-tuned" : "cannot-tune", minutes),
    ),
    h("ul", {}, changes.map(line)),
  ]);
}

/**
 * `tune` lengthens a track with bare squares. So the track is first resized as the form does it, which spreads what is
 * on it, and then tuned again.
 * @param {string} base
 * @param {{ minutes: number, players: number }} wish
 * @returns {Promise<Tuning>}
 */
async function tune(base, wish) {
  const first = await ask("tune", { text: base, ...wish });
  const length = first.changes.find(({ kind }) => kind === "squares");
  if (!length || Number(length.to) <= Number(length.from)) return first;
  const resized = await ask("edit", { text: base, changes: [{ resize: Number(length.to) }] }).catch(() => null);
  const second = resized && (await ask("tune", { text: resized.text, ...wish }));
  if (!second || (first.reached && !second.reached)) return first;
  const to = second.changes.find(({ kind }) => kind === "squares")?.to ?? length.to;
  const others = second.changes.filter(({ kind }) => kind !== "squares");
  return { ...second, before: first.before, changes: [{ ...length, to }, ...others] };
}

export function openPlayingTime() {
  const [fewest, most] = game.board?.players ?? [2, 4];
  const wish = { minutes: USUAL_MINUTES, players: game.odds?.figures.players ?? fewest };
  /** @type {(Tuning & { base: string }) | null} */
  let tuning = null;
  let searches = 0;
  let isSearching = false;

  const search = async () => {
    const mine = (searches += 1);
    [isSearching, tuning] = [true, null];
    dismiss();
    await settled();
    const base = game.text;
    const reply = await tune(base, { ...wish }).catch(complain);
    if (mine !== searches) return;
    [isSearching, tuning] = [false, reply ? { ...reply, base } : null];
    refresh();
  };
  const apply = () => {
    // Another editor may have changed the game since the search.
    if (tuning?.base !== game.text) return search();
    game.players = wish.players;
    setText(tuning.text);
    return closeDialog();
  };
  /** @param {"minutes" | "players"} key */
  const local = (key) => {
    const set = async (/** @type {Value | null} */ value) => {
      [wish[key], tuning, isSearching, searches] = [Number(value), null, false, searches + 1];
      refresh();
      return true;
    };
    return { id: `wish-${key}`, value: wish[key], set, findings: [] };
  };
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    void (tuning?.changes.length ? apply() : search());
  };
  openDialog(t("playing-time"), () =>
    h("form", { class: "body", onsubmit }, [
      h("p", {}, t("playing-time.note")),
      row([
        numberField(local("minutes"), t("minutes"), { min: 1, max: 240 }),
        numberField(local("players"), t("players"), { min: fewest, max: most }),
      ]),
      tuning && proposal(tuning),
      h("footer", {}, [
        h("button", { type: "button", onclick: closeDialog }, t("cancel")),
        h(
          "button",
          { class: "primary", "aria-busy": isSearching },
          t(isSearching ? "working" : tuning?.changes.length ? "make-changes" : "find-changes"),
        ),
      ]),
    ]),
  );
}
