import bz2
import gzip
import io
import json
import math
import random

import numpy as np
import pytest
from conftest import DATA, DUMP, json_rows, needs_data, python, write_documents

import clte
from clte.indexer import random_indexing
from clte.indexer.dumps.extract import extract
from clte.indexer.random_indexing import signatures
from clte.language.terms import terms_for


def terms(text, lang):
    return terms_for(lang).of(text)


TOPICS = (
    ("cat dog horse", "eats sleeps runs", "grass meat barn field"),
    ("piano violin flute", "sounds plays", "concert melody orchestra"),
)


def corpus(count=120):
    rng = random.Random(0)
    topics = [rng.choice(TOPICS) for _ in range(count)]
    return [" ".join(f"The {' '.join(rng.choice(s.split()) for s in topic)}." for _ in range(4)) for topic in topics]


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    home = tmp_path_factory.mktemp("corpus")
    texts = [*corpus(), "Send an e-mail to the cats."]
    clte.build_index("en", [write_documents(home / "in.jsonl", texts)], home=home, shard_bytes=3000, workers=1)
    return clte.WikiIndex("en", home), [terms(text, "en") for text in texts]


@pytest.mark.parametrize("word", ["cat", "Cats", "the", "violin", "e-mail", "unseen"])
def test_df_and_windows_equal_a_brute_force_count(index, word):
    index, documents = index
    phrase = terms(word, "en")
    windows = [
        (f"d{number}", tuple(words[max(0, at - 2) : at]), tuple(words[at + len(phrase) :][:2]))
        for number, words in enumerate(documents)
        for at in range(len(words))
        if words[at : at + len(phrase)] == phrase
    ]
    df = len({name for name, *_ in windows})
    assert index.df(word) == df
    assert index.idf(word) == pytest.approx(math.log(len(documents) / (df or 0.5)))
    assert sorted((w.document, w.left, w.right) for w in index.windows(word, size=2)) == sorted(windows)


@pytest.mark.parametrize(
    ("lang", "text", "words"),
    [
        ("es", "Ríos y mares.", ["río", "Ríos", "RÍOS", "ríos"]),
        ("de", "Alte Häuser", ["haus", "HÄUSER", "häuser"]),
        ("el", "ΟΔΟΣ και δρόμος", ["δρόμος", "ΔΡΌΜΟΣ", "Δρόμος"]),
        ("tr", "İSTANBUL IŞIK", ["istanbul", "ışık", "İstanbul"]),
        ("zh", "我的電腦", ["电脑", "電腦"]),
    ],
)
def test_capitals_and_variants_do_not_change_a_term(tmp_path, lang, text, words):
    clte.build_index(lang, [write_documents(tmp_path / "in", [text, "x"])], home=tmp_path, vectors=None)
    assert [clte.WikiIndex(lang, tmp_path).df(word) for word in words] == [1] * len(words)


def test_any_wikipedias_namespaces_come_from_its_dump(tmp_path):
    names = '<namespace key="6">Faili</namespace><namespace key="14">Jamii</namespace>'
    pages = [("Mto", "[[Faili:Mto|thumb|picha]]Mto ni maji.[[Jamii:Mito]] [[Picha:a.jpg|x]]"), ("Jamii:Mito", "x")]
    body = "".join(f"<page><title>{a}</title><revision><text>{b}</text></revision></page>" for a, b in pages)
    (tmp_path / "dump").write_text(f'<mediawiki xml:lang="sw"><namespaces>{names}</namespaces>{body}</mediawiki>')
    assert [row["contents"] for row in extracted(tmp_path / "dump", "sw")] == ["Mto ni maji."]


def test_neighbours_share_contexts(index):
    assert {word for word, _ in index[0].neighbours("cat", 2)} == {"dog", "horse"}


def test_document_contexts(tmp_path):
    source, settings = write_documents(tmp_path / "in.jsonl", corpus()), clte.VectorSettings("documents")
    clte.build_index("en", [source], home=tmp_path, vectors=settings)
    found = {word for word, _ in clte.WikiIndex("en", tmp_path).neighbours("piano", 5)}
    assert len(found) == 5 and found < {"the", *terms(" ".join(TOPICS[1]), "en")}


@pytest.mark.parametrize("contexts", ["windows", "documents"])
def test_a_common_word_is_summed_from_a_sample_that_does_not_depend_on_the_memory(tmp_path, monkeypatch, contexts):
    source, found = write_documents(tmp_path / "in.jsonl", corpus()), []
    for name, enough, memory in (("whole", 10**6, 100), ("sampled", 20, 100), ("in-blocks", 20, 0.01)):
        monkeypatch.setattr(random_indexing, "_ENOUGH", enough)
        clte.build_index(
            "en", [source], name=name, home=tmp_path, vectors=clte.VectorSettings(contexts), memory_mb=memory, workers=1
        )
        found.append(clte.WikiIndex(name, tmp_path).vectors.matrix)
    assert (found[1] == found[2]).all() and (found[0] != found[1]).any() and found[1].any(axis=1).all()


