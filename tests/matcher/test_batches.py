"""A batch's arrays against the plain code, and against a batch of one."""

import random

import numpy as np
import plain
import pytest
from conftest import HELD_OUT, SENTENCES, needs_data

import clte
from clte.classifier.checks.registry import failures
from clte.classifier.decision import allowed, features, overruled
from clte.classifier.signals.contract import PairBatch
from clte.language.values import literals
from clte.language.words import tokens

ODD = [
    ("La ONU y Miguel Ángel llegan a las 5 horas.", "The United Nations and Michelangelo arrive at five."),
    ("el agua " * 14, "the water " * 12),
    ("Sí", "NO WAY, 2 000 of them on 3 May"),
]


def assert_as_plain(langs, texts):
    comparer, pairs = clte.Comparer(langs, "lexical"), [clte.Pair(*one) for one in texts]
    batch, model, lexicon = PairBatch(comparer.resources, pairs), comparer.model, comparer.matcher.readers[0].lexicon
    assert [one.links for one in batch.matches] == [plain.links(*one.passages, lexicon) for one in batch.matches]
    values = np.array([plain.features(match, lexicon, model) for match in batch.matches], float)
    np.testing.assert_allclose(features(batch, model), values, atol=1e-5)
    wanted = overruled(model.predict(values), allowed(batch.matches, map(failures, batch.matches)))
    np.testing.assert_allclose([[*v.probabilities.values()] for v in comparer.compare_many(pairs)], wanted, atol=1e-4)


def test_spanish_pairs_are_as_plain():
    assert_as_plain("es-en", [*((pair.t1, pair.t2) for pair in clte.read_pairs(HELD_OUT, "es-en").pairs), *ODD])


@pytest.mark.parametrize("langs", ["de-en", "en-de", "ru-zh", "ja-en", "en-en"])
def test_other_languages_are_as_plain(langs):
    first, second = (SENTENCES[lang] for lang in langs.split("-"))
    assert_as_plain(langs, [(a, b) for a in first for b in second])


@needs_data
@pytest.mark.slow
@pytest.mark.parametrize("lang", ["de", "fr", "ko", "ar"])
def test_news_is_as_plain(lang):
    from parallel import FITTING, lines

    assert_as_plain(f"{lang}-en", [line[2:] for line in random.Random(0).sample(lines(lang, FITTING, "ntrex"), 40)])


def test_a_verdict_does_not_depend_on_its_batch():
    comparer, pairs = clte.Comparer("es-en", "lexical"), list(clte.read_pairs(HELD_OUT, "es-en").pairs)
    assert list(comparer.compare_many(pairs)) == [next(comparer.compare_many([pair])) for pair in pairs]


def test_a_text_without_words_has_a_score():
    assert clte.Matcher("es-en").match("", "…").scores == (1, 1)


def test_the_quick_tests_hide_nothing():
    rng, pieces = random.Random(0), [*"  .-_/%${}<>@`'’:1Á中éd", "py", "www", "v2", "--", "E", "l'", "U.S.", "can't"]
    for text in ("".join(rng.choices(pieces, k=rng.randint(1, 7))) for _ in range(5000)):
        assert literals._SIGN.search(text) or not literals._PATTERN.search(text), text
        assert tokens.tokenize(text, "fr") == tokens._broken(text, "fr"), text
