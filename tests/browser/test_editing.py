"""Changing a game, in both versions of the editor."""

import re

from driver import SPEC, photo
from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)>"


def test_a_square_is_changed_and_all_else_stays(open_editor):
    editor = open_editor(SPEC + '\n[[ornament]] # no form shows this\npicture = "star"\nplace = "top-left"\n')
    before = editor.source().input_value()
    editor.square(9).click()
    expect(editor.field("Text")).to_have_value("Mud")
    editor.field("Text").press_sequentially(" pie")
    expect(editor.printed("pie")).to_be_attached()
    typed = editor.field("Text").input_value()
    assert editor.wait_for_text(typed) == before.replace("Mud", typed)

    editor.square(4).click()
    editor.button("Choose").click()
    editor.button("goose").click()
    editor.button("Pale blue").click()
    editor.field("What happens").select_option(label="Move forward")
    editor.field("Squares").fill("4")
    expect(editor.square(4)).to_have_accessible_name(re.compile("four squares"))
    editor.look("square")
    after = editor.wait_for_text("move = 4")
    assert 'picture = "goose"' in after and 'color = "winter"' in after
    assert all(line in after for line in before.splitlines() if "#" in line)

    for _ in range(12):
        editor.page.keyboard.press("Control+z")
    expect(editor.source()).to_have_value(before)
    editor.button("Redo").click()
    editor.wait_for_text("pie")


def test_dragging_and_dropping(open_editor, tmp_path):
    editor = open_editor(SPEC)
    editor.drag(editor.square(6), editor.square(4))
    expect(editor.square(4)).to_have_accessible_name(re.compile("Bridge"))
    editor.drag(editor.page.locator(".handle"), editor.square(17))
    assert '# The only shortcut\n[[square]]\nname = "Bridge"\nat = 4\ngo = 17\n' in editor.wait_for_text("go = 17")

    editor.drop(photo(tmp_path / "me.jpg", "skyblue"), 20)
    expect(editor.page.locator(".picture image").first).to_be_attached()
    editor.page.locator(".crop .focus").press("ArrowLeft")
    editor.look("crop")
    assert 'from = "photos/me.jpg"' in editor.wait_for_text("focus = [0.45, 0.5]")

    (tmp_path / "notes.txt").write_text("no picture")
    editor.drop(tmp_path / "notes.txt", 21)
    expect(editor.page.locator(".toast")).to_contain_text("not a picture")


def test_text_and_forms_stay_in_step_and_findings_show_where_they_arise(open_editor):
    editor = open_editor(SPEC)
    editor.source().fill(SPEC.replace("Down the Garden", "Up the Hill").replace("go = 12", "go = 70"))
    expect(editor.field("Title")).to_have_value("Up the Hill")
    expect(editor.page.locator("[data-mark='6'].error")).to_be_attached()
    editor.button("To fix: 1").click()
    editor.button("Show me").click()
    expect(editor.page.locator(".panel .has-finding")).to_contain_text("That square is not on the board")
    editor.look("error")
    editor.button("Print and save").click()
    expect(editor.page.locator("dialog")).to_contain_text("Fix the game’s errors first.")
    editor.page.keyboard.press("Escape")
    editor.field("To").select_option(label="Square 13")
    expect(editor.page.locator(".chip.fine")).to_be_visible()

    editor.field("Text").fill("Go back 3 squares.")
    expect(editor.page.locator(".field:has(textarea) .finding.warning")).to_be_visible()
    editor.look("warning")
    editor.button("It is on purpose").click()
    expect(editor.page.locator(".chip.fine")).to_be_visible()

    editor.source().fill(SPEC.replace("[play]", "[play"))
    expect(editor.page.locator(".panel")).to_contain_text("typing error")
    expect(editor.page.locator(".board.old")).to_be_visible()
    editor.look("not-toml")
    editor.button("Undo").click()
    expect(editor.page.locator(".chip.fine")).to_be_visible()


def test_users_text_stays_text(open_editor):
    spec = SPEC.replace("Down the Garden", MARKUP).replace("Bridge", "<b>x</b>").replace("Mud", "</svg><i>")
    editor = open_editor(spec + f'\n[[rule]]\ntitle = "{MARKUP}"\ntext = "Be kind."\n[[piece]]\nname = "<u>Al</u>"\n')
    expect(editor.page.locator(".bar h1")).to_have_text(MARKUP)
    editor.square(6).hover()
    expect(editor.page.get_by_role("tooltip")).to_contain_text("<b>x</b>")
    editor.tab("play")
    expect(editor.page.locator(".seats")).to_contain_text("<u>Al</u>")
    editor.source().fill(spec + f'"{MARKUP}" = 1\n')
    editor.button("To fix: 1").click()
    expect(editor.page.locator("#findings")).to_contain_text(MARKUP)
    assert editor.page.locator("b, u, img[src=x], [onerror], .picture i").count() == 0


