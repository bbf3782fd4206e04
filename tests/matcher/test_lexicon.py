import gzip
import json

import pytest

import clte
from clte.matcher.lexicons.added import remove_lexicon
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


def test_dictd(tmp_path):
    (tmp_path / "d.dict.dz").write_bytes(gzip.compress(b"zarandajo /x/\n1. trifle, bauble\n"))
    (tmp_path / "d.index").write_text("zarandajo\tA\tg\n")
    clte.add_lexicon("es-en", tmp_path / "d.index", home=tmp_path)
    assert sorted(texts("es-en", "zarandajo", tmp_path)) == ["bauble", "trifle"]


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
