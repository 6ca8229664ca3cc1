"""Three games from the gallery to a PDF for a desk printer, without a look at the TOML."""

import re
import zipfile

from driver import photo, run, words_in
from playwright.sync_api import expect

WORDS = [("la pomme", "the apple"), ("le chien", "the dog"), ("l'école", "the school"), ("le cœur", "the heart")]


def assert_built_alike(editor, binary, kit):
    """The command builds the same kit from the game's zip."""
    with zipfile.ZipFile(editor.download_zip()) as game:
        game.extractall(editor.folder / "unzipped")
    run(binary, "build", editor.folder / "unzipped", "--format", "pdf", "--out", editor.folder / "out")
    [built] = (editor.folder / "out").rglob("kit.pdf")
    assert built.read_bytes() == kit.read_bytes()


def test_birthday_with_a_name_and_three_photos(open_editor, binary, tmp_path):
    editor = open_editor()
    expect(editor.page.locator(".starters img").first).to_have_js_property("complete", True)
    editor.look("gallery")
    editor.page.get_by_role("button", name="Birthday board").click()
    editor.wait_for_board()
    editor.look("new")
    editor.field("Title").fill("Zoë turns 70")
    skies = {"beach.jpg": "skyblue", "Été 1963 (2).JPG": "pink", "garden.png": "khaki"}
    photos = [photo(tmp_path / name, sky) for name, sky in skies.items()]
    editor.choose_files(editor.button("Add photos"), photos)
    expect(editor.page.locator(".crop img")).to_be_visible()
    with editor.redrawing():
        editor.page.locator(".crop .photo").click(position={"x": 75, "y": 85})
    expect(editor.page.locator(".chip.fine")).to_be_visible()
    editor.look("photos")

    kit = editor.download_kit()
    editor.look("download")
    assert re.fullmatch(r"zo[eë]-turns-70.*\.pdf", kit.name, re.I)
    assert "Zoë turns 70" in words_in(kit) and "(A4)" in run("pdfinfo", kit)
    assert len({line.split()[10] for line in run("pdfimages", "-list", kit).splitlines()[2:]}) >= 3
    assert_built_alike(editor, binary, kit)


def test_quiz_from_a_pasted_word_list(open_editor, binary):
    editor = open_editor(locale="en-US")
    editor.page.get_by_role("button", name="Quiz with cards").click()
    editor.field("Title").fill("French Words")
    editor.button("Paste a list").click()
    editor.page.locator("#pasted").fill("".join(f"{word}\t{meaning}\n" for word, meaning in WORDS))
    expect(editor.page.locator(".rows td").first).to_have_text("la pomme")
    editor.look("paste")
    editor.button("Add rows (4)").click()
    expect(editor.page.locator(".cards > li")).to_have_count(4)
    editor.page.locator(".card-line").nth(1).click()
    editor.tab("cards")
    expect(editor.page.get_by_alt_text("Cards, page 1")).to_be_visible()
    editor.look("cards")

    kit = editor.download_kit()
    assert "(letter)" in run("pdfinfo", kit)
    printed = words_in(kit).replace("’", "'")
    assert all(word in printed and meaning in printed for word, meaning in WORDS)
    assert_built_alike(editor, binary, kit)


def test_maze_in_a_shape(open_editor, binary):
    editor = open_editor()
    editor.page.get_by_role("button", name="Maze in a shape").click()
    editor.field("Title").fill("A Maze for Mia")
    expect(editor.printed("Mia")).to_be_attached()
    editor.panel("maze")
    editor.page.get_by_role("radio", name="Letters").check()
    with editor.redrawing():
        editor.field("A name or a short word").fill("MIA")
    editor.look("letters")
    editor.page.get_by_role("radio", name="Picture").click()
    expect(editor.page.locator(".found img").first).to_be_visible()
    editor.look("pictures")
    editor.page.get_by_role("searchbox").fill("sauropod")
    editor.button("sauropod").click()
    expect(editor.page.get_by_text("The picture whose outline is filled")).to_be_visible()
    with editor.redrawing():
        editor.button("Another maze").click()
    expect(editor.page.locator(".chip.fine")).to_be_visible()
    editor.look("dinosaur")

    kit = editor.download_kit()
    assert "A Maze for Mia" in words_in(kit) and re.search(r"Pages: +1\n", run("pdfinfo", kit))
    assert_built_alike(editor, binary, kit)
