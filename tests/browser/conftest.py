"""Drives the editor in Chromium, as the command serves it and as a static site.

    pytest tests/browser --binary target/debug/boardwright --site target/site [--screenshots FOLDER]
"""

import functools
import http.server
import shutil
import threading
from pathlib import Path

import pytest
from driver import Command, Editor
from playwright.sync_api import expect, sync_playwright

# An unoptimised program on a busy machine needs it.
PATIENCE = 60_000


def pytest_addoption(parser):
    parser.addoption("--binary", type=Path, required=True)
    parser.addoption("--site", type=Path, required=True)
    parser.addoption("--screenshots", type=Path, help="where to put a picture of each state")


@pytest.fixture(scope="session")
def binary(request):
    return request.config.getoption("binary").resolve()


@pytest.fixture(scope="session")
def browser():
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture(scope="session")
def site_address(request):
    """The site is served below a path, as on GitHub Pages, by a server that knows nothing of it."""
    site = request.config.getoption("site").resolve()

    class Quiet(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Quiet, directory=site.parent))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
    server.shutdown()


@pytest.fixture
def visit(request, browser, tmp_path):
    """Opens an address in a new browser. A test fails if its page throws, or asks any other address for anything."""
    contexts, complaints = [], []

    def opened(address, script=None, **device):
        origin = "/".join(address.split("/")[:3]) + "/"
        context = browser.new_context(**{"viewport": {"width": 1360, "height": 850}, "locale": "en-GB", **device})
        contexts.append(context)
        context.set_default_timeout(PATIENCE)
        own = (origin, f"blob:{origin}", "data:")
        context.on("request", lambda sent: sent.url.startswith(own) or complaints.append(sent.url))
        context.on("weberror", lambda error: complaints.append(error.error.stack))
        context.on("console", lambda said: "Content Security Policy" in said.text and complaints.append(said.text))
        if script:
            context.add_init_script(script)
        page = context.new_page()
        page.goto(address)
        return Editor(page, tmp_path, request.config.getoption("screenshots"), request.node.name)

    yield opened
    for context in contexts:
        context.close()
    assert complaints == []


@pytest.fixture
def serve(binary, tmp_path):
    """Starts `edit` or `preview` on the folder `game`, with a spec in it or none."""
    commands = []

    def started(spec=None, name="edit", flags=()):
        folder = tmp_path / "game"
        if spec is not None:
            folder.mkdir(exist_ok=True)
            (folder / "game.toml").write_bytes(spec.encode())
        commands.append(Command(binary, name, folder, flags))
        return commands[-1]

    yield started
    for command in commands:
        command.stop()


@pytest.fixture(params=["command", "site"])
def open_editor(request, visit, serve, tmp_path):
    """Opens each version of the editor in turn: on a spec, or without one at the gallery."""

    def opened(spec=None, **device):
        if request.param == "command":
            editor = visit(serve(spec).address, **device)
        else:
            editor = visit(request.getfixturevalue("site_address"), **device)
            if spec is not None:
                editor.open_spec(spec)
        if spec is not None:
            editor.wait_for_board()
        return editor

    return opened
