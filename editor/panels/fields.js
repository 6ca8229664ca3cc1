// The kinds of field. Each shows a slot's value, and under it the findings that it caused.

import { h, valueOf } from "../core/dom.js";
import { asText, isOn } from "../core/spec.js";
import { game } from "../core/state.js";
import { t, wordsFor } from "../core/words.js";
import { findingNote } from "../views/findings.js";
import { icon } from "../views/icons.js";

/** @import { Child } from "../core/dom.js" */
/** @import { Value } from "../messages.d.ts" */
/** @import { Slot } from "./slots.js" */

/** @type {Set<import("../messages.d.ts").Finding>} Those that a field of the panel being drawn has shown. */
export const shownFindings = new Set();

/** @param {Slot} slot */
function notes({ id, findings }) {
  for (const finding of findings) shownFindings.add(finding);
  return h("div", { id: `${id}-notes` }, findings.map(findingNote));
}

/**
 * Gives the attributes that tie a control to its label and its findings.
 * @param {Slot} slot
 */
function ties({ id, findings, isLocked = false }) {
  const isInvalid = findings.some(({ severity }) => severity === "error");
  return { id: `field-${id}`, "aria-describedby": `${id}-notes`, "aria-invalid": isInvalid, disabled: isLocked };
}

/**
 * @param {Slot} slot
 * @param {string} label
 * @param {Child} control
 */
function field(slot, label, control) {
  const props = { key: slot.id, class: slot.findings.length > 0 ? "field has-finding" : "field" };
  return h("div", props, [h("label", { for: `field-${slot.id}` }, label), control, notes(slot)]);
}

/**
 * A field that has several controls.
 * @param {Slot} slot
 * @param {string} label
 * @param {Child[]} controls
 */
export function fieldGroup(slot, label, controls) {
  const props = {
    key: slot.id,
    class: slot.findings.length > 0 ? "field has-finding" : "field",
    disabled: slot.isLocked,
  };
  return h("fieldset", props, [h("legend", {}, label), ...controls, notes(slot)]);
}

/**
 * @param {Slot} slot
 * @param {string} label
 * @param {{ rows?: number, placeholder?: string, isNeeded?: boolean }} [options] With `rows` it takes several lines.
 */
export function textField(slot, label, { rows, placeholder, isNeeded } = {}) {
  const oninput = (/** @type {Event} */ event) => slot.set(valueOf(event) || (isNeeded ? "" : null));
  const props = { ...ties(slot), value: asText(slot.value), oninput, placeholder };
  // A one-line field would drop the line breaks that the text has.
  const lines = rows ?? (props.value.includes("\n") ? 2 : 0);
  return field(
    slot,
    label,
    lines ? h("textarea", { ...props, rows: lines }) : h("input", { ...props, autocomplete: "off" }),
  );
}

/**
 * A number is taken while it is typed, as soon as it is in range. One that stays out of range is brought into it.
 * @param {Slot} slot
 * @param {string} label
 * @param {{ min: number, max: number, usual?: number, waits?: boolean }} range `usual` applies where none is given.
 *   With `waits` it is taken only when the typing is over.
 */
export function numberField(slot, label, { min, max, usual, waits }) {
  const oninput = (/** @type {Event} */ event) => {
    const input = /** @type {HTMLInputElement} */ (event.currentTarget);
    if (!waits && input.value !== "" && input.validity.valid) void slot.set(input.valueAsNumber);
  };
  const onchange = (/** @type {Event} */ event) => {
    const input = /** @type {HTMLInputElement} */ (event.currentTarget);
    if (input.value === "") return usual === undefined ? (input.value = asText(slot.value)) : slot.set(null);
    if (!waits && input.validity.valid) return;
    input.valueAsNumber = Math.max(min, Math.min(max, Math.round(input.valueAsNumber)));
    return slot.set(input.valueAsNumber);
  };
  const placeholder = usual ? String(usual) : undefined;
  return field(
    slot,
    label,
    h("input", { ...ties(slot), type: "number", min, max, value: asText(slot.value), placeholder, oninput, onchange }),
  );
}

/** @typedef {[value: Value | null, label: string]} Choice */

/**
 * Words the library's own choices.
 * @param {string[]} names
 * @param {string} [prefix] Of their keys among the page's words.
 * @returns {Choice[]}
 */
export function choices(names, prefix = "choice") {
  return names.map((name) => [name, wordsFor(`${prefix}.${name}`) ?? name]);
}

/**
 * Finds the slot's value among the choices. One that is not among them is added, so that it is shown and stays.
 * Without a value, the first choice applies.
 * @param {Slot} slot
 * @param {Choice[]} offered
 */
