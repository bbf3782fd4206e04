"""Each format, read back by a parser of its own."""

import io
import json
import re
from dataclasses import replace

import pytest
from conftest import write_files
from lxml import etree, html
from markdown_it import MarkdownIt

import clte
from clte.views.reports.writing import write_reports

ODD = "<i>x</i> | [a](b) *c* @d %0A"
FILES = {
    "en/a, b.txt": f"The door is open. Wolves hunt deer at night.\n\nKeep 8 GB free for `disk`, {ODD}\n",
    "es/a, b.txt": f"La puerta está abierta.\n\n\nDeje 8 MB libres para `disk`, {ODD}\n",
    "en/new.txt": "It is new.",
    "en/bad.txt": "It is bad.",
    "es/bad.txt": "Está mal.".encode("latin-1"),
}


@pytest.fixture
def written(tmp_path, monkeypatch):
    write_files(tmp_path, FILES)
    monkeypatch.chdir(tmp_path)

    def written(kind, reports=None):
        write_reports(reports or clte.diff("en", "es", "en-es", "lexical"), kind, None, file := io.BytesIO(), None)
        return file.getvalue().decode()

    return written


def test_text_is_worst_first_and_ends_with_the_counts(written):
    first, *others = clte.diff("en", "es", "en-es", "lexical")
    first = replace(first, segments=[replace(one, score=0.95) if not one.t2 else one for one in first.segments])
    assert [line for line in written("text", [first, *others]).splitlines() if line[:1].strip()] == [
        "es/a, b.txt:4: error: unit: 8 GB against 8 MB [1.00]",
        'en/a, b.txt:1: error: missing: "Wolves hunt deer at night." has no counterpart (es/a, b.txt) [0.95]',
        "en/new.txt: not translated into Spanish yet",
        "To accept one that is no fault, run this again with --accept ID --baseline clte-baseline.jsonl",
        "2 differences in 3 segments of 3 files: 2 errors, 0 warnings.",
        "Spanish: 1 missing, 1 unit",
        "Not judged: 1 file not translated; 1 file unreadable.",
    ]


def test_github(written):
    lines = written("github").splitlines()
    assert lines[0].startswith("::error file=es/bad.txt,title=clte::")
    head, _, message = lines[2].removeprefix("::").partition("::")
    assert head == "error file=es/a%2C b.txt,line=4,endLine=4,title=clte (unit)"
    assert message.startswith("unit: 8 GB against 8 MB%0Aen/a, b.txt:3: Keep") and message.endswith("@d %250A")
    assert [line.split()[0] for line in lines] == ["::error"] * 3 + ["::notice", "2"]


def crowded(text):
    """Reports with 2,000 differences, of which the later are worse, and 1,000 pages that are not translated."""
    first, _, new = clte.diff("en", "es", "en-es", "lexical")
    one = next(one for one in first.differences if one.t2)
    many = [replace(one, score=n / 2000, t2=replace(one.t2, text=f"n{n} {text}")) for n in range(2000)]
    return [replace(first, segments=many), *(replace(new, files=(f"::en/{n}.txt", None)) for n in range(1000))]


def test_github_shows_the_worst_ten_and_counts_the_rest(written):
    lines = written("github", crowded("a\r::error::x ##[error]y")).splitlines()
    commands = [line for line in lines if line.lstrip().startswith("::")]
    assert [line.split()[0] for line in commands] == ["::error"] * 10 + ["::notice"] * 10
    assert all(f" n{1999 - at} " in line for at, line in enumerate(commands[:10]))
    assert "Errors: 1,990 more. Pages that are not translated: 991 more." in commands[-1]
    assert len(lines) == 3002 and not [line for line in lines if "##[" in line and not line.startswith("::")]


@pytest.mark.parametrize("text", ["short", "@a|" * 5000, "𠮷" * 400, "\udc80" * 400], ids=range(4))
def test_markdown_fits_a_comment_and_counts_the_rest(written, text):
    report = written("markdown", crowded(text))
    page = html.fromstring(MarkdownIt("commonmark").enable("table").render(report))
    shown = [cell.text_content().split()[0] for cell in page.xpath("//tbody/tr/td[5]")]
    assert 55_000 < len(report.encode("utf-16-le")) // 2 <= 65_536 and shown == [
        f"n{1999 - n}" for n in range(len(shown))
    ]
    assert page.xpath("string(//p[last()])").startswith(f"{2000 - len(shown):,} more differences")
    assert f"{1001 - len(page.xpath('//li')):,} more untranslated pages" in report


def mixed(warnings=1, errors=1, **options):
    """A report whose warnings stand first and score higher. Each error has a warning beside it."""
    (report,) = clte.diff("en/a, b.txt", "es/a, b.txt", "en-es", "lexical", **options)
    one = next(one for one in report.differences if one.t2)
    doubt = replace(one.findings[0], kind="name", severity="warning", message="Ana against Eva")
    error = replace(one, score=0.98, findings=[*one.findings, doubt])
    return [replace(report, segments=[replace(one, findings=[doubt])] * warnings + [error] * errors)]


