import itertools
import random
import unicodedata
from contextlib import suppress

import pytest
from conftest import SENTENCES

from clte import LanguageError, compare
from clte.language import analysis_1
from clte.language.analysis import analyse
from clte.language.codes import BUILT_IN, language_pair
from clte.language.detect import detect_language, detect_pair, language_warning
from clte.language.sentences import cut, sentence_spans
from clte.language.terms import Terms
from clte.language.values.quantities import quantities
from clte.language.words.compounds import compound_parts, separated_verbs
from clte.language.words.tokens import fold, phrase_key
from clte.matcher.packs.store import shipped_pack


def read(text, lang):
    return analyse(text, lang, vocabulary=shipped_pack(lang))


@pytest.mark.parametrize(
    ("lang", "text", "keys"),
    [
        ("fr", "L'eau qu’il boit", ["l'", "eau", "qu'", "il", "boit"]),
        ("fr", "aujourd'hui", ["aujourd'hui"]),
        ("it", "dell’acqua", ["dell'", "acqua"]),
        ("en", "She doesn't like O'Neill's U.S. tour", ["she", "does", "n't", "like", "o'neill", "'s", "us", "tour"]),
        ("es", unicodedata.normalize("NFD", "Nació en Múnich"), ["nació", "en", "múnich"]),
        ("ca", "l'aigua i la col·lecció", ["l'", "aigua", "i", "la", "col·lecció"]),
        ("zh", "😀請重新啟動電腦", ["😀", "请", "重新启动", "电脑"]),
        ("ja", "ＰＣの時計", ["pc", "の", "時計"]),
        ("vi", "học sinh đi", ["học sinh", "đi"]),
        ("ar", "كِتَاب ١٢", ["كتاب", "12"]),
        ("tr", "İKİ ışık", ["iki", "ışık"]),
    ],
)
def test_tokens(lang, text, keys):
    assert [token.key for token in read(text, lang)] == keys


@pytest.mark.parametrize("lang", ["en", "es", "it", "fr", "de", "zh", "ja", "ko", "ar", "hi", "vi"])
def test_any_text_has_true_offsets_and_the_same_terms_in_bulk(lang):
    rng, pieces = random.Random(0), [*"aeé'’.,-:( \n\u0301\u00ad😀1X", "l'", "n't", " U.S.", "2.000", "Haus "]
    pieces += [*"電万の月カー한كّ٣कि\u200c\u200f\u3000𠀀½\0", "ba ", "mil "]
    for _ in range(300):
        text = "".join(rng.choices(pieces, k=rng.randrange(25)))
        tokens = read(text, lang)
        assert all(a.end <= b.start for a, b in itertools.pairwise(tokens))
        assert sum(c.isalnum() for token in tokens for c in token.text) == sum(map(str.isalnum, text))
        assert all(text[token.start : token.end] == token.text for token in tokens)
        assert all(q.first <= q.last < len(tokens) for q in quantities(text, tokens, lang))
        assert Terms(lang).joined(text).split() == [t for chunk in text.split() for t in Terms(lang).of(chunk)]
        assert "".join("".join(text[a:b] for a, b in sentence_spans(text, lang)).split()) == "".join(text.split())


@pytest.mark.parametrize("lang", ["en", "es", "it", "fr", "de"])
def test_the_keys_of_stored_lexicons_and_titles_still_match(lang):
    """They were made by the first analysis."""
    rng, pieces = (
        random.Random(0),
        ["casa", "Öl", "l’eau", "dell'anno", "isn't", "O'Neill's", "U.S.", "3,5", "H2O", "é"],
    )
    for _ in range(300):
        text = "".join(rng.choice(pieces) + rng.choice([" ", " ", "-", ", ", "/", " ("]) for _ in range(3))
        assert phrase_key(text, lang) == " ".join(fold(form, lang) for form in analysis_1.words(text, lang)), text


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
        ("en", "one hundred and five, or two three", [105, 2, 3]),
        ("fr", "quatre-vingt-dix-sept jours", [97]),
        ("de", "zweitausenddreihundert Menschen", [2300]),
        ("ru", "двадцать пять книг 5 января", [25, 5, "M1"]),
        ("hi", "50 लाख, 5 मिलियन, १,००,०००", [5e6, 5e6, 1e5]),
        ("ar", "٣٫٥ مليون", [3.5e6]),
        ("ja", "3万人と1億2000万円", [3e4, 1.2e8]),
        ("zh", "这座城市有三十万居民", [3e5]),
        ("ko", "3만명", [3e4]),
    ],
)
def test_quantities(lang, text, values):
    found = quantities(text, read(text, lang), lang)
    assert [set(one.values) for one in found if one.kind != "weak"] == [{value} for value in values]


@pytest.mark.parametrize(("lang", "text"), [("ja", "3月5日"), ("vi", "tháng 3 ngày 5")])
def test_a_numbered_month(lang, text):
    assert [set(one.values) for one in quantities(text, read(text, lang), lang)] == [{3, "M3"}, {5}]


@pytest.mark.parametrize(("lang", "text"), [("en", "word " * 99 + "end. Short one."), ("zh", "长" * 500)])
def test_a_long_text_is_cut_and_nothing_is_lost(lang, text):
    pieces = [text[a:b] for a, b in cut(text, lang, lambda piece: len(piece) <= 40)]
    assert max(map(len, pieces)) <= 40 and (" " * (lang == "en")).join(pieces) == text


