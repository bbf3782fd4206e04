import json
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from conftest import DOCUMENTS, EXAMPLES, SENTENCES, python, write_documents

import clte
from clte.retrieval.runs import read_topics

TOPICS = EXAMPLES / "topics.es.tsv"
BEST = {"q1": "bees", "q2": "tides", "q3": "cards"}
TEXTS = [json.loads(line)["contents"] for line in DOCUMENTS.read_text().splitlines()]


@pytest.mark.parametrize(
    ("langs", "query", "best"),
    [
        ("es-en", "¿Cómo hacen miel las abejas?", "bees"),
        ("de-en", "Stahlkabel", "bridge"),
        ("es-en", "dos mil", "bridge"),
        ("it-en", "Etna", "volcano"),
        ("ru-en", "Как пчёлы делают мёд?", "bees"),
        ("zh-en", "是什么引起了海洋的潮汐？", "tides"),
        ("ar-en", "بطاقة الائتمان والبنك", "cards"),
        ("hi-en", "नेक्टर", "bees"),
        ("en-en", "erupting volcanoes", "volcano"),
    ],
)
def test_search(home, langs, query, best):
    assert clte.Searcher("mine", langs, home).search(query).hits[0].id == best


@pytest.mark.parametrize(
    ("langs", "query"),
    [("ru-en", "Брендисфилдом"), ("hi-en", "ब्रेंडिसफील्ड"), ("ar-en", "وبرنديسفيلد"), ("zh-en", "布兰迪斯菲尔德"), ("tr-en", "Brendisfield'de")],
)  # fmt: skip
def test_a_name_that_no_pack_has_is_found_by_its_sound(tmp_path, langs, query):
    texts = ["The inn at Marrowgate is old.", "The inn at Brendisfield is old.", "The inn at Brockton is old."]
    clte.build_index("en", [write_documents(tmp_path / "in", texts)], home=tmp_path, vectors=None)
    assert clte.Searcher("en", langs, tmp_path).ranking(query)[0][0] == "d1"


def test_words_that_stand_together_count_for_more(tmp_path):
    filler = "and so on " * 8
    texts = [f"steam {filler} engine {filler}", f"{filler} steam engine {filler}", "bread"]
    clte.build_index("en", [write_documents(tmp_path / "in", texts)], home=tmp_path, vectors=None)
    assert [name for name, _ in clte.Searcher("en", "es-en", tmp_path).ranking("motor de vapor")] == ["d1", "d0"]


def test_a_shorter_ranking_is_the_start_of_a_longer_one(tmp_path):
    texts = [f"steam {'and so on ' * (at % 7)} engine {'water ' * (at // 7)}" for at in range(160)]
    clte.build_index("en", [write_documents(tmp_path / "in", texts)], home=tmp_path, vectors=None)
    searcher = clte.Searcher("en", "es-en", tmp_path)
    whole = searcher.ranking("motor de vapor", 1000)
    assert len(dict(whole)) == 160 and [score for _, score in whole] == sorted(dict(whole).values(), reverse=True)
    assert all(searcher.ranking("motor de vapor", k) == whole[:k] for k in (1, 10, 100, 130))


def test_a_query_is_text_and_never_syntax(home):
    searcher = clte.Searcher("mine", "fr-en", home)
    assert searcher.ranking('+farine -levure (four)^9 "* ~ [') == searcher.ranking("farine levure four 9")
    assert searcher.ranking("-farine")[0][0] == "bread" and not searcher.ranking("id:volcanx")[1:]


@pytest.mark.parametrize("lang", ["ja", "ko", "ru", "vi", "ta", "zh"])
def test_an_index_in_another_script(tmp_path, lang):
    clte.build_index(lang, [write_documents(tmp_path / "in", SENTENCES[lang])], home=tmp_path, vectors=None)
    searcher = clte.Searcher(lang, f"en-{lang}", tmp_path)
    hits = [searcher.search(query).hits[0] for query in ("a book in the garden", "the morning train")]
    assert [hit.snippet for hit in hits] == SENTENCES[lang]


def test_a_long_query(home):
    assert clte.Searcher("mine", "es-en", home).ranking("abeja miel flor " * 1200)[0][0] == "bees"


