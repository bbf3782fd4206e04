import itertools

import numpy as np
import pytest
from conftest import HELD_OUT, PAIRS, some_slow, with_model

import clte
from clte.classifier.decision import features
from clte.classifier.experiments.groups import linked_groups
from clte.classifier.labels import LABELS, SWAPPED
from clte.classifier.signals import ngrams
from clte.classifier.signals.contract import PairBatch, Resources
from clte.classifier.systems import buap
from clte.classifier.systems.learners import Rows, held_out
from clte.classifier.systems.models import shipped_model
from clte.classifier.systems.registry import SYSTEMS
from clte.language.analysis import analyse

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
    assert same.label == "bidirectional" and same.only_in_t1 == same.only_in_t2 == []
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


FLOORS = dict(zip(SYSTEMS, (42, 31, 43, 16, 34, 40, 32, 41, 40, 45, 45)))
"""What the first release got right, less three (less two for ours)."""


@pytest.mark.parametrize("system", some_slow(SYSTEMS, QUICK))
def test_the_accuracy_floor(system, request):
    """On 48 pairs that nothing is fitted on, where chance gets 12 right."""
    if system == "hybrid":
        request.getfixturevalue("neural")
    (result,) = clte.evaluate(HELD_OUT, system)
    assert result.fitted_rows == 0 and round(48 * result.figures["accuracy"]) >= FLOORS[system]


def test_a_function_word_answers_none_of_another_class():
    verdict = clte.compare(
        "Mozart nació en Salzburgo el 27 de enero.", "Mozart was born in Salzburg.", "es-en", "lexical"
    )
    counterparts = {word.text: word.counterpart for words in verdict.words.values() for word in words}
    assert counterparts["el"] is None and counterparts["was"] in (None, "nació") and counterparts["en"] == "in"


def test_arguments_are_checked_at_the_door():
    assert clte.train(str(PAIRS), "celi-3").sources == clte.train([PAIRS], "celi-3").sources == (PAIRS.name,)
    assert clte.evaluate(str(PAIRS), "celi-3", train=str(HELD_OUT))[0].figures["n"] == 24
    own = clte.Comparer("es-en", "lexical", matcher=clte.Matcher("es-en"))
    refusals = {
        "no file to train on": lambda: clte.train([], "celi-3"),
        "no file to score": lambda: clte.evaluate([], "celi-3"),
        "matcher is for en-es": lambda: clte.Comparer("es-en", "lexical", matcher=clte.Matcher("en-es")),
        "lexicon is for de-en": lambda: clte.Matcher("es-en", lexicon=clte.Lexicon("de-en")),
        "cannot be sent to workers": lambda: own.compare_many([], workers=2),
        "Give pairs of texts": lambda: own.compare_many(str(PAIRS)),
    }
    for message, call in refusals.items():
        with pytest.raises(clte.InputError, match=message):
            call()
    assert len(list(own.compare_many([("Hola.", "Hello.")], workers=None))) == 1


def test_swapping_the_texts_swaps_the_verdict():
    forward = clte.compare(LONG["de"], SHORT["en"], "de-en", "lexical").probabilities
    backward = clte.compare(SHORT["en"], LONG["de"], "en-de", "lexical").probabilities
    assert list(forward.values()) == pytest.approx([backward[LABELS[n]] for n in SWAPPED], abs=0.01)


def test_an_untranslated_copy_is_flagged():
    copy, real = (clte.compare(text, SHORT["en"], "es-en", "lexical") for text in (SHORT["en"], SHORT["es"]))
    assert (copy.label, copy.probabilities["bidirectional"]) == ("no_entailment", 0)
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
    batch = PairBatch(Resources(clte.Matcher("es-en")), [clte.Pair(LONG["es"], SHORT["en"])])
    widths = {name: features(batch, shipped_model(name)).shape[1] for name in ("celi-2", "celi-3", "celi-4", "buap-4")}
    assert widths == {"celi-2": 10, "celi-3": 2, "celi-4": 8, "buap-4": 56}
    fitted = {name: clte.Comparer("es-en", name).model.fitted for name in QUICK}
    assert [len(fitted[f"buap-{n}"]["weights"]) for n in (1, 2, 4)] == [34, 51, 56]
    assert [len(fitted["buap-3"][f"binary{n}.weights"]) for n in range(10)] == [34] * 10


