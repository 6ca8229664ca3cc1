// A row of tabs, which the arrow keys move through.

import { focusSoon, h } from "../core/dom.js";

/** @import { Child } from "../core/dom.js" */

/**
 * @param {string} id The row's. What the tabs show has the id `ID-shown`.
 * @param {string} label
 * @param {{ name: string, content: Child[] }[]} tabs
 * @param {string | null} current
 * @param {(name: string) => void} open
 */
export function tabRow(id, label, tabs, current, open) {
  const inTabOrder = Math.max(
    0,
    tabs.findIndex(({ name }) => name === current),
  );
  const tab = (/** @type {(typeof tabs)[number]} */ { name, content }, /** @type {number} */ index) => {
    const onkeydown = (/** @type {KeyboardEvent} */ { key }) => {
      const step = key === "ArrowRight" ? 1 : key === "ArrowLeft" ? -1 : 0;
      if (step === 0) return;
      const next = tabs[(index + step + tabs.length) % tabs.length].name;
      open(next);
      focusSoon(`#${id}-${next}`);
    };
    const states = {
      "aria-selected": name === current,
      "aria-controls": `${id}-shown`,
      tabindex: index === inTabOrder ? 0 : -1,
    };
    return h("button", { id: `${id}-${name}`, role: "tab", ...states, onclick: () => open(name), onkeydown }, content);
  };
  return h("div", { class: `${id}-tabs`, role: "tablist", "aria-label": label }, tabs.map(tab));
}
