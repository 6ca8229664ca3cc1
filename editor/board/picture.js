// Shows the board's SVG. Only the elements that have changed are replaced, so that the browser redraws little.

/** @type {WeakMap<Element, { svg: string, model: Element }>} `model` is a copy that the browser does not have to lay out. */
const shown = new WeakMap();

/**
 * @param {Element} holder
 * @param {string} svg As the library wrote it: all text in it is outlines.
 */
export function showSvg(holder, svg) {
  const old = shown.get(holder);
  if (old?.svg === svg || !svg) return;
  const model = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  const live = holder.firstElementChild;
  if (old && live && isAlike(old.model, model)) follow(live, old.model, model);
  else holder.replaceChildren(document.importNode(model, true));
  shown.set(holder, { svg, model });
}

/**
 * Says whether two elements differ at most in what they hold.
 * @param {Element} one
 * @param {Element} other
 */
function isAlike(one, other) {
  return one.cloneNode().isEqualNode(other.cloneNode());
}

/**
 * Makes the children of `live`, which are those of `before`, into those of `after`.
 * @param {Element} live
 * @param {Element} before
 * @param {Element} after
 */
function follow(live, before, after) {
  const [lives, olds, news] = [live, before, after].map((parent) => [...parent.children]);
  if (live.localName === "defs") return followDefinitions(live, lives, olds, news);
  let start = 0;
  while (start < olds.length && start < news.length && olds[start].isEqualNode(news[start])) start += 1;
  while (olds.length > start && news.length > start && olds[olds.length - 1].isEqualNode(news[news.length - 1])) {
    olds.pop();
    news.pop();
  }
  const next = lives[olds.length] ?? null;
  for (let index = start; index < Math.max(olds.length, news.length); index += 1) {
    const [old, fresh] = [olds[index], news[index]];
    if (!fresh) lives[index].remove();
    else if (!old) live.insertBefore(document.importNode(fresh, true), next);
    else if (old.isEqualNode(fresh)) continue;
    else if (isAlike(old, fresh)) follow(lives[index], old, fresh);
    else lives[index].replaceWith(document.importNode(fresh, true));
  }
}

/**
 * Definitions are matched by their ids, since their order means nothing.
 * @param {Element} live
 * @param {Element[]} lives
 * @param {Element[]} olds
 * @param {Element[]} news
 */
function followDefinitions(live, lives, olds, news) {
  const oldById = new Map(olds.map((old) => [old.id, old]));
  const kept = new Set(news.filter((fresh) => oldById.get(fresh.id)?.isEqualNode(fresh)).map(({ id }) => id));
  for (const element of lives) if (!kept.has(element.id)) element.remove();
  for (const fresh of news) if (!kept.has(fresh.id)) live.append(document.importNode(fresh, true));
}
