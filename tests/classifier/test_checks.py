"""The exact checks, each by its table of examples."""

import random

import numpy as np
import pytest
from conftest import ROOT
from document_checks import page

import clte
from clte.classifier.checks.registry import CHECKS, failures
from clte.classifier.decision import allowed, overruled
from clte.classifier.findings import finding
from clte.classifier.marks import Mark
from clte.classifier.systems.registry import SYSTEMS
from clte.matcher.matcher import current_matcher


@pytest.mark.parametrize(
    ("check", "langs", "t1", "t2", "line"), [(check, *row) for check in CHECKS for row in check.examples()]
)
def test_an_example_is_found_whole_and_in_either_order(check, langs, t1, t2, line):
    match, swapped = current_matcher(langs).match(t1, t2), current_matcher(f"{langs[3:]}-{langs[:2]}").match(t2, t1)
    found = failures(match)
    assert [str(finding(match, one)) for one in found] == ([line] if line else [])
    assert set(found) <= set(check.find(match))
    assert [(one.kind, one.t2, one.t1) for one in failures(swapped)] == [one[:3] for one in found]


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.id)
def test_a_check_has_examples_of_both_sorts(check):
    assert {bool(line) for *_, line in check.examples()} == {True, False}


def test_the_manual_is_made_from_the_registry():
    assert (ROOT / "docs/findings.md").read_text("utf-8") == page(), "Run tools/document_checks.py."


@pytest.mark.parametrize("system", sorted(set(SYSTEMS) - {"hybrid"}))
def test_every_system_is_held_to_the_checks(system):
    verdict = clte.compare("The disk holds 8 GB.", "El disco tiene 8 MB.", "en-es", system)
    assert (verdict.label, verdict.probabilities["bidirectional"]) == ("no_entailment", 0)
    assert verdict.to_dict()["findings"][0] == {
        "kind": "unit",
        "severity": "error",
        "score": 1,
        "message": "8 GB against 8 MB",
        "t1": {"start": 15, "end": 19, "text": "8 GB"},
        "t2": {"start": 15, "end": 19, "text": "8 MB"},
    }


def test_a_check_moves_each_label_to_the_one_that_has_what_was_found():
    given = np.tile([0.4, 0.3, 0.2, 0.1], (4, 1))
    wanted = [[0.4, 0.3, 0.2, 0.1], [0, 0.7, 0, 0.3], [0, 0, 0, 1], [1, 0, 0, 0]]
    *others, copy = current_matcher("en-en").match_many([*[("a dog", "a cat")] * 3, ("a dog", "a dog")])
    failed = [[], [Mark("link", (0, 1), None)], [Mark("number", (0, 1), (0, 1))], []]
    np.testing.assert_allclose(overruled(given, allowed([*others, copy], failed)), wanted)


def test_findings_agree_with_the_label_and_the_texts_whatever_is_written():
    rng = random.Random(0)
    pieces = "not 5 ½ 3/4 MB $ € % %s {a} {{ <b> </b> ` `x` 1.2.3 10:30 p.m. May Monday km -4 the dog runs . , ( 3月 万 ² x_y www.a.b".split()
    for _ in range(150):
        texts = ["".join(rng.choice(pieces) + rng.choice(["", " ", " "]) for _ in range(8)) + " end" for _ in "12"]
        verdict = clte.compare(*texts, rng.choice(["en-es", "de-en", "en-en", "ja-en"]), "lexical")
        assert bool(verdict.findings) == (verdict.label != "bidirectional")
        for one in verdict.findings:
            assert all(text[w.start : w.end] == w.text != "" for text, w in zip(texts, (one.t1, one.t2)) if w)
            assert verdict.label != "forward" or one.t2 is None
            assert verdict.label != "backward" or one.t1 is None
