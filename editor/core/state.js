// All that the page shows. Whoever changes it calls `refresh`.

/** @import { Stored } from "../host.d.ts" */
/** @import { Board, Catalog, Drawing, Finding, Odds } from "../messages.d.ts" */

/** @typedef {{ before: string, after: string, group: string | null, time: number }} Step */

function noGame() {
  return {
    /** The spec as the page has it. The host may not have it yet. */
    text: "",
    /** @type {Stored | null} What the host last had. */
    stored: null,
    /** @type {Step[]} */
    done: [],
    /** @type {Step[]} */
    undone: [],
    /** @type {NonNullable<Drawing["spec"]>} The last spec that was TOML. */
    spec: {},
    isToml: true,
    /** @type {Board | null} The last board that could be drawn. */
    board: null,
    svg: "",
    /** Whether the board is older than the text, which has an error that leaves none. */
    isBoardOld: false,
    /** Counts the drawings, so that other sheets know when they are out of date. */
    drawings: 0,
    /** @type {Finding[]} */
    findings: [],
    /** @type {string | null} The last text of which every sheet has been checked. */
    checkedText: null,
    /** @type {{ name: string, pages: number }[]} */
    sheets: [],
    /** @type {number | null} For how many players the time is told, if not for the fewest. */
    players: null,
    /** @type {(Odds & { plot: string | null }) | null} */
    odds: null,
    /** @type {unknown} Why the last drawing failed. */
    drawingTrouble: null,
    /** @type {unknown} Why the last save failed. */
    savingTrouble: null,
    /** @type {{ theirs: string | null } | null} An outside change that collides with ours. */
    conflict: null,
  };
}

/** @typedef {ReturnType<typeof noGame>} Game */

export let game = noGame();

export const ui = {
  /** @type {Catalog} */
  catalog: { games: [], themes: [], papers: [], languages: [], picture_groups: [] },
  isInGallery: true,
  isConnected: true,
  /** `board`, `play`, `odds`, or the name of another sheet. */
  tab: "board",
  panel: "title",
  /** @type {string | null} The square whose form is open. */
  selected: null,
  zoom: 1,
  isSourceOpen: false,
  areFindingsOpen: false,
  /** @type {{ title: string, body: () => import("./dom.js").View, onClose?: () => void } | null} */
  dialog: null,
  /** @type {{ words: string, isTrouble: boolean } | null} */
  toast: null,
};

/** Forgets the open game. Work that is under way holds the old object, and so changes nothing that is shown. */
export function resetGame() {
  game = noGame();
  Object.assign(ui, { tab: "board", panel: "title", selected: null, zoom: 1, areFindingsOpen: false });
}

/** @param {string | null} id */
export function squareOf(id) {
  return game.board?.squares.find((square) => square.id === id);
}

export function hasErrors() {
  return game.findings.some((finding) => finding.severity === "error");
}
