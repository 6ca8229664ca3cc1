"""`preview` shows the same page, and changes nothing."""

from driver import SPEC, run
from playwright.sync_api import expect


def tip_of(editor, square):
    editor.square(square).hover()
    return editor.page.get_by_role("tooltip")


def test_tooltips_follow_the_game(visit, serve, binary, tmp_path):
    run(binary, "new", tmp_path / "game", "--from", "gato")
    command = serve(name="preview")
    editor = visit(command.address)
    expect(editor.page.get_by_role("button", name="min for 2")).to_be_in_viewport()
    expect(editor.page.locator(".panel, #source")).to_have_count(0)
    for square in [63, 26, 53]:
        expect(tip_of(editor, square).locator("p")).not_to_be_empty()
    line = command.text().splitlines().index("at = 42") + 1
    for part in ["Labyrinth", "Go back to square 30.", "Landings", f"line {line}"]:
        expect(tip_of(editor, 42)).to_contain_text(part)
    editor.look("tooltip")
    command.replace("go = 30", "go = 29")
    expect(editor.page.get_by_role("tooltip")).to_contain_text("Go back to square 29.")
    assert editor.download("Board").read_bytes().startswith(b"%PDF")


def test_a_ladder_tells_only_of_itself(visit, serve):
    editor = visit(serve(SPEC.replace("at = 6\ngo = 12", "at = [3, 6]\ngo = [19, 12]"), "preview").address)
    expect(tip_of(editor, 6).locator("p")).to_contain_text("12")
    expect(tip_of(editor, 6).locator("p")).not_to_contain_text("19")


def test_zoom_keeps_its_place(visit, serve):
    command = serve(SPEC, "preview")
    editor = visit(command.address)
    editor.wait_for_board()
    small, before = editor.square(9).bounding_box()["width"], editor.middle(editor.square(9))
    editor.page.mouse.move(*before)
    editor.page.keyboard.down("Control")
    for zoom in ["150%", "225%", "338%"]:
        editor.page.mouse.wheel(0, -100)
        expect(editor.page.locator(".zoom")).to_contain_text(zoom)
    editor.page.keyboard.up("Control")
    with editor.redrawing():
        command.replace("Rain", "Snow")
    assert editor.square(9).bounding_box()["width"] > 3 * small
    assert all(abs(now - then) < 25 for now, then in zip(editor.middle(editor.square(9)), before))
    editor.look("zoomed")


def test_the_theme_menu_hides_nothing(visit, serve):
    command = serve(SPEC, "preview")
    editor = visit(command.address)
    editor.wait_for_board()
    menu = editor.field("Theme")
    with editor.redrawing():
        menu.select_option("woodcut")
    assert command.text() == SPEC
    command.replace('"plain"', '"spase"')
    expect(editor.page.locator("#findings")).to_contain_text("space")
    expect(menu).to_have_value("")


def test_an_error_stands_above_all_warnings(visit, serve):
    warned = "".join(f'[[square]]\nat = {at}\ntext = "Miss a turn."\n' for at in [1, 2, 3, 4, 5, 7, 8, 10, 11])
    editor = visit(serve(SPEC + warned + "[center]\npicture = 'gone.jpg'\n", "preview").address)
    expect(editor.page.locator("#findings .error")).to_be_in_viewport(ratio=1)
    expect(editor.page.locator("#findings .warning")).to_have_count(9)
    editor.look("findings")
