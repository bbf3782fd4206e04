import random
import unicodedata

import pytest

from clte import LanguageError
from clte.language.analysis import analyse
from clte.language.compounds import compound_parts, separated_verbs
from clte.language.detect import detect_language, detect_pair
from clte.language.lemmas import TermCache, terms
from clte.language.numbers import quantities
from clte.language.sentences import sentence_spans
from clte.language.table import LANGUAGES, language_pair
from clte.matcher.packs.induced import vocabulary


@pytest.mark.parametrize(
    ("lang", "text", "keys"),
    [
        ("fr", "L'eau qu’il boit", ["l'", "eau", "qu'", "il", "boit"]),
        ("fr", "aujourd'hui", ["aujourd'hui"]),
        ("it", "dell’acqua", ["dell'", "acqua"]),
        ("en", "She doesn't like O'Neill's U.S. tour", ["she", "does", "n't", "like", "o'neill", "'s", "us", "tour"]),
        ("es", unicodedata.normalize("NFD", "Nació en Múnich"), ["nació", "en", "múnich"]),
    ],
)
def test_tokens(lang, text, keys):
    assert [token.key for token in analyse(text, lang)] == keys


@pytest.mark.parametrize("lang", LANGUAGES)
def test_any_text_has_true_offsets_and_the_same_terms_in_bulk(lang):
    rng, pieces = random.Random(0), [*"aeé'’.,-:( \n\u0301\u00ad😀1X", "l'", "n't", " U.S.", "2.000", "Haus "]
    for _ in range(300):
        text = "".join(rng.choices(pieces, k=rng.randrange(25)))
        tokens = analyse(text, lang)
        assert all(text[token.start : token.end] == token.text for token in tokens)
        assert all(q.first <= q.last < len(tokens) for q in quantities(text, tokens, lang))
        assert TermCache(lang).analyse(text).split() == terms(text, lang)


def test_lemmas_and_tags():
    tokens = analyse("Las niñas cantaron canciones antiguas.", "es")
    assert [token.tag for token in tokens] == ["DET", "NOUN", "VERB", "NOUN", "ADJ", "PUNCT"]
    assert [token.lemma for token in tokens[2:5]] == ["cantar", "canción", "antiguo"]


@pytest.mark.parametrize(
    ("lang", "text", "names"),
    [
        ("fr", "Les fables de La Fontaine parlent d'une fontaine.", ["La", "Fontaine"]),
        ("de", "Der Hund von Angela spielt im Garten in Hamburg.", ["Angela", "Hamburg"]),
        ("en", "On Monday I met Baker in January.", ["Baker"]),
    ],
)
def test_names(lang, text, names):
    assert [token.text for token in analyse(text, lang) if token.is_name] == names


def test_an_index_decides_whether_a_first_word_is_a_name():
    assert analyse("Bush spoke first.", "en", lambda lemma: 0.95)[0].is_name
    assert not analyse("Bush spoke first.", "en", lambda lemma: 0.02)[0].is_name


@pytest.mark.parametrize(
    ("lang", "text", "values"),
    [
        ("fr", "2 000 personnes", [2000]),
        ("de", "2.000 Menschen", [2000]),
        ("en", "2,000 people", [2000]),
        ("es", "dos mil personas", [2000]),
        ("de", "2 Mio. Euro", [2e6]),
        ("it", "3,5 milioni", [3.5e6]),
        ("en", "3.5 million", [3.5e6]),
        ("en", "the twenty-first time", [21]),
        ("es", "27 de enero de 1756", [27, "M1", 1756]),
        ("en", "January 27th, 1756", ["M1", 27, 1756]),
        ("de", "am 27.01.1756", [27, "M1", 1756]),
        ("fr", "le XIXe siècle", [19]),
        ("en", "it may rain", []),
    ],
)
def test_quantities(lang, text, values):
    found = quantities(text, analyse(text, lang), lang)
    assert [set(one.values) for one in found if one.kind != "weak"] == [{value} for value in values]


@pytest.mark.parametrize(
    ("word", "parts"),
    [("kreditkarte", ("kredit", "karte")), ("arbeitsmarkt", ("arbeit", "markt")), ("vielleicht", ())],
)
def test_compounds(word, parts):
    assert compound_parts(word, "de", vocabulary("de").rows.__contains__) == parts


def test_separable_verb():
    assert [key for *_, key in separated_verbs(analyse("Der Zug kommt um acht Uhr an.", "de"), "de")] == ["ankommen"]


@pytest.mark.parametrize(
    ("lang", "sentences"),
    [
        ("en", ["Dr. Lee met J. Smith in the U.S. today.", "“Why?”", "Nobody knows."]),
        ("de", ["Am 3. Oktober kam er z. B. nicht.", "Er blieb bis 1990.", "Dann ging er."]),
        ("es", ["El Sr. Gil llegó.", "¿Cuándo?"]),
    ],
)
def test_sentences(lang, sentences):
    text = " ".join(sentences)
    assert [text[a:b] for a, b in sentence_spans(text, lang)] == sentences


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("es", "Mozart nació en Salzburgo."),
        ("en", "Mozart was born in Salzburg."),
        ("it", "Il treno parte da Roma."),
        ("fr", "Le chat dort."),
        ("de", "Der Hund schläft."),
    ],
)
def test_detection(lang, text):
    assert detect_language(text) == lang


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("O comboio chegou atrasado porque não havia maquinista.", "'pt'.*not supported"),
        ("De trein kwam te laat omdat het sneeuwde.", "'nl'.*not supported"),
        ("Поезд опоздал из-за снега.", "not supported"),
        ("1756", "--langs"),
        ("Mozart", "--langs"),
    ],
)
def test_detection_refuses(text, message):
    with pytest.raises(LanguageError, match=message):
        detect_pair(text, "The train was late because of the snow.")


@pytest.mark.parametrize("langs", ["es-en", "spa-eng", "es_ES-en_US", "ES-EN", "es-ES-en-GB", "Spanish-English"])
def test_language_names(langs):
    assert language_pair(langs) == ("es", "en")


@pytest.mark.parametrize("langs", ["es", "es-es", "pt-en", ""])
def test_bad_language_pairs(langs):
    with pytest.raises(LanguageError):
        language_pair(langs)
