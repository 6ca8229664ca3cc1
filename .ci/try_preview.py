"""Tries the preview in headless Chromium. Usage: try_preview.py BINARY [--time]

With --time it prints how long the page takes to show a save, in place of the checks.
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

BOARD = "#pages img"
MARKUP = "<img src=x onerror=alert(1)>"


def save(spec: Path, text: str) -> None:
    """As many editors do: by renaming a new file over the old."""
    draft = spec.with_suffix(".draft")
    draft.write_text(text, encoding="utf-8")
    draft.replace(spec)


def shown(page: Page) -> str:
    return page.locator(BOARD).first.get_attribute("src") or ""


def point_at(page: Page, square: str) -> None:
    state = page.evaluate("fetch('/state').then((answer) => answer.json())")["game"]
    x, y = next(entry["center"] for entry in state["squares"] if entry["id"] == square)
    box = page.locator(BOARD).bounding_box()
    assert box is not None
    scale = box["width"] / state["page"]["width"]
    page.mouse.move(box["x"] + x * scale, box["y"] + y * scale)


def check(page: Page, spec: Path) -> None:
    original = spec.read_text(encoding="utf-8")
    for tab, alt in [("Rules", "rules"), ("Pieces", "pieces"), ("Odds", "odds"), ("Board", "board")]:
        page.get_by_role("tab", name=tab).click()
        expect(page.locator(BOARD).first).to_have_attribute("alt", f"{alt}, page 1")
        assert page.locator(BOARD).first.evaluate("(image) => image.naturalWidth") > 0
    expect(page.locator("#words")).to_contain_text("The first player wins 50.5%")

    point_at(page, "42")
    line = original.splitlines().index("at = 42") + 1
    for part in ["Labyrinth", "Go back to square 30.", "Landed on 0.", f"game.toml, line {line}"]:
        expect(page.locator("#tip")).to_contain_text(part)

    width = page.locator(BOARD).evaluate("(image) => image.width")
    page.get_by_label("Zoom in").click()
    assert page.locator(BOARD).evaluate("(image) => image.width") > 1.3 * width
    page.locator("#zoom-fit").click()
    with page.expect_download() as download:
        page.get_by_text("Download PDF").click()
    assert download.value.suggested_filename == "board.pdf" and download.value.path().read_bytes().startswith(b"%PDF")

    before = shown(page)
    page.get_by_label("Theme").select_option("woodcut")
    expect(page.locator(BOARD)).not_to_have_attribute("src", before)
    assert "#efc65a" not in page.request.get(page.url + shown(page)[1:]).text()

    before = shown(page)
    save(spec, original.replace("go = 30", f"go = 70 # {MARKUP}"))
    expect(page.locator("#report")).to_contain_text(f"go = 70 # {MARKUP}")
    assert shown(page) == before

    save(spec, original.replace("Game dell'Gato", MARKUP).replace('"Labyrinth"', f'"{MARKUP}"'))
    expect(page.locator("#title")).to_have_text(MARKUP)
    expect(page.locator("#report")).to_be_hidden()
    expect(page.locator(BOARD)).not_to_have_attribute("src", before)
    point_at(page, "42")
    expect(page.locator("#tip")).to_contain_text(MARKUP)
    assert page.locator("img").count() == 1
    print("the preview works in Chromium")


def measure(page: Page, spec: Path) -> None:
    original = spec.read_text(encoding="utf-8")
    page.evaluate(
        """new MutationObserver(() => requestAnimationFrame(() => setTimeout(() => (window.shownAt = Date.now()))))
           .observe(document.getElementById('pages'), { childList: true })"""
    )
    times = []
    for number in range(21):
        page.wait_for_timeout(700)
        saved = time.time()
        save(spec, original.replace("Game dell'Gato", f"Game {number}"))
        page.wait_for_timeout(700)
        times.append(page.evaluate("window.shownAt") - 1000 * saved)
    print(f"from a save to the new board: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms")


def main(binary: str, is_timed: bool) -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        subprocess.run([binary, "new", folder, "--from", "gato"], check=True, capture_output=True)
        command = [binary, "preview", folder, "--port", "0", "--no-open"]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
            try:
                assert server.stderr is not None
                address = next(word for line in server.stderr for word in line.split() if word.startswith("http://"))
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                page = browser.new_page(viewport={"width": 1400, "height": 950})
                complaints: list[str] = []
                page.on("pageerror", lambda error: complaints.append(error.message))
                page.on("request", lambda sent: complaints.extend([sent.url][sent.url.startswith(address) :]))
                expect.set_options(timeout=30_000)
                page.goto(address)
                expect(page.locator(BOARD)).to_be_visible()
                (measure if is_timed else check)(page, Path(folder, "game.toml"))
                assert not complaints, complaints
            finally:
                server.kill()


if __name__ == "__main__":
    main(sys.argv[1], "--time" in sys.argv[2:])
