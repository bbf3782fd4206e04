"""Queries as people type them, and their forms for other engines."""

import json
import random

import numpy as np
import pytest
from conftest import python

import clte
from clte.indexer.jvm import java
from clte.language.codes import BUILT_IN
from clte.matcher.packs.slurs import slurs
from clte.matcher.packs.store import shipped_pack
from clte.retrieval.runs import read_topics, run_lines


def groups(query, langs="es-en"):
    return {one["word"]: one for one in clte.query(query, langs)["groups"]}


@pytest.mark.parametrize(
    ("langs", "typed", "proper"),
    [
        ("es-en", "maquina de vapor", "máquina de vapor"),
        ("es-en", "Fotosintesis", "Fotosíntesis"),
        ("fr-en", "electricite", "électricité"),
        ("pt-en", "educacao", "educação"),
        ("el-en", "ηλεκτρισμος", "ηλεκτρισμός"),
    ],
)
def test_accents_that_were_left_out(langs, typed, proper):
    assert groups(typed, langs) == groups(proper, langs)


@pytest.mark.parametrize("code", ["C++", "C#", ".NET", "E-1042", "max_size", "2.10.1", "setup.py"])
def test_a_code_is_not_translated(code):
    found = groups(f"error en {code}")
    assert set(found) == {"error", code} and found[code]["translations"] == {code: 1}


@pytest.mark.parametrize(
    ("query", "langs", "sought"),
    [
        ("2,5 Millionen Einwohner", "de-en", {"2500000", "2,500,000", "2.5"}),
        ("500万人", "zh-en", {"5000000", "5,000,000", "5"}),
        ("5 million people", "en-zh", {"5000000", "5,000,000", "500"}),
        ("1.2 billion people", "en-es", {"1200000000", "1.200.000.000", "1200", "1.200", "1,2"}),
        ("3.000 Meter", "de-en", {"3000", "3,000"}),
        ("1.234.567 Einwohner", "de-en", {"1234567", "1,234,567"}),
    ],
)
def test_a_number_is_sought_as_the_documents_would_write_it(query, langs, sought):
    assert [set(one["translations"]) for one in groups(query, langs).values() if one["kind"] == "number"] == [sought]


@pytest.mark.parametrize(
    ("query", "candidates", "lang"),
    [
        ("volcán", [], "es"),
        ("maquina de vapor", [], "es"),
        ("Dampfmaschine", [], "de"),
        ("steam engine", [], "en"),
        ("E-1042", [], "en"),
        ("пчёлы", [], "ru"),
        ("burro", ["it", "de"], "it"),
        ("burro", ["es", "de"], "es"),
        ("honey bees", ["es", "de"], "en"),
    ],
)
def test_the_language_of_keywords(query, candidates, lang):
    assert clte.query(query, "en", candidates=candidates)["langs"] == f"{lang}-en"


@pytest.mark.parametrize(("query", "langs"), [("peste negra", "es-en"), ("agujero negro", "es-en"), ("black", "en-it")])
def test_no_slur_is_sought(query, langs):
    sought = json.dumps([clte.query(query, langs, kind) for kind in ("opensearch", "lucene")], ensure_ascii=False)
    assert not [word for word in slurs(langs[3:]) if f'"{word}"' in sought or f"{word}~" in sought]


def test_a_verb_is_sought_as_its_lemma_and_not_as_the_word_that_it_looks_like():
    found = groups("Die Kinder fanden den Schlüssel und kamen nach Hause.", "de-en")
    for form, meant, other in (("fanden", "find", "damn"), ("kamen", "come", "stone")):
        assert meant in found[form]["translations"] and other not in found[form]["translations"]
    assert found["fanden"]["weight"] < found["Schlüssel"]["weight"]


@pytest.mark.slow
def test_no_pack_translates_into_a_slur():
    for pack in (shipped_pack(lang) for lang in BUILT_IN if lang != "en"):
        english = {word for slur in slurs(pack.lang) for word in pack.to_english.get(slur)}
        assert not [word for word in english if slurs(pack.lang) & pack.from_english.get(word).keys()]


def test_lucenes_own_parser_finds_only_the_named_field():
    parser, rng = (
        java(".queryparser.classic.QueryParser")("other", java(".analysis.standard.StandardAnalyzer")()),
        random.Random(0),
    )
    for _ in range(100):
        query = "miel " + "".join(rng.choices([*'+-!(){}[]^"~*?:\\/` ', "AND", "x_y", "Madrid", "&&", "a:b"], k=12))
        parsed = parser.parse(clte.query(query, "es-en", "lucene", ["my-text"])).toString()
        assert "my-text:honey" in parsed and "other:" not in parsed and "+" not in parsed, query


def test_a_query_needs_no_java():
    code = "import sys, clte; print(clte.query('miel', 'es-en', 'opensearch').keys(), 'jnius' in sys.modules)"
    assert python(code) == "dict_keys(['query']) False\n"


@pytest.mark.parametrize(
    "content",
    [
        "<top>\n<num> Number: 051\n<title> Topic: sal &amp;\n agua\n<desc> Description:\nMás.\n</top>",
        "<top><num>51</num><ES-title>sal &amp; agua</ES-title></top>",
        '<topics><topic number="51" type="x"><query>sal &amp; agua</query></topic></topics>',
        '{"_id": "51", "text": "sal & agua", "metadata": {}}\n',
    ],
)
def test_topics_as_trec_and_beir_write_them(tmp_path, content):
    (tmp_path / "topics").write_text(content, encoding="utf-8")
    assert read_topics(tmp_path / "topics") == {"51": "sal & agua"}


@pytest.mark.parametrize("score", [0, 0.5, 17.123456, 4000.25])
def test_tied_scores_keep_their_order_as_float32(score):
    scores = np.array(
        [line.split()[4] for line in run_lines("q", [(str(n), score) for n in range(1000)], "x")], np.float32
    )
    assert (np.diff(scores) < 0).all()
