"""The keyboard, a finger on a small screen, and the six languages."""

import re

import pytest
from driver import SPEC
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True, "device_scale_factor": 2}

# Gives the controls that have no name, and those that reach out of the window although nothing scrolls sideways.
FAULTY_CONTROLS = """() => [...document.querySelectorAll('button, input, select, textarea')].filter((control) => {
    const box = control.getBoundingClientRect();
    const name = control.ariaLabel || control.labels?.[0]?.textContent || control.textContent || control.title;
    const sticksOut = box.right > innerWidth + 1 && !control.closest('.sheet-tabs, .groups, .rows');
    const isCut = control.localName === 'button' && control.scrollWidth > control.clientWidth + 1;
    return box.width > 0 && (!name || sticksOut || isCut);
}).map((control) => control.outerHTML)"""


def test_keyboard_alone(visit, serve):
    editor = visit(serve(SPEC).address)
    editor.wait_for_board()
    keyboard = editor.page.keyboard
    for _ in range(20):
        keyboard.press("Tab")
        if editor.page.evaluate("document.activeElement.dataset.square"):
            break
    for key in ["ArrowRight"] * 3 + ["Enter"]:
        keyboard.press(key)
    expect(editor.field("Text")).to_be_focused()
    keyboard.type("Hop")
    expect(editor.square(3)).to_have_accessible_name(re.compile("Hop"))
    editor.page.locator(".panel summary").press("Enter")
    editor.field("Move all this to").press("ArrowDown")
    expect(editor.square(4)).to_have_accessible_name(re.compile("Hop"))
    editor.button("Close").press("Enter")
    expect(editor.square(4)).to_be_focused()
    editor.look("focus")
    editor.page.locator("#sheet-board").press("ArrowRight")
    expect(editor.button("Throw")).to_be_visible()


def test_a_finger_on_a_phone(open_editor):
    editor = open_editor(SPEC, **PHONE)
    editor.look("board")
    editor.square(6).tap()
    expect(editor.page.locator(".panel h2")).to_have_text("Square 6")
    editor.look("square")
    session = editor.page.context.new_cdp_session(editor.page)
    (x, y), (to_x, to_y) = editor.middle(editor.square(6)), editor.middle(editor.square(3))
    for kind, point in [("Start", (x, y)), ("Move", ((x + to_x) / 2, (y + to_y) / 2)), ("Move", (to_x, to_y))]:
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": [dict(zip("xy", point))]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(editor.square(3)).to_have_accessible_name(re.compile("Bridge"))
    editor.tab("play")
    editor.button("Throw").tap()
    expect(editor.page.locator(".log li").last).to_contain_text("throws")
    editor.look("play")


@pytest.mark.parametrize("language", ["en", "es", "fr", "de", "it", "nl"])
def test_every_screen_fits_360_pixels(visit, site_address, language):
    editor = visit(site_address, locale=language, **PHONE)
    page = editor.page

    def check(state):
        editor.look(f"{language}-{state}")
        assert page.evaluate(FAULTY_CONTROLS) == [], state

    expect(page.locator(".starters li").first).to_be_visible()
    assert page.locator("html").get_attribute("lang") == language
    check("gallery")
    page.locator(".starters button").nth(1).tap()
    expect(page.locator(".chip.fine")).to_be_visible()
    for name in ["title", "track", "look", "rules", "cards", "paper"]:
        editor.panel(name)
        check(name)
    editor.square(3).tap()
    check("square")
    page.locator(".bar .primary").tap()
    check("download")
    page.keyboard.press("Escape")
    assert f'language = "{language}"' in editor.source().input_value() or language == "en"
    check("source")


def test_translations_fill_in_the_same_names(visit, site_address):
    page = visit(site_address).page
    words = page.evaluate("""() => Promise.all(['en', 'es', 'fr', 'de', 'it', 'nl'].map(
        async (tag) => (await import(new URL(`words/${tag}.js`, document.scripts[0].src))).default))""")
    names = [{key: sorted(re.findall(r"{\w+}", text)) for key, text in each.items()} for each in words]
    assert all(each == names[0] for each in names)
