// One window over the page at a time.

import { h, refresh, resetFields } from "../core/dom.js";
import { ui } from "../core/state.js";
import { t } from "../core/words.js";
import { iconButton } from "../views/icons.js";

/** @import { View } from "../core/dom.js" */

/**
 * @param {string} title
 * @param {() => View} body
 * @param {() => void} [onClose]
 */
export function openDialog(title, body, onClose) {
  ui.dialog = { title, body, onClose };
  ui.toast = null;
  refresh();
}

/** The browser then gives the focus back to whatever had it before. */
export function closeDialog() {
  document.querySelector("dialog")?.close();
  forget();
}

function forget() {
  ui.dialog?.onClose?.();
  ui.dialog = null;
  resetFields();
}

export function dialogLayer() {
  if (!ui.dialog) return null;
  const { title, body } = ui.dialog;
  const props = {
    key: ui.dialog,
    "aria-labelledby": "dialog-title",
    oncancel: closeDialog,
    onpointerdown: (/** @type {Event} */ event) => event.target === event.currentTarget && closeDialog(),
    after: (/** @type {HTMLDialogElement} */ dialog) => dialog.open || dialog.showModal(),
  };
  return h("dialog", props, [
    h("header", {}, [h("h2", { id: "dialog-title" }, title), iconButton("close", t("close"), closeDialog)]),
    body(),
    ui.toast?.isTrouble && h("p", { class: "finding error", role: "alert" }, ui.toast.words),
  ]);
}

/**
 * Asks before something that cannot be undone.
 * @param {string} action
 * @param {string} question
 * @param {() => unknown} act
 */
export function confirm(action, question, act) {
  const yes = () => {
    closeDialog();
    act();
  };
  openDialog(action, () =>
    h("div", { class: "body" }, [
      h("p", {}, question),
      h("footer", {}, [
        h("button", { onclick: closeDialog, autofocus: true }, t("cancel")),
        h("button", { class: "primary", onclick: yes }, action),
      ]),
    ]),
  );
}
