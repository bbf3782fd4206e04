"""Each form of a query finds the text that it seeks, in the engine that it is for."""

import random
from types import SimpleNamespace

import pytest
from conftest import write_documents

import clte
from clte.indexer.jvm import as_java, directory, java
from clte.indexer.reader import LuceneReader

PHRASES = [
    ("potato", "en-fr", "Une pomme de terre cuit."),
    ("waterfall", "en-fr", "Un cours d'eau passe."),
    ("computer", "en-vi", "Cái máy tính này."),
    ("warning", "en-vi", "Có cảnh báo."),
    ("`path/to/the/file`", "es-en", "Open path/to/the/file now."),
    ('`say "a\\b" && OR`', "es-en", 'We say "a\\b" && OR so.'),
]
"""Each text holds one thing that its query seeks."""
_SIGNS = [*"+-!(){}[]^\"~*?:\\/`<>=$'", " ", " AND ", " NOT ", " OR ", " TO ", "&&", "||", "\\u00", "a:b", "x_y", "\n"]
ODD_QUERIES = [f"{sign}miel" for sign in ("-", "!", "NOT ", "zzzz AND ", "+zzzz ", "title:", '"zzzz ')] + [
    "miel " + "".join(random.Random(seed).choices(_SIGNS, k=12)) for seed in range(60)
]


def analyzers(lang):
    """The standard one, and the one that Pyserini has for the language, which drops stop words."""
    yield "none", java(".analysis.standard.StandardAnalyzer")()
    if lang == "en":
        yield "porter", java("io.anserini.analysis.DefaultEnglishAnalyzer").newDefaultInstance()
    if lang == "fr":
        yield "language", java("io.anserini.analysis.AnalyzerMap").getLanguageSpecificAnalyzer(lang)


def indexed(folder, analyzer, text):
    writer = java(".index.IndexWriter")(directory(folder), java(".index.IndexWriterConfig")(analyzer))
    document, stored = java(".document.Document")(), java(".document.Field$Store").YES
    document.add(java(".document.StringField")("id", "d0", stored))
    document.add(java(".document.TextField")("contents", text, stored))
    writer.addDocument(as_java("java.lang.Iterable", document))
    writer.close()
    return LuceneReader(folder)


def parsed(analyzer, query, langs):
    return java(".queryparser.classic.QueryParser")("other", analyzer).parse(clte.query(query, langs, "lucene"))


@pytest.mark.parametrize(("query", "langs", "text"), PHRASES)
def test_a_translation_is_found_in_prose(tmp_path, query, langs, text):
    for name, analyzer in analyzers(langs[3:]):
        assert indexed(tmp_path / name, analyzer, text).count(parsed(analyzer, query, langs)) == 1, name
        if name != "none":
            assert clte.Searcher(tmp_path / name, langs, analyzer=name).ranking(query), name
    clte.build_index(langs[3:], [write_documents(tmp_path / "in", [text])], name="x", home=tmp_path, vectors=None)
    assert clte.Searcher("x", langs, tmp_path).ranking(query)


def test_json_has_translations_as_prose_writes_them():
    sought = {text for one in clte.query("potato waterfall", "en-fr")["groups"] for text in one["translations"]}
    assert {"pomme de terre", "cours d'eau"} <= sought


def test_no_word_of_a_query_is_an_operator(tmp_path):
    for name, analyzer in analyzers("en"):
        reader = indexed(tmp_path / name, analyzer, "Bees make honey.")
        assert not [query for query in ODD_QUERIES if reader.count(parsed(analyzer, query, "es-en")) != 1]
    searcher = clte.Searcher(tmp_path / "porter", "es-en")
    assert not [query for query in ODD_QUERIES if not searcher.ranking(query)]


WHOLE = {"timed_out": False, "_shards": {"total": 3, "successful": 3, "skipped": 1, "failed": 0}}
WHOLE |= {"hits": {"hits": [{"_id": "a", "_score": 1.0}]}}


def ranking(*responses):
    client = SimpleNamespace(transport=SimpleNamespace(hosts=[{}]), msearch=lambda **_: {"responses": responses})
    client.field_caps = lambda **_: {"fields": {"contents": {"text": {}}}}
    return clte.OpenSearchSearcher(client, "mine", "es-en").ranking("miel")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"timed_out": True}, "ran out of time"),
        ({"terminated_early": True}, "stopped early"),
        ({"_shards": {"total": 3, "successful": 2}}, "2 of 3 shards"),
        ({"_shards": {"total": 3, "successful": 3, "failed": 1, "failures": [{"reason": {"reason": "x"}}]}}, r"\(x\)"),
        ({"_clusters": {"total": 2, "successful": 1, "skipped": 1}}, "1 of 2 clusters"),
        ({"_clusters": {"total": 2, "successful": 1, "skipped": 0, "partial": 1}}, "1 of 2 clusters"),
    ],
)
def test_a_partial_answer_is_refused(change, cause):
    with pytest.raises(clte.UnavailableError, match=f"only part of the hits: .*{cause}"):
        ranking(WHOLE | change)


def test_only_a_whole_answer_is_taken():
    assert ranking(WHOLE | {"terminated_early": False, "_clusters": {"total": 2, "successful": 2}}) == [("a", 1.0)]
    with pytest.raises(clte.UnavailableError, match="answered 0 of 1"):
        ranking()
