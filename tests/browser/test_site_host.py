"""What the static site's host does beneath the page."""

import pytest
from driver import SPEC
from playwright.sync_api import expect

WITH_EMOJI = SPEC + '\n[[square]]\nat = 3\npicture = "🦒"\n'
WITH_TEMPLATES = 'templates = "templates"\n' + SPEC

# `outcome` gives the kind of a failure in place of the result.
OPEN_ENGINE = """async () => {
  const { ask, host } = await import(new URL("core/engine.js", document.querySelector("script").src));
  Object.assign(window, { ask, host, outcome: (job) => job.catch((error) => error.kind) });
}"""
DRAW = "(text) => outcome(ask('draw', { text }).then(({ attached }) => new TextDecoder().decode(attached)))"
ADD = "([name, text, exactly]) => outcome(host.addFile(name, new TextEncoder().encode(text), exactly))"


@pytest.fixture
def open_host(visit, site_address):
    def opened(script=None):
        page = visit(site_address, script).page
        expect(page.locator(".gallery li").first).to_be_visible()
        page.evaluate(OPEN_ENGINE)
        return page

    return opened


def test_a_failed_fetch_gives_no_other_board_and_stops_no_other_work(open_host):
    expected = open_host().evaluate(DRAW, WITH_EMOJI)
    page = open_host()
    plain = page.evaluate(DRAW, SPEC)
    assert "<svg" in plain and plain != expected
    page.context.set_offline(True)
    assert page.evaluate(DRAW, WITH_EMOJI) == "offline"
    assert page.evaluate(DRAW, SPEC) == plain
    assert page.evaluate("(text) => ask('odds', { text, players: 2 })", SPEC)["figures"]["players"] == 2
    page.context.set_offline(False)
    assert page.evaluate(DRAW, WITH_EMOJI) == expected


def test_a_new_job_replaces_one_that_would_never_end(open_host):
    page = open_host()
    loops = "{% for a in range(end=90000) %}{% for b in range(end=90000) %}{% endfor %}{% endfor %}"
    page.evaluate(ADD, ["templates/rules.md", loops, True])
    start = "(text) => void (window.endless = outcome(ask('pdf', { text, sheet: 'rules' })))"
    page.evaluate(start, WITH_TEMPLATES)
    assert "<svg" in page.evaluate(DRAW, SPEC)
    name = page.evaluate("(text) => ask('pdf', { text, sheet: 'board' }).then(({ name }) => name)", SPEC)
    assert name.endswith(".pdf")
    assert page.evaluate("endless") == "replaced"


def test_a_template_that_calls_itself_gets_a_finding(open_host):
    page = open_host()
    endless = "{% component deep() %}{{ <deep /> }}{% endcomponent %}{{ <deep /> }}"
    page.evaluate(ADD, ["templates/rules.md", endless, True])
    findings = page.evaluate("(text) => ask('sheets', { text })", WITH_TEMPLATES)["findings"]
    assert any("recursion" in finding["message"] for finding in findings), findings


def test_no_file_is_replaced_and_each_has_a_plain_name(open_host):
    page = open_host()
    for name, contents, exactly, expected in [
        ("art/cat.svg", "one", False, "art/cat.svg"),
        ("art/cat.svg", "one", True, "art/cat.svg"),
        ("art/cat.svg", "two", True, "not-saved"),
        ("art/Cat.svg", "two", False, "art/Cat-2.svg"),
        ("game.toml", "", False, "game-2.toml"),
        ("../cat.svg", "", False, "not-saved"),
        ("art/nul.svg", "", False, "not-saved"),
        ("cat.exe", "", False, "not-saved"),
        ("long.md", "a" * ((1 << 20) + 1), False, "too-large"),
    ]:
        assert page.evaluate(ADD, [name, contents, exactly]) == expected, name


def test_without_storage_a_game_is_held_in_memory(open_host):
    page = open_host("Object.defineProperty(window, 'indexedDB', { value: undefined })")
    picture = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="4" fill="#123456"/></svg>'
    assert page.evaluate(ADD, ["dot.svg", picture, True]) == "dot.svg"
    for text in ["first", "second"]:
        assert page.evaluate("(text) => outcome(host.save(text, null))", text) == "not-saved"
    assert "#123456" in page.evaluate(DRAW, WITH_EMOJI.replace("🦒", "dot.svg"))
