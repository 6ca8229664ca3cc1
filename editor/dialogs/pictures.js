// Finds a picture by sight: by group, or by a word.

import { h, refresh, valueOf } from "../core/dom.js";
import { svgAddress } from "../core/drawing.js";
import { ask } from "../core/engine.js";
import { complain } from "../core/notice.js";
import { ui } from "../core/state.js";
import { language, t, wordsFor } from "../core/words.js";
import { closeDialog, openDialog } from "./dialog.js";

const BATCH = 60;
/** A search waits so many milliseconds for the next letter. */
const PAUSE = 150;

/** @param {(from: string) => unknown} take */
export function choosePicture(take) {
  let [words, group, total, timer, searches] = ["", ui.catalog.picture_groups[0], -1, 0, 0];
  /** @type {{ from: string, name: string, address: string }[]} */
  let found = [];
  const release = () => found.forEach(({ address }) => URL.revokeObjectURL(address));

  const search = async (/** @type {number} */ from) => {
    const mine = (searches += 1);
    const reply = await ask("pictures", {
      words,
      group: words === "" ? group : undefined,
      language,
      from,
      count: BATCH,
    }).catch(complain);
    if (!reply || mine !== searches) return;
    if (from === 0) release();
    found = [
      ...found.slice(0, from),
      ...reply.found.map(({ svg, ...rest }) => ({ ...rest, address: svgAddress(svg) })),
    ];
    total = reply.total;
    if (from === 0) document.querySelector(".found")?.scrollTo(0, 0);
    refresh();
  };
  const oninput = (/** @type {Event} */ event) => {
    words = valueOf(event).trim();
    clearTimeout(timer);
    timer = setTimeout(search, PAUSE, 0);
  };
  const groupButton = (/** @type {string} */ name) => {
    const onclick = () => {
      [words, group] = ["", name];
      refresh();
      void search(0);
    };
    return h("button", { "aria-pressed": words === "" && name === group, onclick }, wordsFor(`group.${name}`) ?? name);
  };
  const pictureButton = (/** @type {(typeof found)[number]} */ { from, name, address }) => {
    const onclick = () => {
      take(from);
      closeDialog();
    };
    return h("button", { title: name, onclick }, h("img", { src: address, alt: name }));
  };
  const body = () =>
    h("div", { class: "body picture-search" }, [
      h("input", {
        type: "search",
        "aria-label": t("search-pictures"),
        placeholder: t("search-pictures"),
        value: words,
        oninput,
        autofocus: matchMedia("(hover)").matches,
      }),
      h("div", { class: "groups" }, ui.catalog.picture_groups.map(groupButton)),
      h("div", { class: "found" }, [
        h("div", {}, found.map(pictureButton)),
        total === 0 && h("p", { class: "note" }, t("no-pictures")),
        found.length < total && h("button", { onclick: () => search(found.length) }, t("more")),
      ]),
    ]);
  openDialog(t("choose-picture.title"), body, release);
  void search(0);
}