def test_a_signature_depends_on_its_term_alone():
    first, second = (signatures(names, clte.VectorSettings()).toarray() for names in (["a", "b"], ["c", "a"]))
    assert (first[0] == second[1]).all() and (first[0] != first[1]).any()
    assert np.abs(first[0]).sum() == clte.VectorSettings.nonzeros


def test_pyserinis_own_reader_opens_the_index(home):
    code = """
import sys, clte
clte.start_java()
from pyserini.index.lucene import LuceneIndexReader
reader = LuceneIndexReader(sys.argv[1])
print(reader.stats()["documents"], reader.get_term_counts("agua", analyzer=None)[0], reader.doc("3").raw())
"""
    assert python(code, clte.WikiIndex("es", home).path).startswith('4 4 {"id": "3", "title": "Puente"')


def extracted(path, lang="es"):
    out = io.BytesIO()
    extract(lang, [path], out, workers=1)
    return json_rows(out.getvalue().decode())


def multistream(data):
    return b"".join(bz2.compress(part) for part in data.replace(b"<page>", b"\0<page>").split(b"\0"))


@pytest.mark.parametrize(
    "pack", [bz2.compress, gzip.compress, multistream, lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n")]
)
def test_every_container_gives_the_same_articles(tmp_path, pack):
    (tmp_path / "dump").write_bytes(pack(DUMP.read_bytes()))
    articles = extracted(tmp_path / "dump")
    assert articles == extracted(DUMP)
    assert [article["title"] for article in articles] == ["Aquisgrán", "Río", "Puente", "Montaña"]


def test_one_bz2_stream_is_shared_between_shards(tmp_path):
    rng = random.Random(0)
    texts = [" ".join(str(rng.random()) for _ in range(50)) for _ in range(600)]
    (tmp_path / "in.bz2").write_bytes(bz2.compress(write_documents(tmp_path / "in", texts).read_bytes(), 1))
    clte.build_index("en", [tmp_path / "in.bz2"], home=tmp_path, vectors=None, workers=1, shard_bytes=120_000)
    reader = clte.WikiIndex("en", tmp_path).reader
    assert [reader.document(number).text for number in range(reader.size)] == texts


def test_cirrus_and_wikiextractor_files_in_a_folder(tmp_path):
    rows = [{"index": {"_id": "7"}}, {"page_id": 7, "namespace": 0, "title": "Mar", "text": "Agua salada."}]
    (tmp_path / "a.json.bz2").write_bytes(bz2.compress("\n".join(map(json.dumps, rows)).encode()))
    (tmp_path / "wiki_00").write_text('<doc id="8" url="x" title="Sol">\nSol\n\nUna estrella.\n</doc>\n')
    assert [(row["id"], row["contents"]) for row in extracted(tmp_path)] == [
        ("7", "Agua salada."),
        ("8", "Una estrella."),
    ]


def test_a_page_over_the_limit_is_skipped_and_counted(tmp_path):
    source = write_documents(tmp_path / "in.jsonl", ["a b", "x " * 2_100_000, "c d"])
    built = clte.build_index("en", [source], home=tmp_path, vectors=None)
    assert (built["documents"], built["skipped"]) == (2, 1)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data[:-400], r"line \d+: the file is cut short"),
        (lambda data: bz2.compress(data)[:-60], "cut short"),
        (lambda data: gzip.compress(data)[:-60], "cut short"),
        (lambda data: data.replace(b"<ns>0", b"<ns>1"), "no articles"),
        (lambda data: data.replace(b"Teide", b"&teide;"), r"line \d+: this page is not well-formed"),
        (lambda data: b'{"id": "1", "contents": "a"}\n{"id": "2"}\n', 'line 2: each line needs an "id"'),
        (lambda data: b"", "no articles"),
    ],
)
def test_a_bad_dump_is_named_and_harms_nothing(tmp_path, spoil, message):
    clte.build_index("es", [DUMP], home=tmp_path, vectors=None)
    (tmp_path / "bad").write_bytes(spoil(DUMP.read_bytes()))
    with pytest.raises(clte.InputError, match=f"bad.*{message}"):
        clte.build_index("es", [tmp_path / "bad"], home=tmp_path, vectors=None)
    assert clte.WikiIndex("es", tmp_path).df("agua") == 4


@pytest.mark.slow
@needs_data
@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("enwiki-pages-articles1.xml-p10p30302.bz2", 106),
        ("enwiki-schema-0.6.xml.bz2", 135),
        ("enwiki-minidump.xml.bz2", 24),
        ("enwiki-tables-no-siteinfo.xml.bz2", 5),
        ("dewiki-sample.xml.bz2", 118),
        ("frwiki-sample.xml.bz2", 21),
        ("itwiki-sample.xml.gz", 608),
        ("eswiki-schema-0.4.xml", 9),
        ("eswiki-minidump.xml.bz2", 1),
        ("hywiki-first-pages.xml.bz2", 279),
        ("jawiki-first-pages.xml.bz2", 189),
        ("elwiki-first-pages.xml.bz2", 524),
        ("aawiki-schema-0.11.xml.bz2", 1),
    ],
)
def test_real_dumps(name, count):
    assert len(extracted(DATA / "dumps" / name, name[:2])) == count
