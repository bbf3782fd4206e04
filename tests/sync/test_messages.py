"""Each message is read as its own runtime reads it."""

import csv
import json

import polib
import pytest
from conftest import CASES, write_files

import clte

EXACT = ("placeholder", "link", "code", "missing")
ENDINGS = {"icu": "arb", "i18next": "json", "json": "json", "rails": "yml", "java": "properties", "apple": "strings"}


def catalogue(syntax, text):
    if syntax == "android":
        return f'<resources><string name="k">{text}</string></resources>'
    if syntax in ("java", "apple"):
        return f"k={text}" if syntax == "java" else f'"k" = {json.dumps(text, ensure_ascii=False)};'
    return json.dumps(text if isinstance(text, dict) else {"k": text}, ensure_ascii=False)


def translations(syntax, lang, source, target):
    if syntax == "xliff":
        unit = f'<trans-unit id="k"><source>{source}</source><target>{target}</target></trans-unit>'
        return f'<xliff><file source-language="en" target-language="{lang}">{unit}</file></xliff>'
    file, flags = polib.POFile(), syntax.replace("po", "").split()
    file.metadata = {"Language": lang, "Content-Type": "text/plain; charset=UTF-8"}
    if isinstance(source, str):
        file.append(polib.POEntry(msgid=source, msgstr=target, flags=flags))
    else:
        forms = dict(enumerate(target))
        file.append(polib.POEntry(msgid=source[0], msgid_plural=source[1], msgstr_plural=forms, flags=flags))
    return str(file)


@pytest.fixture
def report(tmp_path):
    def report(form, lang, source, target, **options):
        options = {"system": "lexical", "threshold": 0.999, "cache": False} | options
        if ending := "xml" if form == "android" else ENDINGS.get(form):
            write_files(tmp_path, {f"a.{ending}": catalogue(form, source), f"b.{ending}": catalogue(form, target)})
            return next(clte.diff(tmp_path / f"a.{ending}", tmp_path / f"b.{ending}", f"en-{lang}", **options))
        name = "a.xlf" if form == "xliff" else "a.po"
        write_files(tmp_path, {name: translations(form, lang, source, target)})
        return next(clte.check(tmp_path / name, **options))

    return report


def errors(report):
    found = [one for segment in report.differences for one in segment.findings if one.kind in EXACT]
    assert all((one.severity, one.score) == ("error", 1) for one in found)
    return [one.message for one in found]


def shared_rows():
    if not CASES.is_dir():
        return [pytest.param(None, marks=pytest.mark.skip("the shared cases are not here"))]
    with open(CASES / "messages.tsv", encoding="utf-8") as file:
        return [
            pytest.param(row, id=row["why"]) for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        ]


@pytest.mark.parametrize("row", shared_rows())
def test_the_shared_cases(report, row):
    found = report(row["syntax"], row["lang"], row["source"], row["translation"])
    assert bool(errors(found)) == bool(found.differences) == (row["expected"] == "broken")