def test_the_command_shows_titles_snippets_and_translations(run, home):
    shown = run("search", "¿Qué causa las mareas del océano?", "--index", "mine", "--home", home).stdout
    assert "océano → ocean" in shown and "1. Tides" in shown and "The moon pulls" in shown


def firsts(run_text):
    return {row[0]: row[2] for row in map(str.split, run_text.splitlines()) if row[3] == "1"}


def test_runs(run, home, tmp_path):
    options = ("--topics", TOPICS, "--index", "mine", "--langs", "es-en", "--home", home)
    assert firsts(run("search", *options).stdout) == BEST
    names = ("bread", "volcano", "bridge", "bees", "tides", "cards")
    (tmp_path / "run").write_text("".join(f"{q} Q0 {d} {n} {-n} x\n" for q in BEST for n, d in enumerate(names)))
    reranked = run("rerank", "run", *options).stdout
    scores = [float(line.split()[4]) for line in reranked.splitlines()[:6]]
    assert firsts(reranked) == BEST and scores == sorted(set(scores), reverse=True)


@pytest.mark.parametrize(
    "content",
    [
        "\ufeffMy topics\r\nQID\tQuery\r\n\r\n1\tsal, agua\r\n",
        'id;query\n1;"sal, agua"\n;\n',
        "1,sal, agua",
        "1\tsal, agua\tnote",
        'query,x,qid\n"sal, agua",y,1',
    ],
)
def test_topics_as_people_save_them(tmp_path, content):
    (tmp_path / "topics").write_bytes(content.encode())
    assert read_topics(tmp_path / "topics") == {"1": "sal, agua"}


def test_rerank_plain_texts():
    ranked = clte.rerank("¿Qué causa las mareas del océano?", TEXTS)
    assert ranked[0].index == 5 and 1 >= ranked[0].relevance_score > ranked[1].relevance_score >= 0
    assert (
        clte.rerank("¿Qué causa las mareas del océano?", TEXTS[5:], "es-en")[0].relevance_score
        == ranked[0].relevance_score
    )


@pytest.mark.parametrize(
    ("options", "analyzer"),
    [(["--storeRaw"], "porter"), ([], "porter"), (["--stemmer", "none", "--storeContents"], "none")],
)
@pytest.mark.slow
def test_an_index_from_pyserinis_command_line(tmp_path, options, analyzer):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "documents.jsonl").write_bytes(DOCUMENTS.read_bytes())
    code = "import clte, runpy; clte.start_java(); runpy.run_module('pyserini.index.lucene', run_name='__main__')"
    python(code, "--collection", "JsonCollection", "--input", tmp_path / "in", "--index", tmp_path / "out", *options)
    searcher = clte.Searcher(tmp_path / "out", "es-en")
    assert searcher.analyzer == analyzer
    assert searcher.search("una colonia con su reina").hits[0].id == "bees"


@pytest.mark.parametrize(
    "prelude",
    [
        "import pyterrier",
        "import pyserini",
        "import clte.service.pyterrier",
        "import clte; clte.start_java(); import pyserini.index.lucene",
    ],
)
@pytest.mark.slow
def test_a_pyterrier_pipeline_in_any_import_order(home, prelude):
    pytest.importorskip("pyterrier")
    code = f"""{prelude}
import sys, pandas, pyterrier as pt, clte
from clte.service.pyterrier import Reranker, Retriever
home = sys.argv[1]
topics = pandas.DataFrame([["q1", "la miel de las abejas"]], columns=["qid", "query"])
found = (Retriever("mine", "es-en", home=home) % 3 >> Reranker("es-en", "mine", home=home))(topics)
texts = Reranker("es-en")(found.assign(text=["stone", "honey bees"]))
print(list(found.docno), list(found["rank"]), list(texts.docno), clte.rerank("miel", ["sea", "honey"], "es-en")[0].index)
"""
    assert python(code, home) == "['bees', 'bread'] [0, 1] ['bread', 'bees'] 1\n"


def test_threads_do_not_mix_up_indexes(home):
    searchers = [clte.Searcher("mine", "es-en", home), clte.Searcher("es", "en-es", home)]
    jobs = [(searchers[n % 2], ("miel y agua", "stone and water")[n % 2] + f" {n}") for n in range(400)]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            found = list(pool.map(lambda job: job[0].search(job[1]), jobs))
    finally:
        sys.setswitchinterval(interval)
    assert found == [searcher.search(query) for searcher, query in jobs]
