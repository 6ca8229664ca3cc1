// Views are functions that describe elements. `render` changes the page to match, and keeps focus and scrolling.
// A string always becomes a text node, so that no user's text is ever read as markup.

/**
 * @typedef {{ [name: string]: unknown }} Props Attributes; `on…` handlers; `key`, which tells like siblings apart; and
 *   `after`, which is called with the element at each render.
 * @typedef {{ tag: string, props: Props, children: Child[] | null }} View
 * @typedef {View | string | null | false | undefined} Child
 */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, View>} */
const shown = new WeakMap();
/** @type {WeakSet<Node>} The fields whose text the user has typed, and which a late reply must not take back. */
let typedIn = new WeakSet();
let mustResetFields = false;
let isDue = false;
let drawPage = () => {};

/**
 * Describes an element. Without children, whatever it holds is left alone.
 * @param {string} tag
 * @param {Props} [props]
 * @param {Child | Child[]} [children]
 * @returns {View}
 */
export function h(tag, props = {}, children) {
  return { tag, props, children: children === undefined ? null : [children].flat() };
}

/** @param {() => void} draw */
export function onRefresh(draw) {
  drawPage = draw;
}

/** Draws the page again, once, after the current task's changes. */
export function refresh() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    drawPage();
    mustResetFields = false;
  });
}

/** Makes every field show the game's own value again, also the one that is being typed in. */
export function resetFields() {
  typedIn = new WeakSet();
  mustResetFields = true;
  refresh();
}

/**
 * Focuses an element, once the page has been drawn.
 * @param {string} selector
 */
export function focusSoon(selector) {
  refresh();
  queueMicrotask(() => /** @type {HTMLElement | null} */ (document.querySelector(selector))?.focus());
}

/**
 * @param {Element} parent
 * @param {Child[]} children An absent one keeps its place, so that those after it stay the same elements.
 */
export function render(parent, children) {
  children.forEach((child, index) => {
    const old = parent.childNodes[index];
    const node = old && suits(old, child) ? old : create(parent, child);
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
    if (child && typeof child !== "string") update(/** @type {Element} */ (node), child);
    else if (node.nodeValue !== (child || "")) node.nodeValue = child || "";
  });
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}

/**
 * @param {Node} node
 * @param {Child} child
 */
function suits(node, child) {
  if (!child || typeof child === "string") return node instanceof Text;
  const old = shown.get(node);
  return old?.tag === child.tag && old.props.key === child.props.key && !old.children === !child.children;
}

/**
 * @param {Element} parent
 * @param {Child} child
 */
function create(parent, child) {
  if (!child || typeof child === "string") return new Text();
  const isSvg = child.tag === "svg" || parent.namespaceURI === SVG;
  return isSvg ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

/**
 * @param {Element} element
 * @param {View} view
 */
function update(element, view) {
  const before = shown.get(element);
  if (before === view) return;
  shown.set(element, view);
  const { key: _key, after, value, checked, ...rest } = view.props;
  for (const name in before?.props) if (!(name in view.props)) set(element, name, null);
  for (const name in rest) if (rest[name] !== before?.props[name]) set(element, name, rest[name]);
  if (view.children) render(element, view.children);
  if (value !== undefined && (mustResetFields || value !== before?.props.value)) {
    if (!(typedIn.has(element) && element === document.activeElement)) Reflect.set(element, "value", value);
  }
  if (checked !== undefined && (mustResetFields || checked !== before?.props.checked)) {
    Reflect.set(element, "checked", checked);
  }
  if (typeof after === "function") after(element);
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {unknown} value
 */
function set(element, name, value) {
  if (name.startsWith("on")) Reflect.set(element, name, value);
  else if (name.startsWith("--")) /** @type {HTMLElement} */ (element).style.setProperty(name, String(value ?? ""));
  else if (value === null || value === undefined) element.removeAttribute(name);
  else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
  else element.setAttribute(name, String(value));
}

addEventListener(
  "input",
  ({ target }) => {
    if (target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement) typedIn.add(target);
  },
  { capture: true },
);
addEventListener("focusout", ({ target }) => target instanceof Node && typedIn.delete(target));

/**
 * Gives what a field holds, from one of its events.
 * @param {Event} event
 */
export function valueOf(event) {
  return /** @type {HTMLInputElement} */ (event.currentTarget).value;
}
