import itertools

import numpy as np
import pytest
from conftest import PAIRS, with_model

import clte
from clte.classifier.features import buap as ngrams
from clte.classifier.features.evidence import Analyser
from clte.classifier.labels import LABELS, SWAPPED
from clte.classifier.systems import buap
from clte.classifier.systems.learners import Rows, held_out
from clte.classifier.systems.registry import SYSTEMS
from clte.language.analysis import analyse
from clte.runtime.trees import boosted_scores, export_boosted

QUICK = [name for name in SYSTEMS if name != "hybrid"]
SHORT = {
    "en": "The museum opens at nine.",
    "es": "El museo abre a las nueve.",
    "it": "Il museo apre alle nove.",
    "fr": "Le musée ouvre à neuf heures.",
    "de": "Das Museum öffnet um neun Uhr.",
}
LONG = {
    "en": "The museum, which a rich merchant founded in 1902, opens at nine.",
    "es": "El museo, que fundó un rico comerciante en 1902, abre a las nueve.",
    "it": "Il museo, fondato da un ricco mercante nel 1902, apre alle nove.",
    "fr": "Le musée, fondé par un riche marchand en 1902, ouvre à neuf heures.",
    "de": "Das Museum, das ein reicher Kaufmann 1902 gründete, öffnet um neun Uhr.",
}


@pytest.mark.parametrize(("system", "lang"), list(itertools.product(QUICK, ["es", "it", "fr", "de"])))
def test_every_shipped_system_sees_a_long_addition(system, lang):
    comparer = clte.Comparer(f"{lang}-en", system)
    more, less = comparer.compare(LONG[lang], SHORT["en"]), comparer.compare(SHORT[lang], LONG["en"])
    assert more.probabilities["forward"] > less.probabilities["forward"]
    assert sum(more.probabilities.values()) == pytest.approx(1, abs=1e-3)


@pytest.mark.parametrize(("first", "second"), list(itertools.permutations(SHORT, 2)))
def test_lexical_in_any_two_languages(first, second):
    same, more = clte.Comparer(f"{first}-{second}", "lexical").compare_many(
        [(SHORT[first], SHORT[second]), (LONG[first], SHORT[second])]
    )
    assert more.label == "forward" and more.only_in_t2 == []
    assert any("1902" in span.text for span in more.only_in_t1)
    assert all(LONG[first][span.start : span.end] == span.text for span in more.only_in_t1)
    assert same.similarity > more.similarity


@pytest.mark.parametrize(
    ("t1", "t2", "label"),
    [
        ("Nació el 27 de enero de 1756.", "He was born on January 27th, 1756.", "bidirectional"),
        ("Nació el 27 de enero de 1757.", "He was born on January 27th, 1756.", "no_entailment"),
        ("La ciudad tiene dos mil habitantes.", "The town has 2,000 inhabitants.", "bidirectional"),
        ("El presidente no firmó el acuerdo.", "The president signed the agreement.", "no_entailment"),
        ("El barco salió del puerto.", "The teacher corrects the exams at home.", "no_entailment"),
    ],
)
def test_lexical(t1, t2, label):
    assert clte.compare(t1, t2, "es-en", "lexical").label == label


def test_swapping_the_texts_swaps_the_verdict():
    forward = clte.compare(LONG["de"], SHORT["en"], "de-en", "lexical").probabilities
    backward = clte.compare(SHORT["en"], LONG["de"], "en-de", "lexical").probabilities
    assert list(forward.values()) == pytest.approx([backward[LABELS[n]] for n in SWAPPED], abs=0.01)


def test_an_untranslated_copy_is_flagged():
    copy, real = (clte.compare(text, SHORT["en"], "es-en", "lexical") for text in (SHORT["en"], SHORT["es"]))
    assert copy.untranslated and not real.untranslated and copy.similarity < real.similarity
    assert not clte.compare("Nelson Mandela", "Nelson Mandela", "es-en", "lexical").untranslated


@pytest.mark.parametrize("system", QUICK)
def test_a_verdict_does_not_depend_on_its_batch(system):
    comparer, pairs = clte.Comparer("es-en", system), list(clte.read_pairs(PAIRS).pairs)
    alone = [next(comparer.compare_many([pair])).probabilities for pair in pairs]
    assert [pytest.approx(verdict.probabilities, abs=2e-4) for verdict in comparer.compare_many(pairs)] == alone


def test_compare_many_streams_and_raises_in_turn():
    comparer, pair = clte.Comparer("es-en", "celi-3"), (SHORT["es"], SHORT["en"])
    assert next(comparer.compare_many(itertools.repeat(pair))).system == "celi-3"
    verdicts = comparer.compare_many([pair, (" ", "x")])
    assert next(verdicts).label == "bidirectional"
    with pytest.raises(clte.InputError, match="T1 is empty"):
        next(verdicts)


