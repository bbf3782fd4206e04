"""Nothing passes unread: a run says what it did not judge, and fails if that is everything."""

import io
import json
import logging
import re

import pytest
from conftest import SENTENCES, write_files

import clte
from clte.sync.project.coverage import not_judged
from clte.views.reports.aligned import write_aligned
from clte.views.reports.writing import write_reports

DOOR, PUERTA = "The door is open.", "La puerta está abierta."
HEADER = 'msgid ""\nmsgstr "Language: es\\n"\n\n'
WAITING = '#, fuzzy\nmsgid "Close"\nmsgstr "Abrir"\n\nmsgid "Save"\nmsgstr ""\n\n'
DONE = f'msgid "{DOOR}"\nmsgstr "{PUERTA}"\n'
SITE = {"en/a.md": DOOR, "es/a.md": PUERTA}


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda files: write_files(tmp_path, files)


def diff(**options):
    return list(clte.diff("en", "es", "en-es", "lexical", **options))


def check(*files, **options):
    return list(clte.check(files, system="lexical", **options))


def written(reports, kind):
    write_reports(reports, kind, None, file := io.BytesIO(), None)
    return file.getvalue().decode()


@pytest.mark.parametrize("kind", ["text", "html", "github", "sarif", "junit", "markdown", "jsonl"])
def test_every_format_says_what_was_not_judged(files, kind, caplog, monkeypatch):
    files({"clte.toml": 'source = "en"\ntranslations = "{lang}"\nfiles = ["*.po"]\nexclude = ["draft.md"]', **SITE})
    files({"en/b.md": DOOR, "en/draft.md": DOOR, "en/c.tex": DOOR, "hy/a.md": "Դուռ", "a.po": HEADER + WAITING + DONE})
    line = (
        "Not judged: 1 file not translated; 1 fuzzy string; 1 empty string; 1 language without a pack (hy); "
        "1 file with another ending (.tex); 1 file excluded."
    )
    monkeypatch.setattr(logging.getLogger("clte"), "propagate", True)
    with caplog.at_level(logging.INFO, "clte"):
        output = written(check(), kind)
    assert caplog.messages[-1] == line
    if kind == "jsonl":
        left_out = {"no pack": ["hy"], "other ending": ["en/c.tex"], "excluded": ["es/draft.md"]}
        assert json.loads(output.splitlines()[-1])["left_out"] == left_out
    else:
        assert line in output.replace("\\", "")


@pytest.mark.parametrize(
    ("given", "work", "cause"),
    [
        (SITE, lambda **more: diff(exclude="*.md", **more), "1 file excluded"),
        ({"en/a.md": DOOR, "es/a.md": ""}, diff, "1 file not translated"),
        ({"en/a.md": "", "es/a.md": ""}, diff, "there is no text to compare"),
        ({**SITE, "es/a.md": f"<!-- clte-off -->\n{PUERTA}"}, diff, "1 segment switched off"),
        ({"a.po": HEADER + WAITING}, lambda **more: check("a.po", **more), "1 fuzzy string; 1 empty string"),
        ({"a.po": HEADER}, lambda **more: check("a.po", **more), "1 empty file"),
    ],
)
def test_a_run_that_judged_nothing_is_an_error(files, given, work, cause):
    files(given)
    with pytest.raises(clte.InputError, match=f"Nothing was judged: {cause}"):
        work()
    assert not any(one.segments for one in work(allow_empty=True))


def test_nothing_to_align_is_an_error(files):
    files({"en/a.md": DOOR, "es/b.md": PUERTA})
    with pytest.raises(clte.InputError, match="No sentences correspond"):
        write_aligned(diff(), None, io.BytesIO())


def test_a_linked_folder_is_read_and_a_loop_is_not(files, tmp_path):
    files({**SITE, "more/b.md": DOOR})
    (tmp_path / "en" / "more").symlink_to(tmp_path / "more")
    (tmp_path / "more" / "back").symlink_to(tmp_path / "en")
    assert [one.path for one in diff()] == ["a.md", "more/b.md"]


def test_required_translations_fail_fuzzy_and_empty_entries(files):
    files(
        {"a.po": HEADER + WAITING + DONE, "en/a.json": '{"a": "Open", "b": "Yes"}', "es/a.json": '{"a": "", "b": "Sí"}'}
    )
    found = [
        one
        for report in (*check("a.po", require_translation=True), *diff(require_translation=True))
        for one in report.differences
    ]
    assert [(one.t1.text, one.t2.line, str(one.findings[0])) for one in found] == [
        ("Close", 6, "missing: the translation is fuzzy"),
        ("Save", 9, "missing: the translation is empty"),
        ("Open", 1, "missing: the translation is empty"),
    ]