function withCurrent({ value }, offered) {
  const plain = (/** @type {Value | null | undefined} */ each) =>
    JSON.stringify(each ?? null)
      .toLowerCase()
      .replace(/[ _]/g, "-")
      .replaceAll('"', "");
  const index = value === undefined ? 0 : offered.findIndex(([each]) => plain(each) === plain(value));
  /** @type {Choice[]} */
  const all = index < 0 ? [...offered, [value ?? null, asText(value) || t("as-in-source")]] : offered;
  return { all, chosen: index < 0 ? offered.length : index };
}

/**
 * @param {Slot} slot
 * @param {string} label
 * @param {Choice[]} offered
 */
export function menuField(slot, label, offered) {
  const { all, chosen } = withCurrent(slot, offered);
  const onchange = (/** @type {Event} */ event) => slot.set(all[Number(valueOf(event))][0]);
  const options = all.map(([, words], value) => h("option", { value: String(value) }, words));
  return field(slot, label, h("select", { ...ties(slot), value: String(chosen), onchange }, options));
}

/**
 * A few choices side by side.
 * @param {Slot} slot
 * @param {string} label
 * @param {Choice[]} offered
 * @param {{ look?: string, picture?: (value: Value | null) => Child }} [options] `look` is a class.
 */
export function radioField(slot, label, offered, { look = "pills", picture } = {}) {
  const { all, chosen } = withCurrent(slot, offered);
  const option = (/** @type {Choice} */ [value, words], /** @type {number} */ index) =>
    h("label", {}, [
      h("input", { type: "radio", name: slot.id, checked: index === chosen, onchange: () => slot.set(value) }),
      index < offered.length && picture?.(value),
      h("span", {}, words),
    ]);
  return fieldGroup(slot, label, [h("div", { class: look }, all.map(option))]);
}

/**
 * @param {Slot} slot
 * @param {string} label
 */
export function switchField(slot, label) {
  const onchange = (/** @type {Event} */ event) =>
    slot.set(/** @type {HTMLInputElement} */ (event.currentTarget).checked || null);
  return h("div", { key: slot.id, class: slot.findings.length > 0 ? "field has-finding" : "field" }, [
    h("label", { class: "switch" }, [
      h("input", { ...ties(slot), type: "checkbox", checked: isOn(slot.value), onchange }),
      label,
    ]),
    notes(slot),
  ]);
}

/** These go round the rainbow, and the pale ones come first. */
const COLOR_ORDER = ["autumn", "summer", "spring", "winter", "red", "orange", "yellow", "green", "blue", "purple"];

/**
 * The theme's colours, and any other.
 * @param {Slot} slot
 * @param {string} label
 */
export function colorField(slot, label) {
  const named = game.board?.colors ?? {};
  const current = asText(slot.value);
  const css = (/** @type {string} */ name) =>
    Object.hasOwn(named, name) ? named[name] : CSS.supports("color", name) ? name : "";
  const swatch = (/** @type {string} */ name) => {
    const words = name === "" ? t("no-color") : (wordsFor(`color.${name}`) ?? name);
    const props = {
      title: words,
      "aria-label": words,
      "aria-pressed": name === current,
      onclick: () => slot.set(name || null),
    };
    return h("button", { ...props, class: name === "" ? "swatch none" : "swatch", "--color": css(name) }, null);
  };
  const names = ["", ...COLOR_ORDER.filter((name) => name in named)];
  const isOwn = !names.includes(current);
  const oninput = (/** @type {Event} */ event) => slot.set(valueOf(event));
  return fieldGroup(slot, label, [
    h("div", { class: "swatches" }, [
      ...names.map(swatch),
      h(
        "label",
        {
          class: isOwn ? "swatch own chosen" : "swatch own",
          title: t("other-color"),
          "--color": isOwn ? css(current) : null,
        },
        [
          icon("plus"),
          h("input", {
            type: "color",
            "aria-label": t("other-color"),
            value: /^#[\da-f]{6}$/i.test(current) ? current : "#ffcc66",
            oninput,
          }),
        ],
      ),
    ]),
  ]);
}

/**
 * @param {Child[]} fields
 */
export function row(fields) {
  return h("div", { class: "pair" }, fields);
}

/**
 * Fields that few need, folded away. They unfold by themselves when one of them has a finding.
 * @param {string} label
 * @param {() => Child[]} fields
 */
export function more(label, fields) {
  const before = shownFindings.size;
  const children = fields();
  const hasFinding = shownFindings.size > before;
  const after = (/** @type {HTMLDetailsElement} */ details) => (details.open ||= hasFinding);
  return h("details", { class: "more", after }, [h("summary", {}, label), ...children]);
}