def test_the_papers_feature_counts():
    evidence = Analyser(clte.Matcher("es-en")).evidence([clte.Pair(LONG["es"], SHORT["en"])])
    widths = {name: evidence.features(SYSTEMS[name]).shape[1] for name in ("celi-2", "celi-3", "celi-4", "buap-4")}
    assert widths == {"celi-2": 10, "celi-3": 2, "celi-4": 8, "buap-4": 56}
    fitted = {name: clte.Comparer("es-en", name).model.fitted for name in QUICK}
    assert [len(fitted[f"buap-{n}"]["weights"]) for n in (1, 2, 4)] == [34, 51, 56]
    assert [len(fitted["buap-3"][f"binary{n}.weights"]) for n in range(10)] == [34] * 10


def test_ngram_features_on_a_worked_example():
    def both(first, second):
        return analyse(first, "en"), analyse(second, "en")

    values = ngrams.buap_features(both("ab", "abc"), both("red dog", "red dog barks"), lambda word: frozenset({word}))
    assert values[:4] == [0, 1, 0, 1]  # bc and abc are only in the second
    assert values[34] == 1  # ab is in both
    assert values[22:24] == [0, 1]  # the word bigram "dog bark"
    assert values[51:] == pytest.approx([2**0.5, 2, 1, 1, 2 / 3])


@pytest.mark.parametrize(("choices", "winner"), [((1, 1, 1, 2), 1), ((1, 1, 2, 2), 2), ((1, 1, 0, 3), 3)])
def test_the_vote(choices, winner):
    assert buap.vote(np.eye(4)[list(choices)][:, None] * 0.6 + 0.1).argmax() == winner


def test_the_stacks_tree_learns_from_answers_out_of_fold():
    """On noise, members that had seen the rows would look right, and the tree would be confident."""
    rng = np.random.default_rng(0)
    rows = Rows(rng.random((80, 56)), np.arange(80) % 4, np.arange(80), np.ones(80))
    assert (buap.APPROACH_2.predict(buap.APPROACH_2.fit(rows), rows.features).argmax(1) == rows.labels).mean() > 0.7
    counts = buap.APPROACH_3.fit(rows)["tree.counts"][buap.APPROACH_3.fit(rows)["tree.children"][:, 0] < 0]
    assert counts.max(axis=1).sum() / counts.sum() < 0.65


def test_folds_keep_groups_whole():
    groups = np.arange(100) % 23
    folds = list(held_out(groups, 10))
    assert (sum(folds) == 1).all() and not any(set(groups[test]) & set(groups[~test]) for test in folds)


def test_exported_trees_equal_scikit_learns():
    from sklearn.ensemble import HistGradientBoostingClassifier

    rows = np.random.default_rng(0).normal(size=(700, 5)).astype(np.float32)
    model = HistGradientBoostingClassifier(max_depth=4, max_iter=20).fit(rows, rows[:, 0] * rows[:, 1] > 0)
    np.testing.assert_allclose(boosted_scores(export_boosted(model), rows), model.decision_function(rows), atol=1e-4)


def ngrams_with(translator, pair, langs="en-de"):
    return Analyser(clte.Matcher(langs), translator).evidence([pair]).ngrams[0]


def test_gloss_keeps_names_and_numbers():
    analyser = Analyser(clte.Matcher("es-en"))
    passage = analyser.matcher.readers[0].read("agua Salamanca 1902")
    assert analyser.translators[0].translate([], [passage]) == ["water Salamanca 1902"]


def test_translations_from_columns():
    assert not ngrams_with("columns", clte.Pair(SHORT["en"], SHORT["de"], t3=SHORT["de"], t4=SHORT["en"]))[:34].any()
    with pytest.raises(clte.InputError, match="needs t3"):
        clte.compare(SHORT["en"], SHORT["de"], "en-de", "buap-1", translator="columns")


def test_a_translation_model(caplog):
    analyser = Analyser(clte.Matcher("en-de"), "google-t5/t5-small")
    forward, _ = with_model(lambda: analyser.translators)
    assert forward.translate([], [analyser.matcher.readers[0].read("The house is small.")]) == ["Das Haus ist klein."]
    assert "cannot translate de into en" in caplog.text


def test_workers_give_the_same_outcomes_in_order():
    comparer = clte.Comparer("es-en", "lexical")
    pairs = [(f"Tiene {n} perros." * (n != 1300), f"He has {n // 2 * 2} dogs.") for n in range(1500)]
    alone, shared = ([getattr(one, "label", "bad") for _, one in comparer.outcomes(pairs, workers=n)] for n in (1, 2))
    assert alone == shared and alone.index("bad") == 1300