def test_a_glossary_must_have_a_language_of_the_run(files):
    files({**SITE, "de/a.md": "Die Tür ist offen.", "a.po": HEADER + DONE, "g.csv": "en,de\ndoor,Tür\nLinux,\n"})
    files({"clte.toml": 'source = "en"\ntranslations = "{lang}"', "names.csv": "en\nLinux\n"})
    for work in (diff, lambda **more: check("a.po", **more)):
        with pytest.raises(clte.InputError, match="translates no term for en-es"):
            work(glossary="g.csv")
        assert not not_judged(work(glossary="names.csv"))
    assert not_judged(check(glossary="g.csv")) == "Not judged: 1 language without terms in the glossary (es)."


@pytest.mark.parametrize("ending", ["md", "json", "po"])
def test_a_file_in_another_language_is_a_finding(files, ending):
    def work(**options):
        return (check("a.po", **options) if ending == "po" else diff(**options))[0]

    both = list(zip(SENTENCES["en"], SENTENCES["pt"]))
    for folder, texts in zip(("en", "es"), zip(*both)):
        files({f"{folder}/a.{ending}": json.dumps(dict(enumerate(texts))) if ending == "json" else "\n\n".join(texts)})
    files({"a.po": HEADER + "".join(f'msgid "{a}"\nmsgstr "{b}"\n\n' for a, b in both)})
    (segment,) = (report := work()).segments
    assert segment.counts and segment.t2 and segment.findings[0].kind == "wrong_language"
    assert "seems to be in Portuguese, not Spanish" in segment.findings[0].message
    assert not_judged([report]) == "Not judged: 1 file in another language."
    assert len(work(ignore="wrong_language").segments) == len(both)
    clte.write_baseline([report], "accepted.jsonl")
    with pytest.raises(clte.InputError, match="Nothing was judged: 1 file in another language"):
        work(baseline="accepted.jsonl")


def test_a_page_that_is_partly_translated_is_in_its_language(files):
    english = "".join(f"{SENTENCES['en'][0]} It is number {n}.\n\n" for n in range(6))
    files({"en/a.md": english + " ".join(SENTENCES["en"]), "es/a.md": english + " ".join(SENTENCES["es"])})
    (report,) = diff()
    assert not report.warnings and len(report.segments) > 6


WRAPPED = {
    "en/a.md": "The small room\nhas 3 doors and\nweighs 5 kg.",
    "es/a.md": "La sala pequeña\ntiene\n4 puertas y\npesa 5 g.",
    "a.po": HEADER + 'msgid ""\n"The small room has 3 doors and weighs 5 kg."\nmsgstr ""\n"La sala pequeña\\n"\n'
    '"tiene "\n"4 puertas y\\n"\n"pesa 5 g."\n',
}


@pytest.mark.parametrize(("work", "file", "line"), [(diff, "es/a.md", 3), (lambda: check("a.po"), "a.po", 9)])
def test_a_finding_has_the_line_of_its_words(files, work, file, line):
    files(WRAPPED)
    reports = work()
    assert work() == reports  # from the cache
    findings = json.loads(written(reports, "jsonl"))["segments"][0]["findings"]
    assert {one["kind"]: one["t2"]["line"] for one in findings} == {"number": line, "unit": line + 1}
    text = written(reports, "text")
    assert f"{file}:{line}: error: number" in text and f"{file}:{line + 1}: error: unit" in text
    results = json.loads(written(reports, "sarif"))["runs"][0]["results"]
    assert {one["locations"][0]["physicalLocation"]["region"]["startLine"] for one in results} == {line, line + 1}
    for kind in ("github", "junit", "markdown"):  # a segment stands at its first finding, and another says its line
        text = written(reports, kind)
        assert all(re.search(rf"(?:line[= ]|{file}:){number}\b", text) for number in (line, line + 1))


def test_a_page_may_quote_another_language_at_length(files):
    quoted = [f"Error {n}: the server could not find the file that you asked for." for n in range(40)]
    opening = "Esta es la lista de todos los errores que puede ver cuando trabaja con el programa en su equipo."
    files({"en/a.md": " ".join(SENTENCES["en"]), "es/a.md": "\n\n".join([opening, *quoted])})
    assert not diff()[0].warnings
    files({"es/a.md": "\n\n".join(quoted)})
    assert diff()[0].warnings