def test_ngram_features_on_a_worked_example():
    def both(first, second):
        return analyse(first, "en"), analyse(second, "en")

    named = ngrams.ngram_columns(both("ab", "abc"), both("red dog", "red dog barks"), lambda word: frozenset({word}))
    values = list(named.values())
    assert (named["other.characters_2.both"], named["english.words_2.only_t2"]) == (1, 1)
    assert values[:4] == [0, 1, 0, 1]  # bc and abc are only in the second
    assert values[34] == 1  # ab is in both
    assert values[22:24] == [0, 1]  # the word bigram "dog bark"
    assert values[51:] == pytest.approx([2**0.5, 2, 1, 1, 2 / 3])


@pytest.mark.parametrize(("choices", "winner"), [((1, 1, 1, 2), 1), ((1, 1, 2, 2), 2), ((1, 1, 0, 3), 3)])
def test_the_vote(choices, winner):
    assert buap.vote(np.eye(4)[list(choices)][:, None] * 0.6 + 0.1).argmax() == winner


def test_the_stacks_tree_learns_from_answers_out_of_fold(monkeypatch):
    """Each row is answered once, by members that were fitted on all the other folds' rows."""
    rng, stack, answered = np.random.default_rng(0), buap.Stack(), []
    rows = Rows(rng.random((80, 56)), np.arange(80) % 4, np.arange(80) // 2, np.ones(80))
    fit_members, answers = stack._fit_members, stack.answers

    def watched(members, features):
        assert sorted([*members["seen"], *features[:, 0]]) == sorted(rows.features[:, 0])
        answered.extend(features[:, 0])
        return answers(members, features)

    monkeypatch.setattr(stack, "_fit_members", lambda some: fit_members(some) | {"seen": some.features[:, 0]})
    monkeypatch.setattr(stack, "answers", watched)
    stack.fit(rows)
    assert sorted(answered) == sorted(rows.features[:, 0])


def test_pairs_that_share_a_text_are_one_group(tmp_path):
    a, b, c, d = linked_groups([["1", "2"], ["3", "4"], ["5", "6"], ["4", "2"]])
    assert a == b == d != c
    (tmp_path / "a.tsv").write_text("t1\tt2\tlabel\nsol\tsun\tforward\nastro\tsun\tforward\nmar\tsea\tbackward\n")
    groups = clte.evaluate(tmp_path / "a.tsv", "celi-3", "es-en")[0].dataset.groups
    assert groups[0] == groups[1] != groups[2]


def test_folds_keep_groups_whole():
    groups = np.arange(100) % 23
    folds = list(held_out(groups, 10))
    assert (sum(folds) == 1).all() and not any(set(groups[test]) & set(groups[~test]) for test in folds)


def ngrams_with(translator, pair, langs="en-de"):
    return features(PairBatch(Resources(clte.Matcher(langs), translator), [pair]), shipped_model("buap-4"))[0]


def test_gloss_keeps_names_and_numbers():
    resources = Resources(clte.Matcher("es-en"))
    passage = resources.matcher.readers[0].read("agua Salamanca 1902")
    assert resources.translators[0].translate([], [passage]) == ["water Salamanca 1902"]


def test_translations_from_columns():
    assert not ngrams_with("columns", clte.Pair(SHORT["en"], SHORT["de"], t3=SHORT["de"], t4=SHORT["en"]))[:34].any()
    with pytest.raises(clte.InputError, match="needs t3"):
        clte.compare(SHORT["en"], SHORT["de"], "en-de", "buap-1", translator="columns")


@pytest.mark.slow
def test_a_translation_model(caplog):
    resources = Resources(clte.Matcher("en-de"), "google-t5/t5-small")
    forward, _ = with_model(lambda: resources.translators)
    assert forward.translate([], [resources.matcher.readers[0].read("The house is small.")]) == ["Das Haus ist klein."]
    assert "cannot translate de into en" in caplog.text


def test_workers_give_the_same_outcomes_in_order():
    comparer = clte.Comparer("es-en", "lexical")
    pairs = [(f"Tiene {n} perros." * (n != 1300), f"He has {n // 2 * 2} dogs.") for n in range(1500)]
    alone, shared = ([getattr(one, "label", "bad") for _, one in comparer.outcomes(pairs, workers=n)] for n in (1, 2))
    assert alone == shared and alone.index("bad") == 1300
