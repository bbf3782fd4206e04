"""A model's own thresholds, and the kinds that a user ignores."""

import re
from dataclasses import replace

import pytest
from conftest import ROOT

import clte
from clte.classifier.systems import registry
from clte.classifier.systems.models import shipped_model

SOURCE, SHORTER = "The old museum opens early on market days.", "El museo abre temprano."
SYSTEMS = ["lexical", pytest.param("hybrid", marks=pytest.mark.slow)]


def segment(tmp_path, texts, langs="en-es", ending="txt", **options):
    files = [tmp_path / f"{name}.{ending}" for name in "ab"]
    for file, text in zip(files, texts):
        file.write_text(f'{{"a": "{text}"}}' if ending == "json" else text, "utf-8")
    (report,) = clte.diff(*files, langs, cache=False, **options)
    (found,) = report.segments
    return found


def tuned(**values):
    shipped = shipped_model("lexical")
    return replace(shipped, tuning=replace(shipped.tuning, **values))


@pytest.mark.parametrize("ending", ["md", "json"])
@pytest.mark.parametrize("way", [1, -1])
def test_one_threshold_holds_for_every_label_and_kind_of_file(tmp_path, ending, way):
    case = (SOURCE, SHORTER)[::way], "-".join(("en", "es")[::way]), ending
    score = segment(tmp_path, *case, system="lexical").score

    def differs(own, **options):
        tuned(threshold=own).save(tmp_path / "model")
        return segment(tmp_path, *case, model=tmp_path / "model", **options).status != "same"

    assert differs(score - 0.001) and not differs(score)
    assert differs(1, threshold=score - 0.001) and not differs(0, threshold=score)


def test_the_shipped_thresholds_are_the_documented_ones():
    rows = re.findall(
        r"^\| (.+) \| (0\.\d+) \| (0\.\d+) \|$", (ROOT / "docs/findings.md").read_text("utf-8"), re.MULTILINE
    )
    documented = {name.strip("`"): tuple(map(float, both)) for name, *both in rows}
    for system in registry.SYSTEMS:
        tuning = shipped_model(system).tuning
        assert (tuning.threshold, tuning.error_threshold) == documented.get(system, documented["The papers' systems"])


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(
    ("t1", "t2", "ignored", "left"),
    [
        ("The hall has 300 seats.", "La sala tiene 450 asientos.", "number", {}),
        ("The disk holds 8 GB.", "El disco tiene 8 MB.", "unit", {}),
        ("The shop opens on Friday.", "La tienda abre el jueves.", "date", {}),
        ("Hello, {user}, the file is ready.", "Hola, {usuario}, el archivo está listo.", "placeholder", {}),
        ("Do not open the valve.", "Abra la válvula.", "negation", {}),
        ("The museum opens at nine.", "The museum opens at nine.", "untranslated", {}),
        ("The museum opens at 9 every day of the week.", "The museum opens at 8 every day of the week.", "untranslated wrong_language", {"number": "9"}),
        ("The hall has 300 seats, and a fire destroyed its wooden roof in 1931.", "La sala tiene 450 asientos.", "number", {"omission": "wooden roof in 1931"}),
        ("The hall has seats, and a fire destroyed its wooden roof in 1931.", "La sala tiene asientos.", "number", {"omission": "wooden roof in 1931"}),
        ("The hall has 300 seats, and a fire destroyed its wooden roof.", "La sala tiene 450 asientos.", "omission", {"number": "300"}),
        ("Save the file, and send the signed contract to ana@example.org by post.", "Guarde el archivo.", "link", {"omission": "signed contract"}),
        ("Do not open the 3 valves.", "Abra las 5 válvulas.", "number", {"negation": "not"}),
        ("Do not open the 3 valves.", "Abra las 5 válvulas.", "negation", {"number": "3"}),
    ],
)  # fmt: skip
def test_an_ignored_kind_neither_counts_nor_hides_another(tmp_path, request, system, t1, t2, ignored, left):
    if system == "hybrid":
        request.getfixturevalue("neural")
    assert segment(tmp_path, (t1, t2), system=system).status != "same"
    found = segment(tmp_path, (t1, t2), system=system, ignore=ignored.split())
    assert {one.kind for one in found.findings} == set(left) and (found.status == "same") == (not left)
    assert all(any(words in one.t1.text for one in found.findings) for words in left.values())
    assert all(t1[one.t1.start : one.t1.end] == one.t1.text for one in found.findings)
    assert [span.text for span in found.only_in_t1] == [
        w.text for w in sorted((f.t1 for f in found.findings), key=lambda w: w.start)
    ]