def test_errors_come_first_and_each_finding_has_its_severity(written):
    wanted = ["error: unit: 8 GB against 8 MB", "warning: name: Ana against Eva", "warning: name: Ana against Eva"]
    text, totals = written("text", mixed()), "2 differences in 2 segments: 1 error, 1 warning."
    assert re.findall(r"^es/a, b.txt:4: (.*?)(?: \[.*)?$", text, re.MULTILINE) == wanted and totals in text
    page = html.fromstring(MarkdownIt("commonmark").enable("table").render(written("markdown", mixed())))
    assert [cell.text_content() for cell in page.xpath("//tbody/tr/td[3]")] == ["".join(wanted[:2]), wanted[2]]
    results = json.loads(written("sarif", mixed()))["runs"][0]["results"]
    assert [f"{one['level']}: {one['ruleId']}: {one['message']['text']}" for one in results] == wanted
    page = html.fromstring(written("html", mixed()))
    assert [one.text_content() for one in page.xpath("//tbody[contains(@class, 'error')]//li")] == [
        line.replace(":", "", 1) for line in wanted[:2]
    ]
    assert page.xpath("string(//label[input/@id='error'])") == " errors (1)" and totals in page.text_content()


def test_github_shows_ten_of_each_severity(written):
    lines = written("github", mixed(13, 11)).splitlines()
    assert [line.split()[0] for line in lines[:-1]] == ["::error"] * 10 + ["::warning"] * 10 + ["::notice"] + ["-"] * 4
    assert "8 MB%0Aname: Ana against Eva (warning)%0A" in lines[0] and "Errors: 1 more. Warnings: 3 more." in lines[20]


@pytest.mark.parametrize(("strict", "failures"), [(False, 1), (True, 2)])
def test_in_junit_a_warning_fails_only_a_strict_run(written, strict, failures):
    root = etree.fromstring(written("junit", mixed(strict=strict)).encode())
    assert (root.get("tests"), root.get("failures")) == ("2", str(failures))
    assert "name: Ana against Eva" in root.xpath("string(//testcase[2]/*)")


def test_sarif(written):
    from sarif_pydantic import Sarif

    (run,) = Sarif.model_validate(json.loads(written("sarif"))).runs
    place = run.results[1].locations[0].physical_location
    assert (place.artifact_location.uri, place.region.start_line) == ("es/a%2C%20b.txt", 4)
    assert [run.tool.driver.rules[one.rule_index].id for one in run.results] == ["missing", "unit"]
    assert not run.invocations[0].execution_successful


def test_junit(written):
    from junitparser import JUnitXml

    found = JUnitXml.fromstring(written("junit").encode())
    results = [result for suite in found for case in suite for result in case.result]
    assert [type(one).__name__ for one in results] == ["Failure", "Failure", "Error", "Skipped", "Skipped"]
    assert (found.tests, found.failures, found.errors) == (5, 2, 1) and results[1].text.endswith(ODD)


def test_markdown_runs_hebrew_from_right_to_left(written, tmp_path):
    write_files(tmp_path, {"en.txt": "Docker needs 3 hours.", "he.txt": "Docker צריך 5 שעות."})
    text = written("markdown", clte.diff("en.txt", "he.txt", "en-he", "lexical"))
    page = html.fromstring(MarkdownIt("commonmark").enable("table").render(text))
    assert page.xpath("//*[@dir='rtl'][@lang='he']/text()") == ["5 שעות", "Docker צריך 5 שעות."]


def test_markdown_keeps_text_as_text(written):
    page = html.fromstring(MarkdownIt("commonmark").enable("table").render(written("markdown")))
    cells = [cell.text_content() for cell in page.xpath("//tbody/tr[2]/td")]
    assert cells[:3] == ["es/a, b.txt:4", "1.00", "error: unit: 8 GB against 8 MB"]
    assert cells[4] == f"Deje 8 MB libres para `disk`, {ODD}" and not page.xpath("//a | //i | //em")


@pytest.mark.parametrize("name", ["pairs.tmx", "pairs.tsv"])
def test_aligned_pairs_are_read_back(written, run, tmp_path, name):
    run("align", "en/a, b.txt", "es/a, b.txt", "--langs", "en-es", "--system", "lexical", "-o", name)
    first, second = clte.read_pairs(tmp_path / name, "en-es").pairs
    assert (first.t1, first.t2, second.t2[-len(ODD) :]) == ("The door is open.", "La puerta está abierta.", ODD)
    scores = (
        etree.parse(name).xpath("//prop[@type='x-score']/text()")
        if name[-1] == "x"
        else [one.columns["score"] for one in (first, second)]
    )
    assert float(scores[0]) > 0.5 > float(scores[1])
