// The table that the sheets lie on, with their tabs above it and the state of the game below.

import { showSvg } from "../board/picture.js";
import { squareLayer } from "../board/squares.js";
import { tip } from "../board/tip.js";
import { zoomByWheel, zoomControls } from "../board/zoom.js";
import { h, refresh } from "../core/dom.js";
import { canEdit } from "../core/engine.js";
import { game, ui } from "../core/state.js";
import { t } from "../core/words.js";
import { openPlayingTime } from "../dialogs/time.js";
import { pieceLayer } from "../play/pieces.js";
import { findingList, findingsButton } from "./findings.js";
import { icon } from "./icons.js";
import { oddsPage, sheetName, sheetPages } from "./sheets.js";
import { tabRow } from "./tabs.js";

/** These are the other sheets over again, cut up for printing. */
const NO_TAB = ["board", "kit", "card"];

function tabNames() {
  const others = game.sheets.map(({ name }) => name).filter((name) => !NO_TAB.includes(name));
  return ["board", ...(game.board?.kind === "race" ? ["play"] : []), ...new Set(others), "odds"];
}

/** @param {string} name */
export function openTab(name) {
  const isBoard = (/** @type {string} */ tab) => tab === "board" || tab === "play";
  if (!(isBoard(name) && isBoard(ui.tab))) ui.zoom = 1;
  ui.tab = name;
  refresh();
}

function board() {
  const shown = game.board;
  if (!shown) {
    const isStuck = game.isBoardOld;
    return isStuck
      ? h("p", { class: "note" }, t("no-board"))
      : h("img", { class: "waiting", src: "logo.svg", alt: t("working") });
  }
  const [, , width, height] = shown.view;
  return h(
    "div",
    { class: game.isBoardOld ? "board old" : "board", "--ratio": width / height, "data-drawing": game.drawings },
    [
      h("div", {
        class: "picture",
        "aria-hidden": true,
        after: (/** @type {Element} */ holder) => showSvg(holder, game.svg),
      }),
      ui.tab === "play" ? pieceLayer(shown) : squareLayer(shown),
    ],
  );
}

function minutesChip() {
  const { minutes, players } = game.odds?.figures ?? {};
  if (!minutes) return null;
  const content = [icon("clock"), t("about-minutes", { minutes: Math.max(1, Math.round(minutes)), players })];
  return h("button", { class: "chip", onclick: canEdit() ? openPlayingTime : () => openTab("odds") }, content);
}

export function stage() {
  const names = tabNames();
  if (!names.includes(ui.tab)) ui.tab = "board";
  const isBoard = ui.tab === "board" || ui.tab === "play";
  const tabs = names.map((name) => ({ name, content: [sheetName(name)] }));
  return h("main", { class: "stage" }, [
    tabRow("sheet", t("sheets"), tabs, ui.tab, openTab),
    h(
      "div",
      {
        id: "sheet-shown",
        role: "tabpanel",
        "aria-labelledby": `sheet-${ui.tab}`,
        "--zoom": ui.zoom,
        onwheel: zoomByWheel,
      },
      [
        // The board stays in the page behind other tabs, since putting it there anew takes long.
        h("div", { class: "table", hidden: !isBoard }, board()),
        !isBoard &&
          h("div", { class: "table", key: ui.tab, tabindex: 0 }, ui.tab === "odds" ? oddsPage() : sheetPages(ui.tab)),
      ],
    ),
    findingList(),
    h("div", { class: "status" }, [findingsButton(), minutesChip(), zoomControls()]),
    ui.tab === "board" && tip(),
  ]);
}
