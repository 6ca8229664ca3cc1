// The length and the shape of a race's track.

import { h } from "../core/dom.js";
import { change } from "../core/editing.js";
import { asText, listAt, nextSeed, valueAt } from "../core/spec.js";
import { game } from "../core/state.js";
import { t } from "../core/words.js";
import { openPlayingTime } from "../dialogs/time.js";
import { button, iconButton } from "../views/icons.js";
import { choices, menuField, more, numberField, radioField, row, textField } from "./fields.js";
import { slot } from "./slots.js";

/** @import { Value } from "../messages.d.ts" */

/** @type {{ [layout: string]: string }} */
const SKETCHES = {
  spiral: "M8 30h20a12 12 0 000-24H16a8 8 0 000 16h11a4 4 0 000-8h-8",
  serpentine: "M6 30h28a4 4 0 000-8H12a4 4 0 010-8h22a4 4 0 000-8H8",
  winding: "M6 30c9 2 3-20 11-21s3 20 12 20 2-20 11-22",
  loop: "M14 7h18a9 9 0 019 9v4a9 9 0 01-9 9H14a9 9 0 01-9-9v-4a9 9 0 019-9z",
};
const MOST_BRANCHES = 6;

/** @param {Value | null} layout */
function sketch(layout) {
  return h("svg", { viewBox: "0 0 46 36", "aria-hidden": true }, h("path", { d: SKETCHES[asText(layout)] }));
}

function mainLength() {
  return Math.max(0, ...(game.board?.squares ?? []).map(({ id }) => Number(id) || 0));
}

/** @param {number} index */
function branch(index) {
  const path = `branch[${index}]`;
  const onTrack = { min: 1, max: mainLength(), waits: true };
  return h("div", { class: "entry" }, [
    h("div", { class: "with-button" }, [
      textField(slot(`${path}.name`), t("name")),
      iconButton("bin", t("remove"), () => change([{ remove: path }])),
    ]),
    row([
      numberField(slot(`${path}.from`), t("branch-from"), onTrack),
      numberField(slot(`${path}.to`), t("branch-to"), onTrack),
      numberField(slot(`${path}.squares`), t("squares"), { min: 1, max: 26, waits: true }),
    ]),
    menuField(slot(`${path}.take`), t("branch-take"), choices(["choice", "landing"])),
  ]);
}

function branches() {
  const [SKIPPED, OWN_SQUARES] = [7, 3];
  const all = listAt("branch");
  const from = Math.max(
    Math.round(mainLength() / 4),
    ...all.map((_, index) => Number(valueAt(`branch[${index}].to`)) + 2),
  );
  const value = {
    name: [t("new-branch"), all.length > 0 ? all.length + 1 : ""].join(" ").trim(),
    from,
    to: from + SKIPPED,
    squares: OWN_SQUARES,
  };
  const hasRoom = all.length < MOST_BRANCHES && value.to < mainLength();
  return [
    ...all.map((_, index) => branch(index)),
    hasRoom && button("plus", t("add-branch"), () => change([{ append: "branch", value }])),
  ];
}

export function trackPanel() {
  const isDrawn = valueAt("track.path") !== undefined;
  const layout = asText(valueAt("track.layout")).toLowerCase() || "spiral";
  const length = { ...slot("track.squares"), value: valueAt("track.squares") ?? mainLength() };
  length.set = (count) => change([{ resize: Number(count) }]);
  const layoutSlot = {
    ...slot("track.layout"),
    set: (/** @type {Value | null} */ chosen) => change([{ layout: asText(chosen) }]),
  };
  const anotherPath = () =>
    change(layout === "winding" ? [{ set: "track.seed", value: nextSeed() }] : [{ layout: "winding" }]);
  const shapes = layout === "loop" ? ["rounded", "oval", "round", "square"] : ["oval", "round", "rounded", "square"];
  return [
    isDrawn
      ? h("p", { class: "hint" }, t("drawn-path", { file: asText(valueAt("track.path")) }))
      : radioField(layoutSlot, t("layout"), choices(Object.keys(SKETCHES)), { look: "sketches", picture: sketch }),
    h("div", { class: "row" }, [
      !isDrawn && button("shuffle", t("another-path"), anotherPath),
      button("clock", t("playing-time"), openPlayingTime),
    ]),
    row([
      numberField(length, t("squares"), { min: 10, max: 1000, waits: true }),
      !isDrawn && ["spiral", "loop"].includes(layout) && menuField(slot("track.shape"), t("shape"), choices(shapes)),
      !isDrawn &&
        layout === "serpentine" &&
        numberField(slot("track.columns"), t("columns"), { min: 2, max: 100, usual: 0, waits: true }),
    ]),
    layout === "loop" && numberField(slot("play.laps"), t("laps"), { min: 1, max: 10, usual: 1 }),
    layout === "winding" && !isDrawn && h("div", {}, branches()),
    more(t("more-settings"), () => [
      menuField(slot("track.numbers"), t("numbers"), choices(["auto", "large", "small", "none"])),
      layout !== "winding" &&
        !isDrawn &&
        menuField(slot("track.direction"), t("direction"), choices(["counterclockwise", "clockwise"])),
    ]),
  ];
}
