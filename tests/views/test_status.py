"""`clte status`: what it counts, and its text, JSON and page."""

import json
import os

import pytest
from lxml import html
from repositories import DE, EN, ES, SETTINGS, new_site

import clte
from clte.cli import invoke
from clte.sync import checker

ARABIC = "# السجلات\n\nيحتفظ الخادم بالسجلات لمدة 7 أيام.\n\nيقرأ الأطفال كتابًا جديدًا في الحديقة.\n"
ODD = "<b>&amp;" + "x" * 80 + ".md"
PHONE, DESK = (360, 640), (1200, 800)


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.setenv("CLTE_CACHE", str(tmp_path / "cache"))
    monkeypatch.chdir((found := new_site(tmp_path / "site")).folder)
    return found


@pytest.fixture
def edited(site):
    """Spanish lacks two edits, Arabic one, and German none."""
    site.commit({"docs/ar/a.md": ARABIC, f"docs/en/{ODD}": "Wait 3 hours.\n", f"docs/es/{ODD}": "Espere 3 horas.\n"})
    edits = {"docs/en/a.md": EN.replace("7", "30"), f"docs/en/{ODD}": "Wait 4 hours.\n"}
    return site.commit(edits | {"docs/de/a.md": DE.replace("7", "30")})[:7]


def states(**options):
    return [(one.path, one.state, one.note) for one in clte.status(**options).pages]


def test_json_has_each_language_and_page_with_the_worst_first(edited):
    assert invoke(["status", "-o", "../status.json"]) == 0
    with open("../status.json", encoding="utf-8") as file:
        found = json.load(file)
    assert [(one["path"], one["state"], one["passages"], one["words"]) for one in found["pages"]] == [
        ("docs/ar/a.md", "stale", 1, 8),
        ("docs/es/a.md", "stale", 1, 8),
        (f"docs/es/{ODD}", "stale", 1, 3),
        (f"docs/ar/{ODD}", "missing", 0, 0),
        (f"docs/de/{ODD}", "missing", 0, 0),
        ("docs/de/a.md", "in_step", 0, 0),
    ]
    languages = [(one["language"], one["pages"]["stale"], one["words"]) for one in found["languages"]]
    assert languages == [("es", 2, 11), ("ar", 1, 8), ("de", 0, 0)]
    assert found["pages"][1]["stale"][0]["findings"][0]["commit"] == edited


def test_the_text_ends_in_the_totals(edited, capfd):
    assert invoke(["status"]) == 0
    lines = [" ".join(line.split()) for line in capfd.readouterr().out.splitlines()]
    assert lines[1] == "stale docs/es/a.md 1 passage, 8 words to translate" and "Spanish (es) 2 0 0 2 11" in lines
    assert (
        lines[-1] == "6 pages in 3 languages: 3 stale, 2 missing, 1 in step. Stale: 3 passages, 19 words to translate."
    )


def test_a_page_whose_source_was_not_edited_since_is_not_parsed(site, monkeypatch):
    site.commit({"docs/en/a.md": EN.replace("7", "30"), "docs/es/a.md": ES.replace("7", "30")})
    site.commit({"docs/en/b.md": EN, "docs/es/b.md": ES, "docs/de/a.md": DE})
    assert ("docs/es/a.md", "in_step", None) in states()
    monkeypatch.setattr(checker, "Document", None)
    assert [state for _, state, _ in states()] == ["missing", "in_step", "in_step", "in_step"]


def test_what_is_accepted_is_not_stale(site):
    site.edit("docs/en/a.md", "7", "30")
    clte.write_baseline(clte.check(), "known.jsonl")
    assert [states(**own)[0][1] for own in ({}, {"baseline": "known.jsonl"})] == ["stale", "in_step"]


def test_copies_orphans_and_broken_files(site):
    site.commit({"docs/de/a.md": EN, "docs/fr/a.md": "\n", "docs/es/old.md": ES})
    site.edit("docs/en/a.md", "# Logs\n", "# Logs\r\n")
    site.commit({"docs/en/s.json": '{"a": "Wait."}', "docs/es/s.json": '{"a": "Espere."'})
    site.edit("docs/en/s.json", "Wait", "Stop")
    found = states(exclude=["de/s.json", "fr/s.json"])
    assert found[0][:2] == ("docs/es/s.json", "unreadable") and found[1:] == [
        ("docs/es/old.md", "stale", "its source is gone"),
        ("docs/de/a.md", "missing", "it is a copy of its source"),
        ("docs/fr/a.md", "missing", "it is empty"),
        ("docs/es/a.md", "in_step", None),
    ]
    with pytest.raises(clte.InputError, match="1 of 7 documents could not be read"):
        invoke(["status", "-o", os.devnull])


def test_a_shallow_clone_is_not_called_in_step(site, monkeypatch):
    site.edit("docs/en/a.md", "7", "30")
    monkeypatch.chdir(site.clone(site.folder.with_name("clone"), "--depth=1").folder)
    assert states() == [("docs/es/a.md", "unknown", "the clone is shallow")]


def test_translators_files_go_by_their_fuzzy_and_empty_entries(site):
    head = 'msgid ""\nmsgstr "Language: es\\n"\n\nmsgid "Wait 3 hours."\nmsgstr "Espere 5 horas."\n\n'
    fuzzy = '#, fuzzy\n#| msgid "Wait 7 days."\nmsgid "Wait 30 days."\nmsgstr "Espere 7 días."\n'
    site.write({"a.po": head, "b.po": head + 'msgid "Open"\nmsgstr ""\n', "c.po": head + fuzzy})
    site.write({"clte.toml": SETTINGS + 'files = ["*.po"]'})
    assert states()[:3] == [("c.po", "stale", None), ("b.po", "missing", "1 empty entry"), ("a.po", "in_step", None)]


def written(site):
    invoke(["status", "-o", str(page := site.folder.with_name("status.html"))])
    return page


def test_the_page_has_users_text_as_text_and_each_edit(site, edited):
    page = html.fromstring(written(site).read_text("utf-8"))
    first, second, arabic = page.xpath("//details[@class='page']")
    assert f"docs/es/{ODD}" in second.find("summary").text_content() and not page.xpath("//script")
    assert [one.text.split()[0] for one in first.xpath(".//mark")] == [
        "7",
        "30",
        "7",
    ] and edited in first.text_content()
    assert arabic.xpath(".//*[@class='translation']/div/@dir") == ["rtl"]


@pytest.mark.slow
def test_a_stale_row_opens_to_the_edit_beside_the_translation(site, edited, browser):
    url, row = written(site).as_uri(), "#language-1 .page"
    for size in (DESK, PHONE):
        browser.open(url, size)
        assert not browser[f"{row} article"].is_displayed()
        browser[f"{row} summary"].send_keys("\n")
        source, translation = (browser[f"{row} .{side}"].rect for side in ("source", "translation"))
        assert (source["y"] == translation["y"]) == (size == DESK) and browser.fits()
        last = "const r = new Range(); r.selectNodeContents(arguments[0]); return r.getBoundingClientRect().right"
        right = browser.script(last, browser[f"{row} [dir=rtl]:is(div)"])
        assert right == pytest.approx(translation["x"] + translation["width"], abs=1)