def test_panels(open_editor):
    editor = open_editor(SPEC)
    editor.panel("track")
    editor.button("Another path").click()
    expect(editor.page.get_by_role("radio", name="Winding")).to_be_checked()
    first = editor.square(10).get_attribute("points")
    editor.button("Another path").click()
    expect(editor.square(10)).not_to_have_attribute("points", first)
    editor.field("Squares").fill("30")
    editor.field("Squares").press("Enter")
    expect(editor.square(30)).to_have_accessible_name(re.compile("Goal"))
    editor.button("Add a fork").click()
    expect(editor.square("8a")).to_be_attached()
    editor.look("track")

    editor.panel("look")
    with editor.redrawing():
        editor.page.get_by_role("radio", name="Treasure map").check()
    editor.look("theme")
    editor.panel("cards")
    editor.button("Add a deck").click()
    expect(editor.page.locator("#sheet-cards")).to_be_visible()
    editor.panel("rules")
    editor.field("Landing on another piece").select_option(label="Change places")
    editor.button("Add a rule of your own").click()
    editor.tab("rules")
    expect(editor.page.get_by_alt_text("Rules, page 1")).to_be_visible()
    editor.look("rules")
    editor.panel("paper")
    editor.page.get_by_role("radio", name="Black").check()
    editor.tab("odds")
    expect(editor.page.locator(".odds")).to_contain_text("Player 1 wins")
    editor.look("odds")
    text = editor.wait_for_text('ink = "black"')
    assert all(part in text for part in ['theme = "treasure"   # saves ink', 'occupied = "swap"', 'card = "Surprise"'])
    expect(editor.page.locator(".chip.error")).to_have_count(0)


def test_rows_that_are_pasted_on_the_page_fill_squares(open_editor):
    editor = open_editor(SPEC, permissions=["clipboard-read", "clipboard-write"])
    editor.page.evaluate("navigator.clipboard.writeText('7 × 8\\t56\\n6 × 9\\t54\\n')")
    editor.page.keyboard.press("Control+v")
    editor.field("Replace what is there now").uncheck()
    editor.button("Add rows (2)").click()
    expect(editor.square(2)).to_have_accessible_name(re.compile("6 × 9"))
    expect(editor.square(9)).to_have_accessible_name(re.compile("Mud"))
    expect(editor.page.locator("#sheet-answers")).to_be_visible()


def test_playing_time(open_editor):
    editor = open_editor(SPEC)
    editor.page.get_by_role("button", name=re.compile(r"About \d+ min for 2")).click()
    editor.field("Minutes").fill("15")
    editor.field("Players").fill("4")
    editor.button("Find the changes").click()
    expect(editor.page.locator("dialog li").first).to_be_visible()
    editor.look("time")
    editor.button("Make these changes").click()
    expect(editor.page.get_by_role("button", name=re.compile("About 1[456] min for 4"))).to_be_visible()
    assert int(editor.page.get_by_role("button", name="Rain").get_attribute("data-square")) > 15


def test_a_race_is_played_to_its_end(open_editor):
    fork = '[[branch]]\nname = "The wood"\nfrom = 2\nto = 8\nsquares = 3\n'
    question = '[[square]]\nat = 20\nstop = true\ntext = "7 × 8"\nanswer = 56\n[quiz]\nright = { move = 1 }\n'
    editor = open_editor(SPEC.replace("serpentine", "winding") + fork + question, reduced_motion="reduce")
    editor.tab("play")
    prompt, seen = editor.page.locator(".prompt"), set()
    ready = prompt.locator("button[aria-disabled=false]")
    for _ in range(400):
        label = ready.last.inner_text()
        if label not in seen:
            editor.look(label.replace(" ", "-"))
        seen.add(label)
        if label == "New game":
            break
        if label == "Wrong":
            expect(prompt).to_contain_text("56")
        ready.first.click()
    assert seen == {"Throw", "The wood", "Show the answer", "Wrong", "New game"}
    expect(editor.page.locator(".pawn[data-on='24']")).to_have_count(1)
