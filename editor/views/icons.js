// The page's small pictures, each one stroked path on a grid of 24.

import { h } from "../core/dom.js";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  close: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  undo: "M8 5L4 9l4 4M4 9h10a5.5 5.5 0 010 11h-3",
  redo: "M16 5l4 4-4 4M20 9H10a5.5 5.5 0 000 11h3",
  download: "M12 4v11M7 10.5l5 5 5-5M5 20h14",
  source: "M8 7l-5 5 5 5M16 7l5 5-5 5M13.5 5l-3 14",
  title: "M5 8V5h14v3M12 5v14M9 19h6",
  track: "M4 19h11a3.5 3.5 0 000-7H9a3.5 3.5 0 010-7h11M17.5 2.5L20 5l-2.5 2.5",
  maze: "M9 4h11v16h-1M15 20H4V4h1M4 12h4V8h4M16 8v4h-4v4H8M16 16h4",
  look: "M12 3.5a8.5 8.5 0 100 17c2.5 0 1-2.8 2-4s6.5 1 6.5-4.5A8.5 8.5 0 0012 3.5zM8 13h.01M9 8.5h.01M14 7.8h.01M17 11.5h.01",
  rules:
    "M7 4h10a3 3 0 013 3v10a3 3 0 01-3 3H7a3 3 0 01-3-3V7a3 3 0 013-3zM8.5 8.5h.01M12 12h.01M15.5 15.5h.01M15.5 8.5h.01M8.5 15.5h.01",
  cards:
    "M11 4h7a2 2 0 012 2v11a2 2 0 01-2 2h-7a2 2 0 01-2-2V6a2 2 0 012-2zM6 6.5l-2 .6 3.2 13.4 3-.7M14.5 9l2 2.5-2 2.5-2-2.5z",
  paper: "M7 9V4h10v5M7 17H4v-6a2 2 0 012-2h12a2 2 0 012 2v6h-3M7 14h10v6H7z",
  photo: "M5 5h14a1 1 0 011 1v12a1 1 0 01-1 1H5a1 1 0 01-1-1V6a1 1 0 011-1zM4 16l5-5 4 4 2-2 5 4.5M15.5 9h.01",
  paste: "M4 5h16v14H4zM4 10h16M4 14.5h16M11 5v14",
  shuffle: "M3 7h3c6 0 5 10 11 10h4M3 17h3c6 0 5-10 11-10h4M18.5 4.5L21 7l-2.5 2.5M18.5 14.5L21 17l-2.5 2.5",
  clock: "M12 3.5a8.5 8.5 0 100 17 8.5 8.5 0 000-17zM12 7.5V12l3 2",
  bin: "M5 7h14M10 7V4.5h4V7M7 7l.8 13h8.4L17 7M10.5 11v5.5M13.5 11v5.5",
  tick: "M5 12.5l4.5 4.5L19 7.5",
  warning: "M12 4l9 15.5H3zM12 10v4M12 16.8h.01",
  folder: "M3.5 6h6l2 2.5h9V19h-17z",
};

/** @typedef {keyof typeof PATHS} Icon */

/** @param {Icon} name */
export function icon(name) {
  return h("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: PATHS[name] }));
}

/**
 * @param {Icon} name
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {import("../core/dom.js").Props} [more]
 */
export function iconButton(name, label, onclick, more = {}) {
  return h("button", { class: "quiet round", title: label, "aria-label": label, onclick, ...more }, icon(name));
}

/**
 * A button with a picture and words.
 * @param {Icon} name
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {import("../core/dom.js").Props} [more]
 */
export function button(name, label, onclick, more = {}) {
  return h("button", { onclick, ...more }, [icon(name), h("span", {}, label)]);
}
