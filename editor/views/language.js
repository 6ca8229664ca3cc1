// The menu of the page's own languages.

import { h, refresh, valueOf } from "../core/dom.js";
import { complain } from "../core/notice.js";
import { loadCatalog } from "../core/opening.js";
import { LANGUAGES, chooseLanguage, language, t } from "../core/words.js";

export function languageMenu() {
  const onchange = (/** @type {Event} */ event) =>
    chooseLanguage(valueOf(event)).then(refresh).then(loadCatalog).then(refresh, complain);
  const options = Object.entries(LANGUAGES).map(([value, name]) => h("option", { value, lang: value }, name));
  return h("select", { class: "language", "aria-label": t("page-language"), value: language, onchange }, options);
}
