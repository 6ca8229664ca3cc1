// Takes rows from a spreadsheet or a list, for squares or for cards.

import { h, refresh, valueOf } from "../core/dom.js";
import { change } from "../core/editing.js";
import { ask } from "../core/engine.js";
import { complain, dismiss, tell } from "../core/notice.js";
import { asText, listAt, valueAt } from "../core/spec.js";
import { ui } from "../core/state.js";
import { t, wordsFor } from "../core/words.js";
import { newDeck } from "../panels/cards.js";
import { menuField, switchField } from "../panels/fields.js";
import { closeDialog, openDialog } from "./dialog.js";

/** @import { Change, Messages, Value } from "../messages.d.ts" */
/** @import { Choice } from "../panels/fields.js" */

const ROWS_SHOWN = 4;
const USUAL_KEYS = ["text", "answer", "picture"];

/**
 * @param {Messages["rows"]["reply"]} table
 */
function preview({ columns, header, rows }) {
  const menu = (/** @type {string | null} */ key, /** @type {number} */ index) => {
    const onchange = (/** @type {Event} */ event) => {
      const chosen = valueOf(event) || null;
      columns.forEach((other, place) => (columns[place] = place === index ? chosen : other === chosen ? null : other));
      refresh();
    };
    const keys = [...new Set([...USUAL_KEYS, key ?? "text"])];
    return h("th", {}, [
      h("select", { "aria-label": t("column", { number: index + 1 }), value: key ?? "", onchange }, [
        ...keys.map((value) => h("option", { value }, wordsFor(`column.${value}`) ?? value)),
        h("option", { value: "" }, t("column.none")),
      ]),
      h("small", {}, header?.[index] ?? ""),
    ]);
  };
  const line = (/** @type {string[]} */ cells) =>
    h(
      "tr",
      {},
      columns.map((key, index) => h("td", { class: key ? "" : "unused" }, cells[index] ?? "")),
    );
  return h(
    "div",
    { class: "rows" },
    h("table", {}, [
      h("thead", {}, h("tr", {}, columns.map(menu))),
      h("tbody", {}, rows.slice(0, ROWS_SHOWN).map(line)),
    ]),
  );
}

/**
 * @param {string | null} target The path of a deck, `new` for a new one, or null for what suits the game.
 * @param {string} [text] What has been pasted already.
 */
export function openPaste(target, text = "") {
  const decks = listAt("deck").map((_, index) => `deck[${index}]`);
  const chosen = { into: target ?? decks[0] ?? "squares", replace: true };
  let pasted = text;
  /** @type {Messages["rows"]["reply"] | null} */
  let table = null;

  const read = async () => {
    const asked = pasted;
    dismiss();
    const reply = asked.trim() === "" ? null : await ask("rows", { pasted: asked }).catch(complain);
    if (asked === pasted) table = reply ?? null;
    refresh();
  };
  const add = async () => {
    if (!table) return;
    const isNew = chosen.into === "new";
    const into = isNew ? `deck[${decks.length}]` : chosen.into;
    /** @type {Change[]} */
    const changes = [
      ...(isNew ? newDeck(t("new-questions"), "❓") : []),
      { rows: table.rows, columns: table.columns, into, replace: chosen.replace },
    ];
    if (!(await change(changes))) return;
    closeDialog();
    Object.assign(ui, { selected: null, panel: into === "squares" ? ui.panel : "cards" });
    tell(t(into === "squares" ? "squares-filled" : "cards-added", { count: table.rows.length }));
  };
  /** @param {"into" | "replace"} key */
  const local = (key) => {
    const set = async (/** @type {Value | null} */ value) => {
      Object.assign(chosen, { [key]: value ?? false });
      refresh();
      return true;
    };
    return { id: `paste-${key}`, value: chosen[key], set, findings: [] };
  };
  /** @type {Choice[]} */
  const targets = [
    ["squares", t("into-squares")],
    ...decks.map((path) => /** @type {Choice} */ ([path, t("into-deck", { name: asText(valueAt(`${path}.name`)) })])),
    ["new", t("into-new-deck")],
  ];
  const oninput = (/** @type {Event} */ event) => {
    pasted = valueOf(event);
    void read();
  };
  const body = () => {
    const count = table?.columns.some(Boolean) ? table.rows.length : 0;
    return h("div", { class: "body" }, [
      h("label", { for: "pasted" }, t("paste-help")),
      h("textarea", {
        id: "pasted",
        rows: 5,
        autofocus: true,
        spellcheck: "false",
        placeholder: t("paste-example"),
        value: pasted,
        oninput,
      }),
      table && preview(table),
      menuField(local("into"), t("paste-into"), targets),
      chosen.into !== "new" && switchField(local("replace"), t("paste-replace")),
      h("footer", {}, [
        h("button", { onclick: closeDialog }, t("cancel")),
        h(
          "button",
          { class: "primary", disabled: count === 0, onclick: add },
          t("add-rows") + (count > 0 ? ` (${count})` : ""),
        ),
      ]),
    ]);
  };
  openDialog(t("paste-rows"), body);
  void read();
}
