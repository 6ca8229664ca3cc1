// The screen on which a game is made: the bar at the top, the stage, and the forms beside it.

import { h, refresh, valueOf } from "../core/dom.js";
import { redo, undo } from "../core/editing.js";
import { canEdit, host } from "../core/engine.js";
import { complain } from "../core/notice.js";
import { leaveGame } from "../core/opening.js";
import { game, ui } from "../core/state.js";
import { t } from "../core/words.js";
import { openDownloads } from "../dialogs/download.js";
import { themeName } from "../panels/look.js";
import { sidePanel } from "../panels/side.js";
import { playPanel } from "../play/panel.js";
import { button, iconButton } from "./icons.js";
import { languageMenu } from "./language.js";
import { savedMark, troubleBanner } from "./notices.js";
import { source } from "./source.js";
import { stage } from "./stage.js";

/** Lets the preview show the game in another theme, without a change to the spec. */
function themeMenu() {
  const onchange = (/** @type {Event} */ event) => host.tryTheme?.(valueOf(event) || null).catch(complain);
  const options = ui.catalog.themes.map((value) => h("option", { value }, themeName(value)));
  return h("select", { "aria-label": t("panel.look"), value: game.stored?.theme ?? "", onchange }, [
    h("option", { value: "" }, t("own-theme")),
    ...options,
  ]);
}

function toggleSource() {
  ui.isSourceOpen = !ui.isSourceOpen;
  refresh();
}

function bar() {
  const editing = [
    iconButton("undo", t("undo"), undo, { "aria-disabled": game.done.length === 0 }),
    iconButton("redo", t("redo"), redo, { "aria-disabled": game.undone.length === 0 }),
    iconButton("source", t("source"), toggleSource, { "aria-pressed": ui.isSourceOpen }),
  ];
  return h("header", { class: "bar" }, [
    host.shelf && iconButton("back", t("all-games"), () => leaveGame().catch(complain)),
    h("img", { src: "logo.svg", alt: "" }),
    h("h1", {}, game.board?.title ?? "boardwright"),
    savedMark(),
    h("div", { class: "tools" }, canEdit() ? editing : themeMenu()),
    languageMenu(),
    button("download", t("download"), openDownloads, { class: "primary", "aria-label": t("download") }),
  ]);
}

export function workspace() {
  const shownStage = stage();
  return h("div", { key: `game ${game.stored?.id}`, class: "workspace" }, [
    bar(),
    troubleBanner(),
    h("div", { class: "columns" }, [
      ui.isSourceOpen && source(),
      shownStage,
      ui.tab === "play" ? playPanel() : canEdit() && sidePanel(),
    ]),
  ]);
}
