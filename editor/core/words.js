// The page's own words, in the user's language.

import english from "../words/en.js";
import { kindOf } from "./engine.js";
import { recall, remember } from "./memory.js";

export const LANGUAGES = {
  en: "English",
  es: "Español",
  fr: "Français",
  de: "Deutsch",
  it: "Italiano",
  nl: "Nederlands",
};

export let language = "en";
/** @type {{ [key: string]: string | undefined }} */
let words = english;

/**
 * Switches to a language. With null it takes the one chosen earlier, or else the browser's.
 * @param {string | null} chosen
 */
export async function chooseLanguage(chosen) {
  const wished = [chosen, recall("language"), ...navigator.languages.map((tag) => tag.slice(0, 2).toLowerCase())];
  const tag = wished.find((each) => each !== null && Object.hasOwn(LANGUAGES, each)) ?? "en";
  words = (await import(`../words/${tag}.js`)).default;
  language = document.documentElement.lang = tag;
  if (chosen) remember("language", chosen);
}

/**
 * Gives a sentence, with each `{name}` filled in.
 * @param {keyof typeof english} key
 * @param {{ [name: string]: string | number | undefined }} [values]
 */
export function t(key, values) {
  return wordsFor(key, values) ?? key;
}

/**
 * Does the same for a key that is put together from the library's names, and so may have no sentence.
 * @param {string} key
 * @param {{ [name: string]: string | number | undefined }} [values]
 */
export function wordsFor(key, values = {}) {
  return words[key]?.replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name];
    return typeof value === "number" ? value.toLocaleString(language, { maximumFractionDigits: 1 }) : (value ?? "");
  });
}

/** @param {number} share */
export function percent(share) {
  return share.toLocaleString(language, { style: "percent", maximumFractionDigits: 1 });
}

/** The details of these say nothing that their own sentence does not. */
const PLAIN_TROUBLES = ["offline", "no-token", "other-game", "has-errors", "not-toml", "too-slow", "in-table"];

/**
 * Says what went wrong.
 * @param {unknown} error
 */
export function troubleWords(error) {
  const kind = kindOf(error);
  const sentence = wordsFor(`trouble.${kind}`) ?? t("trouble.other");
  const details = error instanceof Error && !PLAIN_TROUBLES.includes(kind) ? error.message : "";
  return details ? `${sentence} (${details})` : sentence;
}
