"""Nothing is lost: not to another editor, a failed save, a restart or a reload."""

import re
import zipfile

from driver import SPEC, photo
from playwright.sync_api import expect


def offline_edit(editor, command, title):
    """Types a title that cannot be saved, because a folder has taken the spec's place."""
    aside = command.spec.rename(command.spec.with_suffix(".aside"))
    command.spec.mkdir()
    editor.field("Title").fill(title)
    expect(editor.page.locator(".saved-mark.not-saved")).to_be_visible()

    def put_back(old, new):
        aside.write_text(aside.read_text().replace(old, new))
        command.spec.rmdir()
        aside.rename(command.spec)

    return put_back


def test_the_command_saves_to_the_games_own_files(visit, serve, tmp_path):
    command = serve(SPEC.replace("\n", "\r\n"))
    editor = visit(command.address)
    editor.field("Title").fill("Mine")
    expect(editor.printed("Mine")).to_be_attached()
    editor.wait_until_saved()
    assert command.text() == SPEC.replace("Down the Garden", "Mine").replace("\n", "\r\n")

    (command.spec.parent / "photos").mkdir()
    theirs = photo(command.spec.parent / "photos" / "me.jpg", "pink").read_bytes()
    editor.drop(photo(tmp_path / "me.jpg", "skyblue"), 20)
    editor.wait_for_text("photos/me")
    assert (command.spec.parent / "photos" / "me.jpg").read_bytes() == theirs
    assert len(list((command.spec.parent / "photos").iterdir())) == 2


def test_another_editors_change_shows_and_outlives_an_undo(visit, serve):
    command = serve(SPEC)
    editor = visit(command.address)
    editor.field("Title").fill("Mine")
    expect(editor.printed("Mine")).to_be_attached()
    editor.wait_until_saved()
    command.replace("Rain", "Snow")
    expect(editor.printed("Snow")).to_be_attached()
    editor.button("Undo").click()
    expect(editor.field("Title")).to_have_value("Down the Garden")
    editor.wait_until_saved()
    assert command.text() == SPEC.replace("Rain", "Snow")


def test_a_failed_save_is_told_and_later_merged(visit, serve):
    command = serve(SPEC)
    editor = visit(command.address)
    editor.wait_for_board()
    put_back = offline_edit(editor, command, "Mine")
    editor.look("failed")
    put_back("Rain", "Snow")
    editor.wait_until_saved()
    assert command.text() == SPEC.replace("Down the Garden", "Mine").replace("Rain", "Snow")


def test_colliding_changes_are_asked_about(visit, serve):
    command = serve(SPEC)
    editor = visit(command.address)
    editor.wait_for_board()
    offline_edit(editor, command, "Mine")("Down the Garden", "Theirs")
    expect(editor.page.locator(".sides pre")).to_have_text(['title = "Mine"', 'title = "Theirs"'])
    editor.look("conflict")
    assert "Theirs" in command.text()
    editor.button("Keep mine").click()
    editor.wait_until_saved()
    assert "Mine" in command.text()
    editor.button("Undo").click()
    expect(editor.field("Title")).to_have_value("Theirs")


def test_work_outlives_a_restart(visit, serve):
    command = serve(SPEC)
    editor = visit(command.address)
    editor.wait_for_board()
    command.stop()
    editor.source().fill(SPEC.replace("Mud", "Moss"))
    expect(editor.page.get_by_role("alert")).to_contain_text("not saved yet")
    editor.look("stopped")
    command.replace("Down the Garden", "Meanwhile")
    command.start(command.port)
    expect(editor.page.get_by_role("alert")).to_contain_text("Open the address")

    new_tab = editor.another_tab(command.address)
    for tab in [new_tab, editor]:
        expect(tab.printed("Moss")).to_be_attached()
        expect(tab.printed("Meanwhile")).to_be_attached()
        tab.wait_until_saved()
    assert command.text() == SPEC.replace("Mud", "Moss").replace("Down the Garden", "Meanwhile")


