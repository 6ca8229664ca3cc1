// Decks, their cards, and what an answer does.

import { focusSoon, h, refresh } from "../core/dom.js";
import { change } from "../core/editing.js";
import { freeSquares, spread } from "../core/photos.js";
import { asText, isTable, listAt, valueAt } from "../core/spec.js";
import { game } from "../core/state.js";
import { t } from "../core/words.js";
import { openPaste } from "../dialogs/paste.js";
import { button, iconButton } from "../views/icons.js";
import { effectFields } from "./effect.js";
import { choices, colorField, menuField, more, numberField, row, textField } from "./fields.js";
import { pictureField } from "./picture.js";
import { findingsAt, slot, tableHolder } from "./slots.js";
import { tableNote } from "./square.js";

/** @import { Change, Value } from "../messages.d.ts" */

const MOST_DECKS = 8;
/** So many cards are listed at first, and so many more at each click. */
const BATCH = 20;
/** A new deck is drawn from on one square in so many. */
const CARD_SQUARE_EVERY = 4;

let listed = BATCH;
/** @type {string | null} The path of the card whose form is open. */
let openCard = null;

/**
 * Gives the changes that add a deck without cards, and squares that draw from it.
 * @param {string} name
 * @param {string} picture
 * @returns {Change[]}
 */
export function newDeck(name, picture) {
  const taken = listAt("deck").map((_, index) => asText(valueAt(`deck[${index}].name`)).toLowerCase());
  const card = taken.includes(name.toLowerCase()) ? `${name} ${taken.length + 1}` : name;
  const squares = spread(freeSquares(), Math.ceil((game.board?.squares.length ?? 0) / CARD_SQUARE_EVERY));
  return [
    { append: "deck", value: { name: card, picture } },
    ...squares.map(({ id }) => ({ square: id, keys: { card } })),
  ];
}

function addDeck() {
  const cards = `deck[${listAt("deck").length}].card`;
  const samples = [
    { text: t("good-card"), move: 2 },
    { text: t("bad-card"), move: -2 },
  ];
  return change([...newDeck(t("new-deck"), "🎁"), ...samples.map((value) => ({ append: cards, value }))]);
}

/** @param {string} path */
function card(path) {
  const findings = findingsAt(path);
  const isOpen =
    openCard === path || (openCard === null && findings.length > 0 && findings[0] === findingsAt("deck")[0]);
  const toggle = () => {
    openCard = isOpen ? "" : path;
    refresh();
  };
  const [text, answer, picture] = ["text", "answer", "picture"].map((key) => asText(valueAt(`${path}.${key}`)));
  const holder = tableHolder(path);
  return h("li", { class: findings.length > 0 ? findings[0].severity : "" }, [
    h("div", { class: "with-button" }, [
      h("button", { class: "card-line", "aria-expanded": isOpen, onclick: toggle }, [
        h("span", {}, text || picture || t("card")),
        h("small", {}, answer),
      ]),
      iconButton("bin", `${t("remove")}: ${text}`, () => change([{ remove: path }])),
    ]),
    isOpen &&
      h("div", { class: "card-form" }, [
        textField(holder.slot("text"), t("card-text"), { rows: 2 }),
        row([
          textField(holder.slot("answer"), t("answer")),
          numberField(holder.slot("count"), t("copies"), { min: 1, max: 1000, usual: 1 }),
        ]),
        pictureField(holder.slot("picture"), t("picture")),
        ...effectFields(holder, null),
      ]),
  ]);
}

/** @param {number} index */
function deck(index) {
  const path = `deck[${index}]`;
  const cards = listAt(`${path}.card`);
  const table = valueAt(`${path}.table`);
  const name = slot(`${path}.name`);
  // The squares need some name to go by, so the old one stays while the field is empty.
  name.set = async (typed) => asText(typed).trim() === "" || change([{ deck: index, name: asText(typed) }], name.id);
  const addCard = async () => {
    [openCard, listed] = [`${path}.card[${cards.length}]`, Math.max(listed, cards.length + 1)];
    await change([{ append: `${path}.card`, value: { text: t("new-card") } }]);
  };
  const showMore = () => {
    listed += BATCH;
    focusSoon(".cards > li:last-child .card-line");
  };
  const isListed = (/** @type {number} */ place) => place < listed || findingsAt(`${path}.card[${place}]`).length > 0;
  return h("section", { class: "entry" }, [
    h("div", { class: "with-button" }, [
      textField(name, t("deck")),
      iconButton("bin", t("remove-deck"), () => change([{ deck: index, name: null }])),
    ]),
    table !== undefined && tableNote(path, asText(isTable(table) ? table.from : table)),
    h("div", { class: "row" }, [
      button("paste", t("paste-rows"), () => openPaste(path)),
      button("plus", t("add-card"), addCard),
    ]),
    h(
      "ul",
      { class: "cards", "aria-label": t("card-count", { count: cards.length }) },
      [...cards.keys()].filter(isListed).map((place) => card(`${path}.card[${place}]`)),
    ),
    cards.length > listed &&
      h("button", { class: "link", onclick: showMore }, t("more-cards", { count: cards.length - listed })),
    more(t("deck-settings"), () => [
      pictureField(slot(`${path}.picture`), t("picture")),
      colorField(slot(`${path}.color`), t("color")),
      menuField(slot(`${path}.size`), t("card-size"), choices(["mini", "bridge", "poker", "tarot"], "size")),
      menuField(slot(`${path}.answers`), t("answers-go"), choices(["back", "front", "key"], "answers")),
    ]),
  ]);
}

function quiz() {
  const forward = (/** @type {number} */ count) =>
    /** @type {[Value, string]} */ ([{ move: count }, t("forward-by", { count })]);
  return h("div", {}, [
    menuField(slot("quiz.right"), t("right-answer"), [
      [null, t("effect.nothing")],
      forward(1),
      forward(2),
      forward(3),
      [{ throw_again: true }, t("effect.throw_again")],
    ]),
    menuField(slot("quiz.wrong"), t("wrong-answer"), [
      [null, t("effect.nothing")],
      ["back", t("take-throw-back")],
      [{ move: -1 }, t("back-by", { count: 1 })],
      [{ move: -2 }, t("back-by", { count: 2 })],
      [{ miss: 1 }, t("effect.miss")],
    ]),
  ]);
}

export function cardsPanel() {
  const decks = listAt("deck");
  const asks = valueAt("quiz") !== undefined || game.sheets.some(({ name }) => name === "answers");
  return [
    asks && quiz(),
    decks.length === 0 && h("p", { class: "hint" }, t("cards-hint")),
    h(
      "div",
      {},
      decks.map((_, index) => deck(index)),
    ),
    h("div", { class: "row" }, [
      decks.length < MOST_DECKS && button("plus", t("add-deck"), addDeck),
      decks.length === 0 && button("paste", t("paste-rows"), () => openPaste("new")),
    ]),
  ];
}
