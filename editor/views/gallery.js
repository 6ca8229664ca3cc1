// The first screen: games to begin from, and on the site the user's own.

import { h, refresh } from "../core/dom.js";
import { host } from "../core/engine.js";
import { chooseFiles } from "../core/files.js";
import { complain } from "../core/notice.js";
import { openFile, openGame, startFrom } from "../core/opening.js";
import { forgetDraft } from "../core/saving.js";
import { game, ui } from "../core/state.js";
import { language, t, wordsFor } from "../core/words.js";
import { confirm } from "../dialogs/dialog.js";
import { button, iconButton } from "./icons.js";
import { languageMenu } from "./language.js";

/** @import { Catalog } from "../messages.d.ts" */
/** @typedef {{ id: string, title: string, changed: number, picture: string }} OwnGame */

/** @type {OwnGame[]} */
let ownGames = [];
/** @type {typeof game | null} The visit to the gallery for which they were listed. */
let listedFor = null;
let isBusy = false;

async function listOwnGames() {
  listedFor = game;
  const stored = (await host.shelf?.list()) ?? [];
  for (const { picture } of ownGames) URL.revokeObjectURL(picture);
  ownGames = stored.map(({ id, title, changed, thumbnail }) => {
    return {
      id,
      title: title || t("untitled"),
      changed,
      picture: thumbnail ? URL.createObjectURL(thumbnail) : "logo.svg",
    };
  });
  refresh();
}

/** @param {() => Promise<unknown>} job */
async function once(job) {
  if (isBusy) return;
  isBusy = true;
  refresh();
  await job().catch(complain);
  isBusy = false;
  refresh();
}

/**
 * @param {string} picture
 * @param {string} title
 * @param {string | undefined} note
 * @param {() => Promise<unknown>} open
 */
function card(picture, title, note, open) {
  return h("button", { class: "game", onclick: () => once(open) }, [
    h("img", { src: picture, alt: "", loading: "lazy" }),
    h("strong", {}, title),
    note && h("span", {}, note),
  ]);
}

/** @param {Catalog["games"][number]} listed */
function builtIn(listed) {
  const { name, title, is_starter } = listed;
  const heading = (is_starter && wordsFor(`starter.${name}`)) || title;
  const note = is_starter ? wordsFor(`starter.${name}.note`) : undefined;
  return h(
    "li",
    {},
    card(`thumbnails/${name}.jpg`, heading, note, () => startFrom(listed)),
  );
}

/** @param {OwnGame} own */
function ownGame({ id, title, changed, picture }) {
  const open = async () => {
    await host.shelf?.open(id);
    await openGame(await host.load());
  };
  const removed = () => {
    forgetDraft(id);
    return listOwnGames();
  };
  const remove = () =>
    confirm(t("delete-game"), t("delete-game.note", { title }), () => host.shelf?.remove(id).then(removed, complain));
  const date = new Date(changed).toLocaleDateString(language, { dateStyle: "medium" });
  return h("li", { key: id }, [
    card(picture, title, date, open),
    iconButton("bin", `${t("delete-game")}: ${title}`, remove),
  ]);
}

/** @param {File[]} files */
function openFirst([file]) {
  if (file) void once(() => openFile(file));
}

export function gallery() {
  if (listedFor !== game) listOwnGames().catch(complain);
  const games = (/** @type {boolean} */ starters) =>
    ui.catalog.games.filter(({ is_starter }) => is_starter === starters);
  const ondrop = (/** @type {DragEvent} */ event) => openFirst([...(event.dataTransfer?.files ?? [])]);
  return h("div", { key: "gallery", class: "gallery", "aria-busy": isBusy, ondrop }, [
    h("header", {}, [
      h("span", { class: "brand" }, [h("img", { src: "logo.svg", alt: "" }), "boardwright"]),
      button("folder", t("open-file"), () => chooseFiles(".zip,.toml", false).then(openFirst)),
      languageMenu(),
    ]),
    h("main", {}, [
      h("h1", {}, t("welcome")),
      h("p", { class: "lead" }, t("welcome.note")),
      ownGames.length > 0 &&
        h("section", {}, [h("h2", {}, t("own-games")), h("ul", { class: "games own" }, ownGames.map(ownGame))]),
      h("section", {}, [h("h2", {}, t("starters")), h("ul", { class: "games starters" }, games(true).map(builtIn))]),
      h("section", {}, [h("h2", {}, t("built-in-games")), h("ul", { class: "games" }, games(false).map(builtIn))]),
    ]),
    h(
      "footer",
      {},
      host.kind === "site"
        ? [t("private"), " ", h("a", { href: "licenses.txt" }, t("licences"))]
        : t("saved-in", { place: game.stored?.place ?? "" }),
    ),
  ]);
}
