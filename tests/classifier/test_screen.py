import random

import numpy as np
import pytest
from conftest import SENTENCES, some_slow

from clte import Comparer, Pair
from clte.classifier import sieve
from clte.classifier.checks.registry import CHECKS
from clte.classifier.comparer import Choice
from clte.classifier.formats.corpora import Row
from clte.classifier.screen import stages, vocabulary
from clte.classifier.screen.kernels import tree_scores
from clte.classifier.screen.screening import shipped_trees
from clte.runtime.trees import boosted_scores

SPANISH = (
    "El gobierno anunció ayer un plan para construir nuevas escuelas y hospitales en las regiones más pobres del país."
)
ENGLISH = "The government announced a plan yesterday to build new schools and hospitals in the poorest regions of the country."


def sifted(texts, langs="es-en", workers=1):
    rows = (Row((), Pair(*pair)) for pair in texts)
    return [one[1:] for one in sieve.sift(rows, langs, Choice("lexical"), sieve.DEFAULT_THRESHOLD, workers, None)]


@pytest.mark.parametrize(
    ("t1", "reasons"),
    [
        (SPANISH, (None, None)),
        ("El gobierno anunció ayer un plan para construir", ("addition: ", "omission: ")),
        (
            "Los pescadores vuelven al puerto cada tarde con sus redes llenas de sardinas y de pulpos.",
            ("mistranslation",) * 2,
        ),
        (ENGLISH, ("untranslated",) * 2),
        (
            "Die Regierung hat gestern einen Plan angekündigt, um neue Schulen in den ärmsten Regionen zu bauen.",
            ("wrong_language: T1 seems to be in German", "wrong_language: T2 seems to be in German"),
        ),
    ],
)
def test_noise_is_named_and_the_order_of_the_texts_does_not_matter(t1, reasons):
    (first,), (second,) = sifted([(t1, ENGLISH)]), sifted([(ENGLISH, t1)], "en-es")
    assert first[0] == second[0]
    for (_, reason), expected in zip((first, second), reasons):
        assert reason.startswith(expected) if expected else reason is None


def test_a_text_that_was_cut_short_has_the_rest_quoted():
    ((_, reason),) = sifted([("El gobierno anunció ayer un plan para construir", ENGLISH)])
    assert "schools" in reason and "government" not in reason


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.id)
def test_no_row_passes_that_an_exact_check_fails(check):
    for langs, t1, t2, finding in check.examples():
        if finding:
            ((score, reason),) = sifted([(t1, t2)], langs)
            assert score < sieve.DEFAULT_THRESHOLD and reason, (t1, t2)


def test_a_lost_negation_scores_as_lexical_has_it():
    texts = "No dé este medicamento a los niños.", "Give this medicine to children."
    assert sifted([texts])[0][0] == Comparer("es-en", "lexical").compare(*texts).probabilities["bidirectional"]


@pytest.mark.parametrize("lang", some_slow([lang for lang in SENTENCES if lang != "en"], {"zh", "vi", "ar"}))
def test_each_language_is_told_from_its_other_sentences(lang):
    true = list(zip(SENTENCES[lang], SENTENCES["en"]))[:2]
    found = sifted([*true, (true[0][0], true[1][1])], f"{lang}-en")
    assert [reason is None for _, reason in found] == [True, True, False]


def test_the_compiled_trees_give_what_the_plain_ones_do():
    trees = shipped_trees()
    rows = np.random.default_rng(0).random((50, trees["features"].max() + 1), np.float32)
    found = tree_scores(trees["features"], trees["thresholds"], trees["leaves"], rows) + trees["base"]
    np.testing.assert_allclose(found, boosted_scores(trees, rows), atol=1e-5)


def seeded_rows(count):
    rng, words = (
        random.Random(0),
        [*SPANISH.split(), *ENGLISH.split(), "3", "-5%", "北京大学生", "{x}", "…", "\u200b", "½", "a" * 99],
    )
    return [tuple(" ".join(rng.choices(words, k=rng.randint(1, 30))) for _ in range(2)) for _ in range(count)]


def test_a_score_does_not_depend_on_the_rows_before_it_or_on_what_is_forgotten(monkeypatch):
    rows = seeded_rows(150)
    expected = sifted(rows)
    monkeypatch.setattr(vocabulary, "_KEPT", 10)
    monkeypatch.setattr(stages, "_PER_JOB", 7)
    assert sifted(rows[::-1])[::-1] == expected and len({score for score, _ in expected}) > 10


@pytest.mark.slow
@pytest.mark.parametrize("workers", [2, 3])
def test_workers_give_the_same_scores(monkeypatch, workers):
    rows = seeded_rows(60)
    expected = sifted(rows)
    monkeypatch.setattr(stages, "_BEFORE_WORKERS", 20)
    monkeypatch.setattr(stages, "_PER_JOB", 7)
    assert sifted(rows, workers=workers) == expected
