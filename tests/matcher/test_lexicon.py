import gzip
import json
import string

import pytest
from conftest import write_files

import clte
from clte.matcher.lexicons.added import remove_lexicon
from clte.matcher.lexicons.dictionary_files import read_dictionary
from clte.matcher.lexicons.lexicon import list_lexicons
from clte.matcher.packs.store import shipped_pack

TEI = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>
<entry><form><orth>zarandajo</orth></form><sense><cit type="trans"><quote>odd trifle</quote></cit></sense></entry>
</body></text></TEI>"""


def texts(langs, word, home=None):
    return [one.text for one in clte.Lexicon(langs, home).lookup(word)]


@pytest.mark.parametrize(
    ("langs", "word", "translation"),
    [
        ("es-en", "Perros", "dog"),
        ("en-it", "water", "acqua"),
        ("fr-en", "maison", "house"),
        ("de-en", "Häuser", "house"),
        ("ru-en", "собаки", "dog"),
        ("en-ja", "water", "水"),
        ("zh-ko", "學校", "학교"),
        ("es-de", "agua", "wasser"),
        ("es-en", "Estados Unidos", "united states"),
    ],
)
def test_the_shipped_lexicon(langs, word, translation):
    assert translation in texts(langs, word)[:3]


def test_the_shipped_lexicons_size():
    assert all(
        sum(" " not in key for key in shipped_pack(lang).keys) > 30_000 for lang in ("en", "es", "it", "fr", "de")
    )


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tsv", "zarandajo\todd trifle\n"),
        ("a.csv", '\ufeffMy words\r\nSpanish;English\r\n\r\nzarandajo;"odd trifle"\r\nsol;sun\r\n'),
        ("a.csv", "en,es\nodd trifle,zarandajo\n"),
        ("a.txt", "# notes\nzarandajo {m} | zarandajos :: odd trifle [coll.]; bauble | trifles\n"),
        ("a.tei", TEI),
    ],
)
def test_dictionary_files(tmp_path, name, content):
    (tmp_path / name).write_bytes(content.encode())
    clte.add_lexicon("es-en", tmp_path / name, name="mine", home=tmp_path)
    assert "odd trifle" in texts("es-en", "zarandajo", tmp_path)
    assert texts("en-es", "Odd trifle", tmp_path) == ["zarandajo"]
    assert list_lexicons(tmp_path)[-1]["name"] == "mine"
    remove_lexicon("mine", tmp_path)
    assert texts("es-en", "zarandajo", tmp_path) == []


def write_dictd(folder, articles):
    digits, content, index = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/", b"", ""
    for headword, text in articles.items():
        numbers = (digits[n // 64] + digits[n % 64] for n in (len(content), len(text.encode())))
        content, index = content + text.encode(), index + "\t".join((headword, *numbers)) + "\n"
    write_files(folder, {"d.dict.dz": gzip.compress(content), "d.index": index})
    return folder / "d.index"


@pytest.mark.parametrize(
    ("about", "article"),
    [
        ("", 'trasto /x/\n1. trifle, bauble\n2. odd thing\n   "un trasto" - a toy\n'),
        (
            "FreeDict+WikDict",
            "trasto //ˈtɾas.to// <n, masc>\ntrifle, [[bauble]], [[odd]] [[things|thing]]\ncosa inútil\n",
        ),
        (
            "FreeDict+WikDict",
            "trasto /x/ <n>\n1. trifle, bauble 2.\ncosa\n 3.\n1. persona\n2. odd thing\nmueble viejo\n",
        ),
        (
            "dict.tu-chemnitz.de",
            "trasto\n {m} (de\ncocina)\n   trifle; bauble (for sth.) [coll.]; odd\nthing; Well, it is junk.\n",
        ),
    ],
)
def test_dictd(tmp_path, about, article):
    path = write_dictd(tmp_path, {"00databaseinfo": about, "trasto": article, "ito": "ito <suffix>\nlet\n"})
    assert sorted(read_dictionary(path)) == [("trasto", one) for one in ("bauble", "odd thing", "trifle")]


def test_a_dictd_of_another_layout_is_refused(tmp_path):
    articles = {"sol": "sol\nsun\n", "mar": "mar\n     sea\n", "luz": "luz\n     light\n"}
    with pytest.raises(clte.InputError, match="not laid out as"):
        clte.add_lexicon("es-en", write_dictd(tmp_path, articles), home=tmp_path)


def test_wikdicts_tei(tmp_path):
    entry = """<entry><form><orth>trasto</orth><form type="infl"><orth>trastos</orth></form></form><sense>
    <cit type="trans"><quote>хла́м</quote><quote>[[утиль]]</quote></cit><sense><def>cosa</def></sense></sense></entry>
    <entry><form><orth>ito</orth></form><gramGrp><pos>suffix</pos></gramGrp><cit type="trans"><quote>ик</quote></cit></entry>"""
    write_files(tmp_path, {"a.tei": f'<TEI xmlns="http://www.tei-c.org/ns/1.0">{entry}</TEI>'})
    assert list(read_dictionary(tmp_path / "a.tei")) == [("trasto", "хлам"), ("trasto", "утиль")]


def test_added_entries_are_triangulated_and_matched_at_once(tmp_path):
    assert clte.compare("zarandajo", "Hund", "es-de", "celi-3", home=tmp_path).match_scores["t1_to_t2"] == 1
    (tmp_path / "a.tsv").write_text("zarandajo\tdog\n")
    clte.add_lexicon("es-en", tmp_path / "a.tsv", home=tmp_path)
    assert clte.compare("zarandajo", "Hund", "es-de", "celi-3", home=tmp_path).match_scores["t1_to_t2"] == 0


def test_an_added_phrase_in_a_script_without_spaces(tmp_path):
    (tmp_path / "a.tsv").write_text("蓝色花园火车\tzarandajo\n", encoding="utf-8")
    clte.add_lexicon("zh-es", tmp_path / "a.tsv", home=tmp_path)
    assert clte.compare("蓝色花园火车", "zarandajo", "zh-es", "celi-3", home=tmp_path).match_scores["t1_to_t2"] == 0


def test_a_bad_dictionary_leaves_the_stored_one(tmp_path):
    (tmp_path / "a.tsv").write_text("zarandajo\ttrifle\n")
    clte.add_lexicon("es-en", tmp_path / "a.tsv", home=tmp_path)
    (tmp_path / "a.tsv").write_text("sol\tsun\nmar\tsea\nluna\n")
    with pytest.raises(clte.InputError, match=r"a\.tsv, line 3"):
        clte.add_lexicon("es-en", tmp_path / "a.tsv", home=tmp_path)
    assert texts("es-en", "zarandajo", tmp_path) == ["trifle"]


def test_links_and_redirects_translate_names(home):
    assert texts("en-es", "Aachen", home)[0] == "aquisgrán"
    for name in ("Aquisgrán", "Aquisgrana"):
        word = clte.compare(f"Vive en {name}.", "She lives in Aachen.", "es-en", "celi-3", home=home).words["t1"][-1]
        assert (word.kind, word.counterpart) == ("name", "Aachen")


def test_a_shared_wikidata_item_translates(tmp_path):
    for lang, title in (("de", "Lüttichau"), ("fr", "Liègeville")):
        row = {"page_id": 1, "namespace": 0, "title": title, "text": "a b", "wikibase_item": "Q1"}
        (tmp_path / lang).write_text(json.dumps(row))
        clte.build_index(lang, [tmp_path / lang], home=tmp_path, vectors=None)
    assert texts("de-fr", "Lüttichau", tmp_path) == ["liègeville"]
