// The sheets other than the board, page by page, and the odds.

import { h, refresh } from "../core/dom.js";
import { svgAddress } from "../core/drawing.js";
import { ask, kindOf } from "../core/engine.js";
import { complain } from "../core/notice.js";
import { game, hasErrors, ui } from "../core/state.js";
import { language, percent, t, wordsFor } from "../core/words.js";

/** So many pages are shown at first, and so many more at each click. */
const BATCH = 6;

/** The pages of the open tab. The old ones stay up until the new ones are there. */
let shown = { sheet: "", version: "", wanted: BATCH, addresses: /** @type {string[]} */ ([]) };
let isLoading = false;

/** @param {string} name */
export function sheetName(name) {
  return wordsFor(`sheet.${name}`) ?? name;
}

/**
 * @param {typeof shown} pages
 * @param {number} count
 */
async function load(pages, count) {
  isLoading = true;
  const { text } = game;
  try {
    for (let page = 0; page < count && pages === shown && text === game.text; page += 1) {
      const { attached } = await ask("page", { text, sheet: pages.sheet, page });
      URL.revokeObjectURL(pages.addresses[page] ?? "");
      pages.addresses[page] = svgAddress(attached);
      refresh();
    }
  } catch (error) {
    // The list of sheets may be that of an earlier text, and is then about to be renewed.
    if (!["has-errors", "other"].includes(kindOf(error))) complain(error);
  }
  isLoading = false;
  refresh();
}

/** @param {string} sheet */
export function sheetPages(sheet) {
  if (shown.sheet !== sheet || !shown.version.startsWith(`${game.stored?.id} `)) {
    shown.addresses.forEach(URL.revokeObjectURL);
    shown = { sheet, version: `${game.stored?.id} `, wanted: BATCH, addresses: [] };
  }
  const total = game.sheets.find(({ name }) => name === sheet)?.pages ?? 0;
  const count = Math.min(total, shown.wanted);
  const version = `${game.stored?.id} ${game.drawings} ${count}`;
  if (version !== shown.version && !isLoading && !hasErrors()) {
    shown.version = version;
    void load(shown, count);
  }
  const more = () => {
    shown.wanted += BATCH;
    refresh();
  };
  const image = (/** @type {string} */ src, /** @type {number} */ index) =>
    h("img", { src, alt: t("sheet-page", { sheet: sheetName(sheet), page: index + 1 }) });
  return h("div", { class: hasErrors() ? "pages old" : "pages" }, [
    ...shown.addresses.slice(0, count).map(image),
    shown.addresses.length === 0 && h("p", { class: "note" }, t(hasErrors() ? "trouble.has-errors" : "working")),
    count < total && h("button", { onclick: more }, t("more")),
  ]);
}

export function oddsPage() {
  if (!game.odds)
    return h("div", { class: "pages" }, h("p", { class: "note" }, t(hasErrors() ? "trouble.has-errors" : "working")));
  const { figures, words, plot } = game.odds;
  const fact = (/** @type {string} */ name, /** @type {string} */ value) =>
    h("div", {}, [h("dt", {}, name), h("dd", {}, value)]);
  const { minutes, players, win = [], draw, difficulty } = figures;
  return h("div", { class: "pages" }, [
    h("div", { class: "odds" }, [
      h("dl", {}, [
        minutes ? fact(t("minutes-for", { players }), String(Math.max(1, Math.round(minutes)))) : null,
        ...win.map((share, seat) => fact(t("seat-wins", { seat: seat + 1 }), percent(share))),
        draw ? fact(t("nobody-wins"), percent(draw)) : null,
        difficulty && fact(t("difficulty"), wordsFor(`choice.${difficulty.level}`) ?? difficulty.level),
      ]),
      h("details", { open: language === "en" && !plot, key: ui.tab }, [
        h("summary", {}, t("in-full")),
        h("pre", { lang: "en" }, words),
      ]),
    ]),
    plot && h("img", { src: plot, alt: sheetName("odds") }),
  ]);
}
