"""The side-by-side report: as a parser reads it, and in real browsers."""

from dataclasses import replace
from pathlib import Path

import pytest
from conftest import json_rows, write_files
from lxml import html

import clte
from clte.classifier.verdict import Finding, Words, described
from clte.language.direction import is_right_to_left
from clte.views.html_text import message_html, prose_html
from clte.views.reports.page import html_report

ODD = """<i>x</i> "y" 'z' </script> &amp;"""
FILES = {
    "en/a.txt": f"The door is open. Wolves hunt deer at night.\n\nKeep 8 GB free for `disk`, {ODD}\n",
    "es/a.txt": f"La puerta está abierta.\n\n\nDeje 8 MB libres para `disk`, {ODD}\n",
    "en/b.txt": "Wait 3 hours.",
    "es/b.txt": "Espere 5 horas.",
    "en/c.txt": "Wait 3 hours.",
    "es/c.txt": "Espere 5 horas.",
}
PHONE = 360, 640


@pytest.fixture(autouse=True)
def _project(tmp_path, monkeypatch):
    write_files(tmp_path, FILES)
    monkeypatch.chdir(tmp_path)


def checked(name="", **options):
    return list(clte.diff(f"en/{name}", f"es/{name}", "en-es", "lexical", **options))


def counts(baseline):
    return [len(report.differences) for report in checked(baseline=baseline)]


def written(reports):
    Path("report.html").write_text("".join(html_report(reports)), "utf-8")
    return Path("report.html").absolute().as_uri()


def runs(markup):
    return [(one.get("lang"), one.get("dir"), one.text_content()) for one in html.fromstring(markup).xpath("//*[@dir]")]


def test_the_languages_from_right_to_left():
    assert all(map(is_right_to_left, "ar he fa ur yi dv ckb ps ug pnb azb".split()))
    assert not any(map(is_right_to_left, "en zh hi ms ku hy".split()))


def test_a_text_runs_as_its_language_does_and_its_code_does_not():
    assert runs(prose_html("%s הפעיל את `ls -l /`", [(13, 15)], "he")) == [
        ("he", "rtl", "%s הפעיל את ls -l /"),
        (None, "ltr", "%s"),
        (None, "ltr", "ls -l /"),
    ]
    assert runs(prose_html("A copy.", [], "ar")) == [("ar", "ltr", "A copy.")]
    assert runs(prose_html("שלום means peace.", [], "en")) == [("en", "ltr", "שלום means peace.")]


@pytest.mark.parametrize(
    ("kind", "t1", "t2"),
    [("name", "Docker", 'Podman בע"מ'), ("unit", "8 GB", "8 GB בשעה"), ("mistranslation", "x", "Git " + "שלום " * 30)],
)
def test_a_message_quotes_each_side_in_its_language(kind, t1, t2):
    finding = described(kind, 1, Words(0, 0, t1), Words(0, 0, t2))
    first, second = runs(markup := f"<p>{message_html(finding, ['en', 'he'])}</p>")
    assert first == ("en", "ltr", t1) and second[:2] == ("he", "rtl")
    assert finding.message.removesuffix('"').endswith(second[2]) and second[2][:4] == t2[:4]
    assert html.fromstring(markup).text_content() == finding.message


def test_a_line_of_code_runs_from_left_to_right_in_any_language(tmp_path):
    page = "{}\n\n```sh\nrm -r {}\n```\n"
    write_files(tmp_path, {"en.md": page.format("Run this.", "a/"), "he.md": page.format("הריצו זאת.", "b/  # מחק")})
    found = runs("".join(html_report(list(clte.diff("en.md", "he.md", "en-he", "lexical")))))
    assert {way for _, way, text in found if "rm -r b/" in text} == {"ltr"} and ("he", "rtl", "הריצו זאת.") in found


