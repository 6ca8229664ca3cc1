// The theme.

import { h } from "../core/dom.js";
import { asText, isTable, valueAt } from "../core/spec.js";
import { ui } from "../core/state.js";
import { t, wordsFor } from "../core/words.js";
import { radioField } from "./fields.js";
import { findingsAt, slot } from "./slots.js";

const USUAL_THEME = "illuminated";

/** @param {string} name */
export function themeName(name) {
  return wordsFor(`theme.${name}`) ?? name;
}

export function lookPanel() {
  // A theme that is written out in the spec keeps its own keys, and only the one that it builds on changes.
  const theme = slot(isTable(valueAt("theme")) ? "theme.extends" : "theme");
  const shown = { ...theme, value: theme.value ?? USUAL_THEME, findings: findingsAt("theme") };
  return [
    radioField(
      shown,
      t("theme"),
      ui.catalog.themes.map((name) => [name, themeName(name)]),
      {
        look: "themes",
        picture: (name) => h("img", { src: `thumbnails/theme-${asText(name)}.jpg`, alt: "" }),
      },
    ),
  ];
}
