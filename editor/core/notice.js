// A short message at the foot of the page.

import { refresh } from "./dom.js";
import { kindOf } from "./engine.js";
import { ui } from "./state.js";
import { troubleWords } from "./words.js";

/** In milliseconds. */
const [NEWS_TIME, TROUBLE_TIME] = [5000, 15000];

let timer = 0;

/**
 * @param {string} words
 * @param {boolean} [isTrouble]
 */
export function tell(words, isTrouble = false) {
  ui.toast = { words, isTrouble };
  clearTimeout(timer);
  timer = setTimeout(dismiss, isTrouble ? TROUBLE_TIME : NEWS_TIME);
  refresh();
}

/** @param {unknown} error */
export function complain(error) {
  if (kindOf(error) !== "replaced") tell(troubleWords(error), true);
}

export function dismiss() {
  ui.toast = null;
  refresh();
}