def test_a_glossarys_terms_run_as_their_language_does():
    finding = Finding("term", 1, '"PDF file" must be "PDF קובץ" or "מסמך"', Words(0, 0, "PDF files"), None)
    assert runs(message_html(finding, ["en", "he"])) == [("he", "rtl", "PDF קובץ"), ("he", "rtl", "מסמך")]


def test_it_gives_the_line_of_a_word_and_what_was_not_judged(tmp_path):
    write_files(tmp_path, {"en/w.md": "Wait 3 hours.", "es/w.md": "Espere\n5 horas."})
    write_files(tmp_path, {"en/logo.<b>": "", "en/new.txt": "It is new."})
    page = html.fromstring("".join(html_report(checked())))
    assert page.xpath("//section//li")[-1].text_content().endswith("5 horas (B, line 2)")
    assert "Not judged: 1 file not translated; 1 file with another ending (.<b>)." in page.find(".//p").text_content()
    assert "another ending" not in page.find(".//nav").text_content()


@pytest.mark.slow
def test_it_filters_by_kind_and_fits_a_phone(browser):
    browser.open(written(checked()), PHONE)

    def shown(choice):
        browser[f"#{choice}"].click()
        return [one.text for one in browser.every("#file-0 tbody") if one.is_displayed()]

    assert (len(shown("all")), len(shown("found"))) == (3, 2)
    (row,) = shown("unit")
    assert all(part in row for part in ("A, line 3", "B, line 4", "1.00", ODD))
    assert browser[".unit code"].text == "disk" and browser.fits()


@pytest.mark.slow
def test_it_shows_only_the_errors(browser):
    first, second, third = checked()
    doubts = [replace(one, findings=[replace(one.findings[0], severity="warning")]) for one in second.segments]
    browser.open(written([replace(second, segments=doubts), first, third]), PHONE)
    assert browser["nav li:last-child a"].text == "b.txt"
    for choice, files in (("error", ["a.txt", "c.txt"]), ("warning", ["b.txt"])):
        browser[f"#{choice}"].click()
        assert [one.text for one in browser.every("h2") if one.is_displayed()] == files


@pytest.mark.slow
def test_what_is_accepted_is_saved_with_the_runs_baseline(browser, tmp_path):
    clte.write_baseline(checked("b.txt"), baseline := tmp_path / "ci" / "known.jsonl")
    before = baseline.read_text("utf-8")
    browser.open(written(checked("a.txt", baseline=baseline)), PHONE)
    browser[".missing input"].send_keys(" ")
    assert browser["#count"].text == "2 accepted, not saved yet." and browser.is_in_sight("#save")
    browser["#save"].click()
    saved = browser.saved("known.jsonl", baseline).read_text("utf-8")
    assert counts(baseline) == [1, 0, 0] and {*before.splitlines()} < {*saved.splitlines()}
    assert {row.get("file") for row in json_rows(saved)} == {None, "../es/a.txt", "../es/b.txt"}
    clte.write_baseline(checked("b.txt"), baseline)
    assert baseline.read_text("utf-8") == saved

    browser.open(written(checked(baseline=baseline)), PHONE)
    browser["#accepted"].send_keys(" ")
    browser["#file-2 input"].send_keys(" ")
    assert not browser["#file-1 input"].is_selected()  # it has the same texts
    browser["#save"].click()
    assert counts(browser.saved("known.jsonl", baseline)) == [1, 1, 1]


@pytest.mark.slow
def test_a_first_baseline_may_be_put_in_any_folder(browser, tmp_path):
    browser.open(written(checked()), PHONE)
    browser["#file-0 .unit input"].send_keys(" ")
    browser["#save"].click()
    baseline = browser.saved("clte-baseline.jsonl", tmp_path / "en" / "known.jsonl")
    clte.write_baseline(checked("b.txt"), baseline)
    assert counts(baseline) == [1, 0, 0]
    clte.write_baseline(checked("a.txt"), baseline)
    assert sorted(row["file"] for row in json_rows(baseline.read_text("utf-8"))[1:]) == [
        *["../es/a.txt"] * 2,
        "../es/b.txt",
    ]
