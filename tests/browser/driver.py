"""What a user does with the page and with the command."""

import contextlib
import subprocess
import threading

from PIL import Image, ImageDraw
from playwright.sync_api import expect

SPEC = """# Ada's game
title = "Down the Garden"
theme = "plain"   # saves ink

[track]
squares = 24
layout = "serpentine"

[play]
dice = "1d6"

# The only shortcut
[[square]]
name = "Bridge"
at = 6
go = 12

[[square]]
at = [9, 15]
text = ["Mud", "Rain"]
miss = 1
"""


class Command:
    def __init__(self, binary, name, folder, flags):
        self.arguments = [binary, name, folder, "--no-open", *flags]
        self.spec = folder / "game.toml"
        self.start(0)

    def start(self, port):
        self.process = subprocess.Popen([*self.arguments, "--port", str(port)], stderr=subprocess.PIPE, text=True)
        words = (word for line in self.process.stderr for word in line.split())
        self.address = next(word for word in words if word.startswith("http://"))
        self.port = int(self.address.split(":")[2].split("/")[0])
        threading.Thread(target=self.process.stderr.read, daemon=True).start()

    def stop(self):
        self.process.kill()
        self.process.wait()

    def text(self):
        return self.spec.read_bytes().decode()

    def replace(self, old, new):
        """Saves as many editors do: by renaming a new file over the old."""
        assert old in self.text()
        draft = self.spec.with_suffix(".draft")
        draft.write_bytes(self.text().replace(old, new).encode())
        draft.replace(self.spec)


class Editor:
    def __init__(self, page, folder, screenshots, test):
        self.page, self.folder, self.screenshots, self.test = page, folder, screenshots, test

    def another_tab(self, address=None):
        page = self.page.context.new_page()
        page.goto(address or self.page.url)
        return Editor(page, self.folder, self.screenshots, self.test)

    def look(self, state):
        """Checks that nothing sticks out sideways, and takes a screenshot if those are wanted."""
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), state
        if self.screenshots:
            self.page.screenshot(path=self.screenshots / f"{self.test.removeprefix('test_')[:24]}-{state}.png")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def field(self, label):
        return self.page.get_by_label(label, exact=True).and_(self.page.locator("input, textarea, select"))

    def panel(self, name):
        self.page.locator(f"#panel-{name}").click()

    def tab(self, name):
        self.page.locator(f"#sheet-{name}").click()

    def square(self, name):
        return self.page.locator(f"[data-square='{name}']")

    def printed(self, words):
        """Finds a text that the board shows."""
        return self.page.locator(".picture").get_by_label(words).first

    def wait_for_board(self):
        expect(self.page.locator(".picture svg")).to_be_attached()

    def wait_until_saved(self):
        expect(self.page.locator(".saved-mark.saved")).to_be_attached()

    @contextlib.contextmanager
    def redrawing(self):
        before = self.page.locator(".board").get_attribute("data-drawing")
        yield
        expect(self.page.locator(".board")).not_to_have_attribute("data-drawing", before)

    def source(self):
        if not self.page.locator("#source").count():
            self.page.locator(".bar [aria-pressed]").click()
        return self.page.locator("#source")

    def wait_for_text(self, part):
        self.source()
        self.page.wait_for_function("(part) => document.getElementById('source').value.includes(part)", arg=part)
        return self.source().input_value()

    def choose_files(self, button, files):
        with self.page.expect_file_chooser() as chooser:
            button.click()
        chooser.value.set_files(files)

    def open_spec(self, spec):
        file = {"name": "game.toml", "mimeType": "text/plain", "buffer": spec.encode()}
        self.choose_files(self.page.locator(".gallery header button"), file)

    def middle(self, locator):
        box = locator.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def drag(self, source, target):
        self.page.mouse.move(*self.middle(source))
        self.page.mouse.down()
        self.page.mouse.move(*self.middle(target), steps=4)
        self.look("dragging")
        self.page.mouse.up()

    def drop(self, file, square):
        """Drops a file as the system does, through the browser's own handling of a drag."""
        x, y = self.middle(self.square(square))
        session = self.page.context.new_cdp_session(self.page)
        data = {"items": [], "files": [str(file)], "dragOperationsMask": 1}
        for kind in ["dragEnter", "dragOver", "drop"]:
            session.send("Input.dispatchDragEvent", {"type": kind, "x": x, "y": y, "data": data})

    def download(self, name):
        if not self.page.locator("dialog").count():
            self.button("Print and save").click()
        with self.page.expect_download() as download:
            self.button(name).click()
        path = self.folder / download.value.suggested_filename
        download.value.save_as(path)
        return path

    def download_kit(self):
        return self.download("Download the PDF for your printer")

    def download_zip(self):
        return self.download("Download the game as a zip")


def photo(path, sky):
    """Makes a picture of a face that is well off its middle."""
    image = Image.new("RGB", (1600, 1200), sky)
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 900, 1600, 1200), "olivedrab")
    pen.ellipse((150, 700, 750, 1500), "firebrick")
    pen.ellipse((230, 280, 670, 760), "navajowhite")
    for left in (350, 510):
        pen.ellipse((left, 450, left + 40, 500), "black")
    pen.arc((340, 500, 560, 670), 20, 160, "black", 14)
    image.save(path)
    return path


def run(*arguments):
    return subprocess.run(arguments, check=True, capture_output=True, text=True).stdout


def words_in(pdf):
    return " ".join(run("pdftotext", pdf, "-").split())
