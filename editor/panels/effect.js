// What a square, a card or an answer does.

import { addressOf } from "../board/dragging.js";
import { nameOf } from "../board/squares.js";
import { asText, isOn, listAt, valueAt } from "../core/spec.js";
import { game } from "../core/state.js";
import { t } from "../core/words.js";
import { choices, menuField, numberField, row } from "./fields.js";

/** @import { Value } from "../messages.d.ts" */
/** @import { Choice } from "./fields.js" */
/** @import { Holder } from "./slots.js" */

/** A holder has one of these, though a jump may be joined with one of the last two. */
const EFFECT_KEYS = ["go", "move", "next", "card", "repeat", "wait", "until", "miss", "throw_again"];
const JOINED_KEYS = ["miss", "throw_again"];
/** These say more about an effect, and go with it. */
const DETAIL_KEYS = ["freed", "draw"];
const [MOST_STEPS, MOST_MISSED, MOST_COUNTERS] = [999, 60, 1000];

/** @returns {Choice[]} */
function decks() {
  return listAt("deck")
    .map((_, index) => asText(valueAt(`deck[${index}].name`)))
    .map((name) => [name, name]);
}

/**
 * @param {string | null} except
 * @returns {Choice[]}
 */
export function squareChoices(except) {
  const squares = (game.board?.squares ?? []).filter(({ id }) => id !== except);
  return squares.map((square) => [
    addressOf(square.id),
    [nameOf(square), asText(square.keys.name)].filter(Boolean).join(" · "),
  ]);
}

/**
 * Gives the keys with which each kind of effect begins. They stay on the board, whichever square they are given to.
 * @param {string | null} square
 * @returns {{ [kind: string]: { [key: string]: Value } }}
 */
function beginnings(square) {
  const last = Number(valueAt("track.squares")) || (game.board?.squares.length ?? 2) - 1;
  const here = square === null ? NaN : parseInt(square);
  const steps = (/** @type {number} */ room) =>
    Math.max(1, Math.min(square === null ? 2 : 3, Number.isNaN(room) ? 2 : room));
  return {
    nothing: {},
    forward: { move: steps(last - here - 1) },
    back: { move: -steps(here - 1) },
    go: { go: here + 7 < last ? here + 6 : "start" },
    miss: { miss: 1 },
    throw_again: { throw_again: true },
    ...(square !== null && decks().length > 0 ? { card: { card: decks()[0][0] ?? "" } } : {}),
    ...(square !== null ? { repeat: { repeat: "onward" }, wait: { wait: true } } : {}),
  };
}

/**
 * @param {Holder} holder
 * @param {string | null} square The holder's square, if it is one.
 */
export function effectFields(holder, square) {
  const has = (/** @type {string} */ key) => {
    const { value } = holder.slot(key);
    return key === "wait" || key === "throw_again" ? isOn(value) : value !== undefined;
  };
  const key = EFFECT_KEYS.find(has);
  const steps = Number(holder.slot("move").value);
  const kind = key === "move" ? (steps < 0 ? "back" : "forward") : (key ?? "nothing");
  const offered = beginnings(square);
  const clearing = (/** @type {string[]} */ keys) =>
    Object.fromEntries(keys.filter((each) => holder.slot(each).value !== undefined).map((each) => [each, null]));

  const own = holder.slot(key ?? "go");
  const hasOwnField = ["go", "move", "miss", "card"].includes(key ?? "");
  const kindSlot = {
    id: `${holder.slot("effect").id}`,
    value: kind,
    findings: hasOwnField ? [] : own.findings,
    isLocked: own.isLocked,
    set: (/** @type {Value | null} */ chosen) =>
      holder.set({ ...clearing([...EFFECT_KEYS, ...DETAIL_KEYS]), ...offered[asText(chosen)] }),
  };
  const stepsSlot = {
    ...own,
    value: Math.abs(steps),
    set: (/** @type {Value | null} */ count) => own.set(Math.sign(steps || 1) * Number(count)),
  };
  const joined = JOINED_KEYS.find(has);
  const joinedSlot = {
    ...holder.slot(joined ?? "miss"),
    id: holder.slot("then").id,
    value: joined ?? "nothing",
    set: (/** @type {Value | null} */ chosen) => holder.set({ ...clearing(JOINED_KEYS), ...offered[asText(chosen)] }),
  };
  const isJump = key === "go" || key === "move";
  return [
    menuField(kindSlot, t("effect"), choices([...new Set([...Object.keys(offered), kind])], "effect")),
    isJump &&
      row([
        key === "go"
          ? menuField({ ...own, value: own.value === 0 ? "start" : own.value }, t("go-to"), squareChoices(square))
          : numberField(stepsSlot, t("steps"), { min: 1, max: MOST_STEPS }),
        menuField(joinedSlot, t("and-then"), choices(["nothing", ...JOINED_KEYS], "effect")),
      ]),
    key === "miss" && numberField(own, t("turns"), { min: 1, max: MOST_MISSED }),
    key === "card" && menuField(own, t("deck"), decks()),
    valueAt("counters") !== undefined &&
      row(
        /** @type {const} */ (["gain", "pay"]).map((name) =>
          numberField(holder.slot(name), t(name), { min: 1, max: MOST_COUNTERS, usual: 0 }),
        ),
      ),
  ];
}
