import random
import re

import mwparserfromhell
import pytest

from clte.indexer.dumps.wikitext import Cleaner


def clean(text, lang="en"):
    return Cleaner(lang).clean(text)[0]


@pytest.mark.parametrize(
    ("lang", "wikitext", "prose"),
    [
        ("en", "'''Bold''' [[target|label]] and [[dog]]s", "Bold label and dogs"),
        ("en", "A<ref name=x>note {{cite|a=b}}</ref> fact.<ref name=x/><!-- hidden -->", "A fact."),
        ("en", "[[File:A.jpg|thumb|200px|A [[nested|deep]] caption]]Text[[Category:X]]", "Text"),
        ("de", "[[Datei:A.jpg|mini|Bild]]Ein Text[[Kategorie:X]]", "Ein Text"),
        ("fr", "[[Fichier:A.jpg|vignette|Vue]]Un texte", "Un texte"),
        ("en", "Before\n{| class=x\n|-\n| a\n{|\n| b\n|}\n|}\nAfter", "Before\nAfter"),
        ("en", "12{{unknown}}34 and one{{x|y}}two", "12 34 and one two"),
        ("en", "{{convert|66|km|mi}} on {{birth date|1756|1|27}}", "66 km on 27 January 1756"),
        ("en", "{{lang|fr|eau}} [https://example.org site] &amp; x", "eau site & x"),
        (
            "fr",
            "le {{date|14|juillet|1789}}, {{unité|3.5|km}}, au {{s|XIX}}",
            "le 14 juillet 1789, 3,5 km, au XIXe siècle",
        ),
        ("es", "el {{fecha|27|1|1756}} en el {{siglo|XVIII}}", "el 27 de enero de 1756 en el siglo XVIII"),
        ("it", "{{formatnum:1234}} abitanti a {{M|12|km}}", "1234 abitanti a 12 km"),
        ("ru", "{{birth date|1756|1|27}}", "27 января 1756\u202fг."),
        ("ja", "{{birth date|1756|1|27}}", "1756年1月27日"),
        ("de", "{{enS|water}} auf {{Höhe|520}}", "water auf 520 m"),
        ("fr", "{{colonnes|nombre=3|\n* Un nom\n* Un autre", "Un nom\nUn autre"),
        ("en", "== Title ==\n* one | two", "Title\none ; two"),
    ],
)
def test_prose(lang, wikitext, prose):
    assert clean(wikitext, lang) == prose


def test_language_links():
    assert Cleaner("es").clean("Texto [[en:Aachen]] [[no:Aken]] [[eo:Akeno]]") == (
        "Texto",
        {"en": "Aachen", "nb": "Aken"},
    )


def random_wikitext(rng, depth=0):
    def word():
        return "".join(rng.choices("bcdfghjk", k=6))

    def inner():
        return random_wikitext(rng, depth + 1) if depth < 3 else word()

    makers = [
        word,
        word,
        lambda: f"[[{word()}]]",
        lambda: f"[[{word()}|{word()} {word()}]]",
        lambda: f"{{{{box{word()}|a={inner()}|{inner()}}}}}",
        lambda: f"''{word()}''",
        lambda: f"'''{word()}'''",
        lambda: f"<!-- {word()} -->",
        lambda: f"<small>{word()}</small>",
        lambda: f"[https://example.org/{word()} {word()}]",
    ]
    return " ".join(rng.choice(makers)() for _ in range(rng.randrange(1, 6)))


def test_agrees_with_mwparserfromhell():
    rng = random.Random(0)
    for _ in range(300):
        text = random_wikitext(rng)
        assert clean(text).split() == mwparserfromhell.parse(text).strip_code().split(), text


def test_broken_markup_leaks_no_brackets():
    rng, pieces = random.Random(1), ["{{", "}}", "[[", "]]", "|", " a ", "<ref>", "</ref>", "\n", "''", "File:", "="]
    for _ in range(2000):
        text = "".join(rng.choices(pieces, k=rng.randrange(14)))
        assert not re.search(r"\{\{|\}\}|\[\[|\]\]|</?ref|\x00", clean(text)), text


@pytest.mark.parametrize(
    "opener", ["{{", "[[File:a|", "<ref>", "{{nowrap|a", "[http://a ", "(", "<a ", "{|\n", "'", " |"]
)
def test_deep_or_unclosed_markup_ends(opener):
    """A quadratic scan of these 100,000 marks would take many minutes."""
    assert clean("Start\n" + opener * 100_000 + "}}]]" * 1000).startswith("Start")
