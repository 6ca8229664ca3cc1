// The game's title, and the other words and pictures that belong to no square.

import { h } from "../core/dom.js";
import { PICTURE_TYPES, chooseFiles } from "../core/files.js";
import { placePhotos } from "../core/photos.js";
import { isMaze } from "../core/spec.js";
import { ui } from "../core/state.js";
import { t } from "../core/words.js";
import { openPaste } from "../dialogs/paste.js";
import { button } from "../views/icons.js";
import { menuField, more, textField } from "./fields.js";
import { pictureField } from "./picture.js";
import { slot } from "./slots.js";

export function titlePanel() {
  const addPhotos = () => chooseFiles(PICTURE_TYPES, true).then((files) => placePhotos(files, null));
  const languages = ui.catalog.languages.toSorted(
    (one, other) => Number(other.tag === "en") - Number(one.tag === "en"),
  );
  return [
    textField(slot("title"), t("title"), { isNeeded: true }),
    textField(slot("subtitle"), t("subtitle")),
    textField(slot("dedication"), t("dedication")),
    !isMaze() &&
      h("div", { class: "hint" }, [
        h("p", {}, t("squares-hint")),
        h("div", { class: "row" }, [
          button("photo", t("add-photos"), addPhotos),
          button("paste", t("paste-rows"), () => openPaste(null)),
        ]),
      ]),
    !isMaze() && pictureField(slot("center.portrait"), t("portrait"), { isCropped: true }),
    more(t("more-settings"), () => [
      pictureField(slot("center.picture"), t(isMaze() ? "picture" : "goal-picture")),
      textField(slot("intro"), t("intro"), { rows: 4 }),
      textField(slot("center.text"), t("board-text"), { rows: 4, placeholder: t("automatic") }),
      menuField(
        slot("language"),
        t("game-language"),
        languages.map(({ tag, name }) => [tag, name]),
      ),
    ]),
  ];
}
