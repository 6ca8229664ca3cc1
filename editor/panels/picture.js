// A field for a picture: chosen by sight or brought as a photo, with the part of it that a crop keeps.

import { h, refresh } from "../core/dom.js";
import { ask } from "../core/engine.js";
import { PICTURE_TYPES, addPicture, chooseFiles } from "../core/files.js";
import { complain } from "../core/notice.js";
import { asText, isTable } from "../core/spec.js";
import { game } from "../core/state.js";
import { t } from "../core/words.js";
import { choosePicture } from "../dialogs/pictures.js";
import { button, iconButton } from "../views/icons.js";
import { fieldGroup } from "./fields.js";

/** @import { Value } from "../messages.d.ts" */
/** @import { Slot } from "./slots.js" */

/** How far an arrow key moves the focus, as a share of the photo. */
const FOCUS_STEP = 0.05;

/** @type {Map<string, { address: string, ratio: number } | null>} Null while a picture is on its way, or cannot be had. */
const previews = new Map();
/** @type {{ id: string, point: number[] } | null} The focus that is being moved, which the spec follows a little later. */
let moving = null;

/** @param {string} from */
function preview(from) {
  const key = JSON.stringify([game.stored?.id, game.board?.theme, from]);
  if (!previews.has(key)) {
    previews.set(key, null);
    ask("picture", { text: game.text, from }).then(
      ({ type, width, height, attached }) => {
        previews.set(key, { address: URL.createObjectURL(new Blob([attached], { type })), ratio: width / height });
        refresh();
      },
      // A finding says why there is no such picture.
      () => {},
    );
  }
  return previews.get(key);
}

/**
 * @param {Slot} slot
 * @param {{ [key: string]: Value }} picture
 * @param {{ address: string, ratio: number }} photo
 */
function focusPicker(slot, picture, { address, ratio }) {
  const given = Array.isArray(picture.focus) ? picture.focus.map(Number) : [0.5, 0.5];
  if (moving && String(moving.point) === String(given)) moving = null;
  const [x, y] = moving?.id === slot.id ? moving.point : given;
  const moveTo = (/** @type {number[]} */ shares) => {
    const point = shares.map((share) => Math.round(Math.max(0, Math.min(1, share)) * 100) / 100);
    moving = { id: slot.id, point };
    refresh();
    void slot.set({ ...picture, focus: point }).then((isSet) => isSet || (moving = null));
  };
  const follow = (/** @type {PointerEvent} */ event) => {
    const holder = /** @type {HTMLElement} */ (event.currentTarget);
    if (event.type === "pointerdown") holder.setPointerCapture(event.pointerId);
    if (!holder.hasPointerCapture(event.pointerId)) return;
    const { left, top, width, height } = holder.getBoundingClientRect();
    moveTo([(event.clientX - left) / width, (event.clientY - top) / height]);
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    /** @type {{ [key: string]: number[] | undefined }} */
    const steps = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
    const step = steps[event.key];
    if (!step) return;
    event.preventDefault();
    moveTo([x + step[0] * FOCUS_STEP, y + step[1] * FOCUS_STEP]);
  };
  return h("div", { class: "crop" }, [
    h("div", { class: "photo", "--ratio": ratio, onpointerdown: follow, onpointermove: follow }, [
      h("img", { src: address, alt: "", draggable: "false" }),
      h("button", { class: "focus", "aria-label": t("crop-help"), "--x": x, "--y": y, onkeydown }, null),
    ]),
    h("small", {}, t("crop-help")),
  ]);
}

/**
 * @param {Slot} slot
 * @param {string} label
 * @param {{ isCropped?: boolean, isWhole?: boolean }} [options] With `isCropped`, a photo fills its frame unless it is told
 *   not to. With `isWhole` it is never cropped.
 */
export function pictureField(slot, label, { isCropped = false, isWhole = false } = {}) {
  const picture = isTable(slot.value) ? slot.value : { from: asText(slot.value) };
  const from = asText(picture.from);
  const shown = from === "" ? null : preview(from);
  const isFile = !isWhole && /\.(jpe?g|png|webp|svg)$/i.test(from);
  const fills = "fit" in picture ? asText(picture.fit).toLowerCase() === "cover" : "focus" in picture || isCropped;

  const bring = (/** @type {File[]} */ [file]) =>
    file &&
    addPicture(file).then((added) => slot.set(isWhole && typeof added !== "string" ? added.from : added), complain);
  const setFill = (/** @type {Event} */ event) => {
    const { focus: _focus, ...rest } = picture;
    return slot.set({
      ...rest,
      fit: /** @type {HTMLInputElement} */ (event.currentTarget).checked ? "cover" : "contain",
    });
  };
  const ondrop = (/** @type {DragEvent} */ event) => slot.isLocked || bring([...(event.dataTransfer?.files ?? [])]);
  return fieldGroup(slot, label, [
    h("div", { class: "picture-field", ondrop }, [
      shown && !(isFile && fills) && h("img", { src: shown.address, alt: from }),
      button("look", t("choose-picture"), () => choosePicture(slot.set)),
      button("photo", t("own-photo"), () => chooseFiles(PICTURE_TYPES, false).then(bring)),
      slot.value !== undefined && iconButton("bin", t("remove-picture"), () => slot.set(null)),
    ]),
    isFile && fills && shown && focusPicker(slot, picture, shown),
    isFile &&
      h("label", { class: "switch" }, [
        h("input", { type: "checkbox", checked: fills, onchange: setFill }),
        t("fill-frame"),
      ]),
  ]);
}
