// @ts-check
// The preview's page. The user's text reaches it only through textContent, and the sheets only as images.

/**
 * @typedef {{id: string, name: ?string, text?: ?string, rule?: ?string, place?: string, outline: number[][], neighbors: string[]}} Square
 * @typedef {{title: string, number: number, page: {width: number, height: number}, surround: number,
 *   sheets: Record<string, number>, squares: Square[], plan?: string}} Game
 * @typedef {{words: string, landings: ?Record<string, number>, has_plot: boolean}} Analysis
 * @typedef {{version: number, themes: string[], theme: ?string, report: string, has_errors: boolean,
 *   game: ?Game, analysis: ?Analysis}} State
 */

const PADDING = 32;
const ZOOM_STEP = 1.4;

/** @type {?State} */
let state = null;
let tab = "board";
let zoom = 1;
/** The addresses of the pages that are shown, or on their way. */
let wanted = "";

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const tabs = [...element("tabs").querySelectorAll("button")];
const themes = /** @type {HTMLSelectElement} */ (element("theme"));

/** A maze has no odds, so that tab shows its routes. */
const sheet = () => (tab === "odds" && state?.game?.sheets.solution ? "solution" : tab);

/** The old pages stay until the new ones can be drawn, so that nothing flickers. */
async function showPages() {
  const game = state?.game;
  const count = sheet() === "odds" ? Number(state?.analysis?.has_plot ?? 0) : (game?.sheets[sheet()] ?? 0);
  const addresses = Array.from({ length: count }, (_, page) => `/pages/${sheet()}/${page + 1}?${game?.number}`);
  if (addresses.join() === wanted) return;
  wanted = addresses.join();
  const images = addresses.map((src, page) => Object.assign(new Image(), { src, alt: `${sheet()}, page ${page + 1}` }));
  await Promise.allSettled(images.map((image) => image.decode()));
  if (addresses.join() !== wanted) return;
  element("pages").replaceChildren(...images);
  resize();
}

function resize() {
  const [stage, first] = [element("stage"), element("pages").querySelector("img")];
  const aspect = first?.naturalHeight ? first.naturalWidth / first.naturalHeight : 1;
  const whole = Math.max((stage.offsetHeight - PADDING) * aspect, aspect < 1 ? 800 : 0);
  element("sheets").style.width = `${Math.floor(zoom * Math.min(stage.clientWidth - PADDING, whole))}px`;
  element("zoom-fit").textContent = zoom === 1 ? "Fit" : `${Math.round(100 * zoom)}%`;
}

function show() {
  if (!state) return;
  const { game, analysis, report } = state;
  document.title = element("title").textContent = game?.title ?? "boardwright";
  Object.assign(element("report"), { textContent: report, hidden: !report, className: state.has_errors ? "errors" : "" });
  if (themes.length === 0) {
    themes.append(new Option("as in the spec", ""), ...state.themes.map((name) => new Option(name, name)));
  }
  themes.value = state.theme ?? "";
  for (const button of tabs) {
    button.ariaSelected = String(button.value === tab);
    button.hidden = ["cards", "answers", "kit"].includes(button.value) && !game?.sheets[button.value];
  }
  const words = analysis?.words ?? "Working out the odds…";
  Object.assign(element("words"), { textContent: words, hidden: tab !== "odds" || !game });
  Object.assign(element("download"), { href: `/${sheet()}.pdf`, hidden: !game?.sheets[sheet()] });
  resize();
  void showPages();
}

/** @param {number[][]} outline @param {number} x @param {number} y */
function contains(outline, x, y) {
  const crossed = outline.filter(([x0, y0], index) => {
    const [x1, y1] = outline[(index + 1) % outline.length];
    return y0 > y !== y1 > y && x < x0 + ((x1 - x0) * (y - y0)) / (y1 - y0);
  });
  return crossed.length % 2 === 1;
}

/** @param {MouseEvent} event */
function squareAt(event) {
  const game = state?.game;
  if (!game || tab !== "board" || event.type === "pointerleave") return undefined;
  const [box, rim] = [element("sheets").getBoundingClientRect(), game.surround];
  const [width, height] = [game.page.width + 2 * rim, game.page.height + 2 * rim];
  element("pointer").setAttribute("viewBox", `${-rim} ${-rim} ${width} ${height}`);
  const [x, y] = [event.clientX - box.left, event.clientY - box.top].map((pixels) => (pixels * width) / box.width - rim);
  return game.squares.find((square) => contains(square.outline, x, y));
}

/** @param {MouseEvent} event */
function point(event) {
  const [square, tip] = [squareAt(event), element("tip")];
  tip.hidden = !square;
  element("outline").setAttribute("points", square?.outline.join(" ") ?? "");
  if (!square) return;
  const times = state?.analysis?.landings?.[square.id];
  const usual = state?.game?.plan ? `Open to ${square.neighbors.join(", ")}.` : "This square has no rule of its own.";
  element("tip-name").textContent = [square.id === "0" ? "Start" : `Square ${square.id}`, square.name].filter(Boolean).join(": ");
  element("tip-rule").textContent = [square.text, square.rule].filter(Boolean).join(" ") || usual;
  element("tip-landings").textContent = times === undefined ? "" : `Landed on ${times.toFixed(2)} times in a game.`;
  element("tip-place").textContent = square.place ?? "";
  tip.style.left = `${Math.min(event.clientX + 16, innerWidth - tip.offsetWidth - 8)}px`;
  tip.style.top = `${event.clientY + (event.clientY + tip.offsetHeight + 24 < innerHeight ? 16 : -16 - tip.offsetHeight)}px`;
}

/** The server holds each question until there is news. */
async function follow() {
  let known = "";
  for (;;) {
    try {
      state = /** @type {State} */ (await (await fetch(`/state?known=${known}`)).json());
      known = String(state.version);
      element("offline").hidden = true;
      show();
    } catch {
      known = "";
      element("offline").hidden = false;
      await new Promise((resume) => setTimeout(resume, 1000));
    }
  }
}

for (const button of tabs) {
  button.addEventListener("click", () => {
    tab = button.value;
    show();
  });
}
for (const [id, factor] of Object.entries({ "zoom-in": ZOOM_STEP, "zoom-out": 1 / ZOOM_STEP, "zoom-fit": 0 })) {
  element(id).addEventListener("click", () => {
    zoom = factor ? Math.min(Math.max(zoom * factor, 0.25), 10) : 1;
    resize();
  });
}
themes.addEventListener("change", () => void fetch(`/theme/${themes.value}`, { method: "POST" }));
element("sheets").addEventListener("pointermove", point);
element("sheets").addEventListener("pointerleave", point);
addEventListener("resize", resize);
void follow();