@pytest.mark.parametrize(
    ("word", "parts"),
    [("kreditkarte", ("kredit", "karte")), ("arbeitsmarkt", ("arbeit", "markt")), ("vielleicht", ())],
)
def test_compounds(word, parts):
    assert compound_parts(word, "de", shipped_pack("de").rows.__contains__) == parts


def test_separable_verb():
    assert [key for *_, key in separated_verbs(analyse("Der Zug kommt um acht Uhr an.", "de"), "de")] == ["ankommen"]


@pytest.mark.parametrize(
    ("lang", "sentences"),
    [
        ("en", ["Dr. Lee met J. Smith in the U.S. today.", "“Why?”", "Nobody knows."]),
        ("de", ["Am 3. Oktober kam er z. B. nicht.", "Er blieb bis 1990.", "Dann ging er."]),
        ("es", ["El Sr. Gil llegó.", "¿Cuándo?"]),
        ("en", ["He said no.", "She left.", "See No. 5 for the art.", "Take plan B.", "The end."]),
        ("es", ["Así es.", "Vive en EE. UU. desde 1990."]),
        ("fr", ["Il dit : « Oui ! »", "Elle part."]),
        ("ru", ["А. С. Пушкин жил на ул. Мойка.", "Он писал."]),
        ("hi", ["यह है।", "वह है।"]),
        ("zh", ["你好。", "“真的？”", "是的"]),
    ],
)
def test_sentences(lang, sentences):
    text = ("" if lang == "zh" else " ").join(sentences)
    assert [text[a:b] for a, b in sentence_spans(text, lang)] == sentences


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("es", "Mozart nació en Salzburgo."),
        ("en", "Mozart was born in Salzburg."),
        ("it", "Il treno parte da Roma."),
        ("fr", "Le chat dort."),
        ("de", "Der Hund schläft."),
        ("en", "The door is open."),
        ("nl", "De deur is open."),
        ("nl", "Het water was warm."),
        ("nl", "Hij speelt in The Wire."),
        ("ar", "%s غير موجود"),
        ("he", "`kubectl apply --filename the_new_file` נכשל שוב"),
    ],
)
def test_detection(lang, text):
    assert detect_language(text) == lang


def test_english_whose_words_are_dutch_or_german_too():
    words = ("The", "This", "Her"), "door boot kind hut pen ring arm winter hotel".split(), ("is", "was")
    texts = [" ".join(one) for one in itertools.product(*words, ("hard.", "half open.", "blind.", "in bed."))]
    found = []
    for text in texts:
        with suppress(LanguageError):  # it may ask, and may not be wrong
            found.append(detect_language(text))
    assert set(found) == {"en"} and len(found) > 0.95 * len(texts)


def test_one_side_is_detected_when_the_other_is_given():
    assert detect_pair("Hotel", "The hotel is closed.", given=("es", None)) == ("es", "en")
    assert detect_pair("The hotel is closed.", "Hotel", given=(None, "es")) == ("en", "es")
    assert detect_pair("Hotel", "Hotel", given=("es", "es")) == ("es", "es")


@pytest.mark.parametrize("lang", BUILT_IN)
def test_every_language_is_detected(lang):
    text = " ".join(SENTENCES[lang])
    if lang == "id":  # these words are all Malay too
        with pytest.raises(LanguageError, match="not clear"):
            detect_language(text)
        text += " Mereka tidak bisa ikut karena mobilnya rusak."
    assert detect_language(text) == lang and language_warning(text, lang, "T1") is None
    assert "T1 seems to be in" in language_warning(text, "fi" if lang == "en" else "en", "T1")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Watoto wanasoma kitabu kipya katika bustani ya shule.", "Swahili.*not supported"),
        ("Երեխաները այգում նոր գիրք են կարդում։", "Armenian.*clte language build hy"),
        ("The train was late because of the snow!", "--langs en-en"),
        ("1756", "--langs"),
        ("Mozart", "--langs"),
    ],
)
def test_detection_refuses(text, message):
    with pytest.raises(LanguageError, match=message):
        compare(text, "The train was late because of the snow.", system="lexical")


def test_two_texts_in_one_language(caplog):
    assert detect_pair(*SENTENCES["de"]) == ("de", "de") and "both texts seem to be in German" in caplog.text


@pytest.mark.parametrize(
    ("langs", "codes"),
    [
        ("pt_BR-zh-Hant", "pt zh"),
        ("no-fil", "nb tl"),
        ("en-pt-br", "en pt"),
        ("zh_Hans_CN-jpn", "zh ja"),
        ("en-en", "en en"),
        ("iw-hye", "he hy"),
    ],
)
def test_locales_and_other_names(langs, codes):
    assert language_pair(langs) == tuple(codes.split())


@pytest.mark.parametrize("langs", ["es-en", "spa-eng", "es_ES-en_US", "ES-EN", "es-ES-en-GB", "Spanish-English"])
def test_language_names(langs):
    assert language_pair(langs) == ("es", "en")


@pytest.mark.parametrize("langs", ["es", "es-ES", "pt-BR", "xx-en", "es-en-fr", ""])
def test_bad_language_pairs(langs):
    with pytest.raises(LanguageError):
        language_pair(langs)
