"""A model's own thresholds, and the kinds that a user ignores."""

from dataclasses import replace

import pytest

import clte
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


@pytest.mark.parametrize(
    ("ending", "way", "setting"),
    [
        ("md", 1, "threshold"),
        ("md", -1, "threshold_for_additions"),
        ("json", 1, "threshold_in_catalogues"),
        ("json", -1, "threshold_in_catalogues"),
    ],
)
def test_the_default_goes_by_the_label_and_the_kind_of_file(tmp_path, ending, way, setting):
    shipped, case = shipped_model("lexical"), ((SOURCE, SHORTER)[::way], "-".join(("en", "es")[::way]), ending)
    score = segment(tmp_path, *case, system="lexical").score

    def differs(own, others, **options):
        values = {name: own if name == setting else others for name in vars(shipped.tuning) if "threshold" in name}
        replace(shipped, tuning=replace(shipped.tuning, **values)).save(tmp_path / "model")
        return segment(tmp_path, *case, model=tmp_path / "model", **options).status != "same"

    assert differs(score - 0.001, 1) and not differs(score, 0)
    assert differs(1, 1, threshold=score - 0.001) and not differs(0, 0, threshold=score)


def test_the_shipped_thresholds_are_the_documented_ones():
    def three(system):
        return [value for name, value in vars(shipped_model(system).tuning).items() if "threshold" in name]

    assert three("hybrid") == [0.6, 0.8, 0.85] and three("lexical") == three("celi-3") == [0.92] * 3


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
