import math
import random

import numpy as np
import pytest
from conftest import write_documents

import clte


def align(match):
    return match.sides


def build(home, lang, texts, **options):
    clte.build_index(lang, [write_documents(home / f"{lang}.jsonl", texts)], home=home, **options)
    return clte.WikiIndex(lang, home)


def test_the_equations_on_a_worked_example(tmp_path):
    build(tmp_path, "es", ["perro negro", "perro gato", "perro agua", "agua"], vectors=None)
    build(tmp_path, "en", ["dog water", "dog", "bread", "black", "black"], vectors=None)
    lexicon = clte.Lexicon("es-en", entries=[("perro", "dog"), ("negro", "black"), ("agua", "water")])
    matcher = clte.Matcher("es-en", tmp_path, lexicon=lexicon)
    match = matcher.match("perro negro agua", "dog water zebra")
    perro, negro, agua = math.log(4 / 3), math.log(4 / 1), math.log(4 / 2)
    dog, water, zebra = math.log(5 / 2), math.log(5 / 1), math.log(5 / 0.5)
    assert [word.cost for word in match.words[0]] == pytest.approx([0, negro, 0])
    assert match.scores == pytest.approx((negro / (perro + negro + agua), zebra / (dog + water + zebra)))
    assert matcher.weights == {"es": "index", "en": "index"}
    assert matcher.match("perro", "dog").scores == (0, 0)
    assert matcher.match("perro", "bread").scores == (1, 1)


@pytest.fixture(scope="module")
def with_vectors(tmp_path_factory):
    home, rng = tmp_path_factory.mktemp("vectors"), random.Random(0)
    topics = {
        "es": [("perro gato lobo", "comer dormir", "carne granja"), ("piano flauta", "sonar tocar", "sala orquesta")],
        "en": [("dog cat wolf", "eat sleep", "meat farm"), ("piano flute", "sound play", "hall orchestra")],
    }
    texts = {
        lang: [" ".join(rng.choice(slot.split()) for slot in rng.choice(rows)) for _ in range(300)]
        for lang, rows in topics.items()
    }
    indexes = {lang: build(home, lang, rows) for lang, rows in texts.items()}
    return indexes, clte.Matcher(
        "es-en", home, lexicon=clte.Lexicon("es-en", entries=[("perro", "dog"), ("gato", "cat")])
    )


def test_a_neighbours_translation_costs_idf_times_one_minus_cosine(with_vectors):
    indexes, matcher = with_vectors
    word, vectors = matcher.match("gato", "dog").words[0][0], indexes["es"].vectors
    assert (word.kind, word.via) == ("neighbour", "perro")
    cosine = vectors.get("gato") @ vectors.get("perro")
    assert word.cost == pytest.approx(indexes["es"].idf("gato") * (1 - cosine), abs=1e-5)


def test_a_word_without_translation_is_composed(with_vectors):
    indexes, matcher = with_vectors
    word, vectors = matcher.match("lobo", "flute wolf").words[0][0], indexes["en"].vectors
    composed = vectors.get("dog") + vectors.get("cat")
    cosine = composed @ vectors.get("wolf") / np.linalg.norm(composed)
    assert (word.kind, word.counterpart) == ("composed", (1,))
    assert word.cost == pytest.approx(indexes["es"].idf("lobo") * (1 - cosine), abs=1e-5)


def test_a_name_bypasses_the_dictionary():
    matcher = clte.Matcher("fr-en")
    assert matcher.match("Il lit La Fontaine", "He reads La Fontaine").words[0][-1].kind == "name"
    assert matcher.match("Il lit La Fontaine", "He sees the fountain").words[0][-1].kind == "none"
    assert matcher.match("Il voit la fontaine", "He sees the fountain").words[0][-1].kind == "translation"


def test_a_compound_matches_its_parts():
    lexicon = clte.Lexicon("de-it", entries=[("Kredit", "credito"), ("Karte", "carta")])
    german, italian = clte.Matcher("de-it", lexicon=lexicon).match("eine Kreditkarte", "una carta di credito").words
    assert (german[1].kind, german[1].counterpart, german[1].cost) == ("compound", (1, 3), 0)
    assert italian[1].cost == italian[3].cost == 0


@pytest.mark.parametrize(
    ("langs", "t1", "t2"),
    [
        ("es-en", "en Múnich", "in Munich"),
        ("es-en", "de Miguel Ángel", "of Michelangelo"),
        ("es-en", "las Naciones Unidas", "the UN"),
        ("fr-en", "dans l'OTAN", "in NATO"),
        ("it-en", "la paleobotanica", "the palaeobotany"),
        ("ru-en", "у Бжезинского", "at Bzhezinsky"),
        ("ar-en", "في كرانبروك", "in Cranbrook"),
        ("ja-en", "クランブルック", "Cranbrook"),
        ("ko-en", "정원에서", "garden"),
        ("nl-en", "de tuinbibliotheek", "the garden library"),
        ("zh-en", "三十万", "300,000"),
        ("es-en", "dos mil", "2,000"),
        ("de-en", "das Arbeitsmarktgesetz", "the labour market law"),
    ],
)
def test_alignment_finds(langs, t1, t2):
    assert all(side.strength[-1] >= 0.5 for side in align(clte.Matcher(langs).match(t1, t2)))


@pytest.mark.parametrize(
    ("langs", "t1", "t2"),
    [("en-fr", "in the USA", "en AUS"), ("en-es", "the CIA", "la ICA"), ("en-de", "on TCP", "auf FTP")],
)
def test_an_acronym_is_not_its_anagram(langs, t1, t2):
    assert [side.kind(-1) for side in align(clte.Matcher(langs).match(t1, t2))] == ["none", "none"]


def test_a_word_covers_one_counterpart():
    assert (align(clte.Matcher("es-en").match("perro", "dog dog dog"))[1].strength > 0).sum() == 1


@pytest.mark.parametrize(
    ("langs", "t1", "t2", "same"),
    [
        ("de-en", "bis zu 320 Kilometer", "up to 200 miles", True),
        ("de-en", "bis zu 520 Kilometer", "up to 200 miles", False),
        ("de-en", "bis zu 320 Menschen", "up to 200 people", False),
        ("fr-en", "de 5 à 10 cm", "2 to 4 inches", True),
        ("da-en", "kl. 10.15", "at 10:15", True),
        ("da-en", "kl. 10.45", "at 10:15", False),
        ("ru-ja", "в 15:00", "午後3時", True),
        ("pt-en", "entre 1950 e 1953", "in 1950-53", True),
        ("pt-en", "entre 1950 e 1954", "in 1950-53", False),
        ("ro-en", "25 de milioane", "25 million", True),
    ],
)
def test_a_value_written_another_way(langs, t1, t2, same):
    assert [not side.missing for side in align(clte.Matcher(langs).match(t1, t2))] == [same, same]


@pytest.mark.parametrize(("english", "covered"), [("It ends at 5.", True), ("It ends in 5 days.", False)])
def test_the_hour_word_of_a_time_of_day(english, covered):
    side = align(clte.Matcher("pt-en").match("Termina às 5 horas.", english))[0]
    assert (side.kind(-1) == "group") == covered


def test_a_year_is_no_cognate_of_the_next():
    assert all(
        side.missing and not side.strength[1] for side in align(clte.Matcher("es-en").match("en 1756", "in 1757"))
    )
