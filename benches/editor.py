"""Times the editor in Chromium, from a keystroke or a save to the new board. Usage: editor.py BINARY SITE"""

import functools
import http.server
import io
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

EDITS = 7
PHOTOS = 60
# In milliseconds. The other sheets and the odds are done by then, as when a user stops to look.
PAUSE = 1200
GAMES = ["gato", "Birthday board", "Quiz with cards", "Maze in a shape"]

# The browser holds back the second frame until it has drawn the first.
WATCH = """() => {
    window.times = {};
    addEventListener('input', () => (times.typed = Date.now()), { capture: true, once: true });
    const observer = new MutationObserver(() => {
        observer.disconnect();
        requestAnimationFrame(() => requestAnimationFrame(() => (times.shown = Date.now())));
    });
    observer.observe(document.querySelector('.board'), { attributeFilter: ['data-drawing'] });
}"""


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, format: str, *arguments: object) -> None:
        pass


@contextmanager
def command(*arguments: str) -> Iterator[str]:
    """Runs `edit` or `preview`, and gives its address."""
    with subprocess.Popen([*arguments, "--port", "0", "--no-open"], stderr=subprocess.PIPE, text=True) as server:
        try:
            assert server.stderr is not None
            yield next(word for line in server.stderr for word in line.split() if word.startswith("http://"))
        finally:
            server.kill()


def opened(browser: Browser, address: str, game: str | None) -> Page:
    page = browser.new_page(viewport={"width": 1360, "height": 850}, locale="en-US")
    page.goto(address)
    if game is not None:
        page.locator(".game", has_text=game).first.click()
    page.locator(".picture svg").wait_for()
    return page


def median(page: Page, edit: Callable[[int], object]) -> str:
    times = []
    for number in range(EDITS):
        page.wait_for_timeout(PAUSE)
        page.evaluate(WATCH)
        began = 1000 * time.time()
        edit(number)
        page.wait_for_function("() => times.shown", polling=200)
        noted = page.evaluate("times")
        times.append(noted["shown"] - noted.get("typed", began))
    return f"{statistics.median(times):.0f}"


def edits(page: Page) -> list[str]:
    """Times a changed title, and in a race a changed text of a square."""
    title = median(page, lambda number: page.locator("#field-title").fill(f"Our Game {number}"))
    square = ""
    if page.locator("#sheet-play").count():
        page.locator("[data-square='11']").click()
        square = median(page, lambda number: page.locator(".panel textarea").first.fill("Hop" + "!" * (number % 2)))
    page.close()
    return [title, square]


def album(folder: Path) -> None:
    """Writes a board of grainy 12-megapixel photos. What follows a JPEG's end makes each a different file."""
    size = (4032, 3024)
    shades = [Image.linear_gradient("L").resize(size), Image.radial_gradient("L").resize(size)]
    photo = io.BytesIO()
    Image.merge("RGB", [*shades, Image.effect_noise(size, 16)]).save(photo, "JPEG", quality=92)
    spec = f'title = "Album"\n[track]\nsquares = {PHOTOS + 2}\n'
    folder.mkdir()
    for number in range(1, PHOTOS + 1):
        (folder / f"{number}.jpg").write_bytes(photo.getvalue() + str(number).encode())
        spec += f'[[square]]\nat = {number}\npicture = {{ from = "{number}.jpg", fit = "cover" }}\n'
    (folder / "game.toml").write_text(spec, encoding="utf-8")


def main(binary: str, site: str) -> None:
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(QuietHandler, directory=site))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        print("| ms | `edit`: title | `edit`: a square | Site: title | Site: a square |\n|---|--:|--:|--:|--:|")
        for number, game in enumerate(GAMES):
            with command(binary, "edit", f"{folder}/{number}") as address:
                local = edits(opened(browser, address, game))
            static = edits(opened(browser, f"http://127.0.0.1:{server.server_port}/", game))
            print("|", " | ".join([game, *local, *static]), "|", flush=True)
        album(Path(folder, "album"))
        with command(binary, "edit", f"{folder}/album") as address:
            print("|", " | ".join([f"{PHOTOS} photos", *edits(opened(browser, address, None)), "", ""]), "|")

        subprocess.run([binary, "new", f"{folder}/gato", "--from", "gato"], check=True, capture_output=True)
        spec = Path(folder, "gato", "game.toml")
        text = spec.read_text(encoding="utf-8")
        with command(binary, "preview", str(spec)) as address:
            page = opened(browser, address, None)
            saves = median(page, lambda number: spec.write_text(text.replace("Gato", f"Gato {number}"), "utf-8"))
        print(f"\n`preview`, from a save of gato's title to the new board: {saves} ms")


if __name__ == "__main__":
    main(*sys.argv[1:])
