// The forms beside the board: those of the whole game under their tabs, or that of the chosen square.

import { h, refresh } from "../core/dom.js";
import { isMaze, isOn, valueAt } from "../core/spec.js";
import { game, squareOf, ui } from "../core/state.js";
import { t } from "../core/words.js";
import { findingNote, panelOf } from "../views/findings.js";
import { icon } from "../views/icons.js";
import { showLine } from "../views/source.js";
import { tabRow } from "../views/tabs.js";
import { cardsPanel } from "./cards.js";
import { shownFindings } from "./fields.js";
import { lookPanel } from "./look.js";
import { mazePanel } from "./maze.js";
import { paperPanel } from "./paper.js";
import { rulesPanel } from "./rules.js";
import { squareForm } from "./square.js";
import { titlePanel } from "./title.js";
import { trackPanel } from "./track.js";

const PANELS = {
  title: titlePanel,
  track: trackPanel,
  maze: mazePanel,
  look: lookPanel,
  rules: () => rulesPanel(isOn(valueAt("maze.puzzle"))),
  cards: cardsPanel,
  paper: paperPanel,
};

/** @returns {(keyof typeof PANELS)[]} */
function panelNames() {
  return isMaze() ? ["title", "maze", "look", "rules", "paper"] : ["title", "track", "look", "rules", "cards", "paper"];
}

/** @param {string} name */
function openPanel(name) {
  Object.assign(ui, { panel: name, selected: null });
  refresh();
}

function form() {
  const square = squareOf(ui.selected);
  const name = panelNames().find((each) => each === ui.panel) ?? "title";
  shownFindings.clear();
  const fields = square ? squareForm(square) : PANELS[name]();
  const belongs = (/** @type {import("../messages.d.ts").Finding} */ finding) =>
    square ? finding.squares.includes(square.id) : panelOf(finding) === name;
  const withoutField = h(
    "div",
    {},
    game.findings.filter((finding) => belongs(finding) && !shownFindings.has(finding)).map(findingNote),
  );
  const props = { key: square ? "square" : name, id: "panel-shown", class: "form", role: "tabpanel" };
  const label = square
    ? { "aria-label": t("square-number", { id: square.id }) }
    : { "aria-labelledby": `panel-${name}` };
  return h(
    "div",
    { ...props, ...label },
    square ? [fields[0], withoutField, ...fields.slice(1)] : [withoutField, ...fields],
  );
}

function notToml() {
  const show = () => showLine(game.findings[0]?.line ?? 1);
  return h("div", { key: "not-toml", class: "form" }, [
    h("div", { class: "hint" }, [h("p", {}, t("trouble.not-toml")), h("button", { onclick: show }, t("show-me"))]),
  ]);
}

export function sidePanel() {
  const tab = (/** @type {keyof typeof PANELS} */ name) => {
    const worst = game.findings
      .filter((finding) => panelOf(finding) === name)
      .map(({ severity }) => severity)
      .sort()[0];
    return {
      name,
      content: [icon(name), h("span", {}, t(`panel.${name}`)), worst && h("i", { class: `dot ${worst}` })],
    };
  };
  return h("aside", { key: "forms", class: "panel" }, [
    tabRow("panel", t("settings"), panelNames().map(tab), ui.selected === null ? ui.panel : null, openPanel),
    game.drawings === 0 ? null : game.isToml ? form() : notToml(),
  ]);
}
