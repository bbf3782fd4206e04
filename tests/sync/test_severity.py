"""Which findings are errors, and which of them fail a run."""

import json
from dataclasses import replace

import numpy as np
import pytest
from conftest import json_rows, write_files

import clte
from clte.classifier.findings import findings
from clte.classifier.marks import Mark
from clte.classifier.systems.models import shipped_model
from clte.sync.project.baseline import segment_id

SOURCE, SHORTER = "The old museum opens early on market days.", "El museo abre temprano."
NEVER = 1.1  # as an `error_threshold`


def tuned(error_threshold):
    shipped = shipped_model("lexical")
    return replace(shipped, tuning=replace(shipped.tuning, threshold=0.5, error_threshold=error_threshold))


@pytest.fixture
def compared(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def compared(first, second, error_threshold, **options):
        write_files(tmp_path, {"en.md": first, "es.md": second})
        (report,) = clte.diff("en.md", "es.md", "en-es", model=tuned(error_threshold), **options)
        return report

    return compared


def severities(report):
    return [(one.kind, one.severity) for segment in report.differences for one in segment.findings]


@pytest.mark.parametrize(
    ("fitted", "strengths", "is_checked", "errors"),
    [
        (0.8999, [0.8, 0.7], False, 0),
        (0.9, [0.8, 0.7], False, 1),
        (0.99, [0.95, 0.9, 0.89], False, 2),
        (0.1, [], True, 1),
        (0.8, [0.99], True, 1),
        (0.99, [0.8], True, 1),
        (0.99, [0.95, 0.8], True, 2),
    ],
)
def test_the_rule(fitted, strengths, is_checked, errors):
    text = "one two three four"
    (decision,) = clte.Comparer("en-en", model=tuned(0.9)).decide([clte.Pair(text, text)])
    places = [(0, 3), (4, 7), (8, 13)]
    decision = replace(
        decision,
        fitted=np.array([1 - fitted, 0, 0, fitted]),
        probabilities=np.array([0, 0, 0, 1] if is_checked else [1 - fitted, 0, 0, fitted]),
        failed=[Mark("number", (14, 18), (14, 18))] if is_checked else [],
        marks=[Mark("negation", at, at, strength) for at, strength in zip(places, strengths[::-1])],
        lacking=(np.array([0.01, 0, 0, 0]),) * 2,
    )
    warnings = len(strengths) + is_checked - errors
    assert [one.severity for one in findings(decision)] == ["error"] * errors + ["warning"] * warnings


def test_a_verdict_has_it_and_a_finding_made_by_hand_is_an_error():
    for least, severity in ((0.5, "error"), (NEVER, "warning")):
        verdict = clte.compare(SOURCE, SHORTER, "en-es", model=tuned(least))
        assert verdict.to_dict()["findings"][0]["severity"] == severity
    assert clte.Finding("term", 1, "a message", None, None).severity == "error"


def test_what_is_exact_is_an_error_under_any_model(compared):
    first = "Wait 3 hours. Wolves hunt deer at night.\n\n```sh\nrm -r cache\n```\n"
    report = compared(first, "Espere 5 horas.\n\n```sh\nrm -r /\n```\n", NEVER)
    assert severities(report) == [("number", "error"), ("missing", "error"), ("code", "error")]


@pytest.mark.parametrize(("least", "severity"), [(0.5, "error"), (NEVER, "warning")])
def test_what_is_left_beside_an_ignored_kind_has_its_own_severity(compared, least, severity):
    texts = "The hall has 300 seats, and a fire destroyed its wooden roof.", "La sala tiene 450 asientos."
    assert severities(compared(*texts, NEVER)) == [("number", "error"), ("omission", "warning")]
    assert severities(compared(*texts, least, ignore="number")) == [("omission", severity)]


def test_the_cache_keeps_severities_and_not_strictness(compared, tmp_path, monkeypatch):
    monkeypatch.setenv("CLTE_CACHE", str(tmp_path / "cache"))
    first, sure = compared(SOURCE, SHORTER, NEVER), compared(SOURCE, SHORTER, 0.5)
    monkeypatch.setattr(clte.Comparer, "decide", lambda self, pairs, checks: [pytest.fail() for _ in pairs])
    strict, moved = compared(SOURCE, SHORTER, NEVER, strict=True), compared(f"\n{SOURCE}", SHORTER, NEVER)
    counts = [(len(one.differences), len(one.errors), len(one.failures)) for one in (first, sure, strict, moved)]
    assert counts == [(1, 0, 0), (1, 1, 1), (1, 0, 1), (1, 0, 0)]
    assert segment_id(first.differences[0], "en-es") == segment_id(sure.differences[0], "en-es")


def test_only_errors_fail_a_run_unless_it_is_strict(run, tmp_path):
    tuned(NEVER).save(tmp_path / "model")
    settings = 'model = "model"\nsource = "en.md"\ntranslations = "{lang}.md"\n'
    write_files(tmp_path, {"clte.toml": settings, "en.md": SOURCE, "es.md": SHORTER})
    (row,) = json_rows(run("check", "--format", "jsonl").stdout)
    assert (row["differences"], row["errors"], row["segments"][0]["status"]) == (1, 0, "a_says_more")
    run("diff", "en.md", "es.md", "--langs", "en-es", "--model", "model", "--strict", status=1)
    write_files(tmp_path, {"en.md": f"{SOURCE}\n\nWait 3 hours.", "es.md": f"{SHORTER}\n\nEspere 5 horas."})
    write_files(tmp_path, {"clte.toml": f"{settings}strict = true"})
    run("check", "--allow", 1, status=1)
    run("check", "--allow", 1, "--no-strict")


@pytest.mark.parametrize(("second", "errors"), [("Eliminar tu cuenta", 2), ("Conservar tu cuenta", 0)])
def test_neighbours_that_have_changed_places_are_errors(second, errors, neural, tmp_path):
    first = "Conservar tu cuenta"
    texts = {"a.json": ("Delete your account", "Keep your account"), "b.json": (first, second)}
    write_files(tmp_path, {name: json.dumps(dict(zip("xy", own))) for name, own in texts.items()})
    (report,) = clte.diff(tmp_path / "a.json", tmp_path / "b.json", "en-es")
    assert report.differences and len(report.errors) == errors