def test_a_page_without_the_token_gets_nothing(visit, serve):
    editor = visit(serve(SPEC).address.split("#")[0])
    expect(editor.page.get_by_role("alert")).to_contain_text("Open the address")
    editor.look("no-token")


def test_the_site_keeps_games_across_a_reload_and_opens_its_zip(visit, site_address, tmp_path):
    editor = visit(site_address)
    editor.open_spec(SPEC)
    editor.wait_for_board()
    editor.drop(photo(tmp_path / "me.jpg", "skyblue"), 20)
    editor.wait_for_text("photos/me.jpg")
    editor.source().fill(editor.source().input_value().replace("Mud", "Moss"))
    editor.page.reload()
    expect(editor.printed("Moss")).to_be_attached()
    expect(editor.page.locator(".chip.fine")).to_be_visible()
    kit, game = editor.download_kit().read_bytes(), editor.download_zip()
    editor.page.keyboard.press("Escape")

    editor.button("All games").click()
    expect(editor.page.locator(".own strong")).to_have_text("Down the Garden")
    editor.look("own-games")
    editor.button("Delete game: Down the Garden").click()
    editor.button("Delete game").click()
    expect(editor.page.locator(".own")).to_have_count(0)

    elsewhere = visit(site_address)
    (tmp_path / "broken.zip").write_bytes(game.read_bytes()[:200])
    elsewhere.choose_files(elsewhere.button("Open a saved game"), tmp_path / "broken.zip")
    expect(elsewhere.page.locator(".toast.trouble")).to_be_visible()
    with zipfile.ZipFile(game, "a") as grown:
        grown.writestr(grown.namelist()[0].split("/")[0] + "/notes.docx", "no file of a game")
    elsewhere.choose_files(elsewhere.button("Open a saved game"), game)
    expect(elsewhere.page.locator(".toast.trouble")).to_contain_text("notes.docx")
    elsewhere.wait_for_board()
    assert elsewhere.download_kit().read_bytes() == kit


def test_two_tabs_of_the_site_follow_each_other(visit, site_address):
    editor = visit(site_address)
    editor.open_spec(SPEC)
    editor.wait_for_board()
    other = editor.another_tab()
    other.page.locator(".own .game").click()
    other.field("Title").fill("From the other tab")
    expect(editor.field("Title")).to_have_value("From the other tab")


def test_a_full_store_is_told_and_the_game_can_still_be_taken_away(visit, site_address):
    full = """const put = IDBObjectStore.prototype.put;
        IDBObjectStore.prototype.put = function (...given) {
            if (window.isFull) throw new DOMException('the disk is full', 'QuotaExceededError');
            return put.apply(this, given);
        };"""
    editor = visit(site_address, script=full)
    editor.open_spec(SPEC)
    editor.wait_for_board()
    editor.page.evaluate("window.isFull = true")
    editor.field("Title").fill("Mine")
    expect(editor.page.get_by_role("alert")).to_contain_text("not saved yet")
    editor.look("full")
    assert editor.download_zip().name.lower() == "mine.zip"
    editor.page.evaluate("window.isFull = false")
    editor.wait_until_saved()


def test_the_site_stops_a_job_that_runs_too_long(visit, site_address, tmp_path):
    endless = "{% for a in range(end=90000) %}{% for b in range(end=90000) %}{% endfor %}{% endfor %}"
    with zipfile.ZipFile(tmp_path / "slow.zip", "w") as game:
        game.writestr("game.toml", 'templates = "words"\n' + SPEC)
        game.writestr("words/rules.md", endless)
    editor = visit(site_address)
    editor.choose_files(editor.button("Open a saved game"), tmp_path / "slow.zip")
    expect(editor.page.get_by_role("alert")).to_contain_text(re.compile("took too long"))
    editor.look("too-slow")
    editor.source().fill(SPEC)
    expect(editor.page.locator(".chip.fine")).to_be_visible()
