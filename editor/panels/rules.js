// Who plays, what they throw, and rules in the user's own words.

import { h } from "../core/dom.js";
import { change } from "../core/editing.js";
import { isMaze, listAt, valueAt } from "../core/spec.js";
import { game } from "../core/state.js";
import { t } from "../core/words.js";
import { button, iconButton } from "../views/icons.js";
import { choices, colorField, menuField, more, numberField, row, textField } from "./fields.js";
import { pictureField } from "./picture.js";
import { slot } from "./slots.js";

/** @import { Value } from "../messages.d.ts" */
/** @import { Choice } from "./fields.js" */

const MOST_PLAYERS = 8;

function players() {
  const both = slot("play.players");
  const [fewest, most] = game.board?.players ?? [2, 4];
  const range = { min: 1, max: MOST_PLAYERS };
  const setFewest = (/** @type {Value | null} */ count) => both.set([Number(count), Math.max(most, Number(count))]);
  const setMost = (/** @type {Value | null} */ count) => both.set([Math.min(fewest, Number(count)), Number(count)]);
  return row([
    numberField({ id: "fewest-players", value: fewest, set: setFewest, findings: [] }, t("fewest-players"), range),
    numberField({ ...both, value: most, set: setMost }, t("most-players"), range),
  ]);
}

function dice() {
  if (valueAt("play.faces") !== undefined || valueAt("play.deck") !== undefined)
    return h("p", { class: "hint" }, t("own-thrower"));
  /** @type {Choice[]} */
  const offered = [
    ["2d6", t("two-dice")],
    ["1d6", t("one-die")],
  ];
  return menuField(slot("play.dice"), t("dice"), isMaze() ? offered.toReversed() : offered);
}

/** @param {number} index */
function ownRule(index) {
  const path = `rule[${index}]`;
  return h("div", { class: "entry" }, [
    h("div", { class: "with-button" }, [
      textField(slot(`${path}.title`), t("rule-title")),
      iconButton("bin", t("remove"), () => change([{ remove: path }])),
    ]),
    textField(slot(`${path}.text`), t("rule-text"), { rows: 3, isNeeded: true }),
  ]);
}

/** @param {number} index */
function piece(index) {
  const path = `piece[${index}]`;
  return h("div", { class: "entry" }, [
    h("div", { class: "with-button" }, [
      textField(slot(`${path}.name`), t("name")),
      iconButton("bin", t("remove"), () => change([{ remove: path }])),
    ]),
    pictureField(slot(`${path}.picture`), t("picture"), { isCropped: true }),
    colorField(slot(`${path}.color`), t("color")),
  ]);
}

function pieces() {
  const count = listAt("piece").length;
  const add = () => change([{ append: "piece", value: { name: t("piece-number", { number: count + 1 }) } }]);
  return [
    ...Array.from({ length: count }, (_, index) => piece(index)),
    count < (game.board?.players[1] ?? MOST_PLAYERS) && button("plus", t("add-piece"), add),
  ];
}

/** @param {boolean} isPuzzle */
export function rulesPanel(isPuzzle) {
  const isLoop = valueAt("track.layout") === "loop";
  const addRule = () => change([{ append: "rule", value: { title: t("new-rule"), text: t("new-rule.text") } }]);
  return [
    !isPuzzle && players(),
    !isPuzzle && dice(),
    !isMaze() && !isLoop && menuField(slot("play.finish"), t("finish"), choices(["bounce", "exact", "reach"])),
    !isMaze() &&
      menuField(
        slot("play.occupied"),
        t("occupied"),
        choices(["share", "stay", ...(isLoop ? [] : ["swap"]), "send-home"]),
      ),
    !isPuzzle && menuField(slot("play.first"), t("first"), choices(["youngest", "highest-throw"])),
    h(
      "div",
      {},
      listAt("rule").map((_, index) => ownRule(index)),
    ),
    button("plus", t("add-rule"), addRule),
    !isMaze() && more(t("pieces"), pieces),
  ];
}
