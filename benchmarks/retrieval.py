"""Cross-language search and reranking on XQuAD, with the built-in packs alone.

The figures are for the questions on every second paragraph. `--fitting` takes the others, on which the settings
were chosen. With CLTE_TEST_OPENSEARCH a real server is measured too; `--rerank` adds the slow reranking by the judge.
"""

import json
import random
import sys
import tempfile

from harness import seconds

import ir_measures
from corpora import DATA
from opensearch_server import PREFIX, opensearch
from opensearchpy import OpenSearch

import clte
from clte.indexer.analyzers import make_analyzer
from clte.indexer.jvm import java
from clte.retrieval.runs import read_topics

QRELS = list(ir_measures.read_trec_qrels(str(DATA / "retrieval/xquad.qrels")))
DOCUMENTS = DATA / "retrieval/xquad.en.jsonl"
MEASURE = ir_measures.RR @ 10
OTHERS = random.Random(0).sample([f"p{number}" for number in range(240)], 240)
"""What a ranker that scores every document would put after those that share a word with the query."""
Run = dict[str, list[tuple[str, float]]]


LANGUAGES = "ar de el es hi ro ru tr vi zh".split()


def mrr(run: Run) -> float:
    scored = {topic: {name: -float(rank) for rank, (name, _) in enumerate(hits)} for topic, hits in run.items()}
    return ir_measures.calc_aggregate([MEASURE], [one for one in QRELS if one.query_id in run], scored)[MEASURE]


def untranslated(searcher: clte.Searcher, query: str) -> list[tuple[str, float]]:
    """BM25 with the query's own words."""
    builder, reader = java(".search.BooleanQuery$Builder")(), searcher.reader
    for term in make_analyzer("lemmas", "en")(query):
        builder.add(reader.phrase([term]), java(".search.BooleanClause$Occur").SHOULD)
    return [(reader.document(number).id, score) for number, score in reader.top(builder.build(), 100)]


def questions(lang: str) -> dict[str, str]:
    """By their paragraph, so that the halves share none."""
    topics, half = read_topics(DATA / f"retrieval/xquad.topics.{lang}.tsv"), int("--fitting" not in sys.argv)
    paragraphs = list(dict.fromkeys(one.doc_id for one in QRELS))[half::2]
    return {one.query_id: topics[one.query_id] for one in QRELS if one.doc_id in paragraphs}


def searching(searcher: clte.Searcher, topics: dict[str, str]) -> float:
    run: Run = {}
    times = [seconds(lambda: run.update({t: searcher.ranking(q, 10) for t, q in topics.items()})) for _ in range(2)]
    speeds = f"{len(topics) / times[0]:.0f} queries/s at first, {len(topics) / times[1]:.0f} warm"
    print(f"{searcher.matcher.langs[0]}: MRR@10 {mrr(run):.3f} on {len(topics)} questions; {speeds}", flush=True)
    return mrr(run)


def reranking(searcher: clte.Searcher, topics: dict[str, str]) -> None:
    plain = {topic: untranslated(searcher, query) for topic, query in topics.items()}
    filled = {t: list(dict.fromkeys([*dict(hits), *OTHERS]))[:100] for t, hits in plain.items()}
    found = sum(one.doc_id in dict(plain[one.query_id]) for one in QRELS if one.query_id in plain) / len(plain)
    print(f"  untranslated BM25: {mrr(plain):.3f}; its top 100 hold the paragraph for {found:.3f}")
    print(f"  reranked: {mrr({t: searcher.rerank(topics[t], list(dict(plain[t]))) for t in topics}):.3f}")
    print(f"  reranked, when filled up to 100: {mrr({t: searcher.rerank(topics[t], filled[t]) for t in topics}):.3f}")


def reranked_hits(searcher: clte.Searcher, topics: dict[str, str]) -> None:
    for system in ("lexical", "hybrid") if "--rerank" in sys.argv else ("lexical",):
        run = dict(zip(topics, searcher.rankings([*topics.values()], rerank=system)))
        print(f"  search --rerank with {system}: {mrr(run):.3f}", flush=True)


def through_a_server(url: str) -> None:
    """With the stock `english` analyzer: by `clte search`, and by the Lucene syntax of `clte query`."""
    client, field = OpenSearch(url), {"type": "text", "analyzer": "english"}
    client.indices.create(index="xquad", body={"mappings": {"properties": {"contents": field}}})
    for row in map(json.loads, DOCUMENTS.read_text().splitlines()):
        client.index(index="xquad", id=row.pop("id"), body=row)
    client.indices.refresh()
    for code in ("es", "de", "ru", "zh"):
        topics, flat = questions(code), {}
        run = dict(zip(topics, clte.OpenSearchSearcher(client, "xquad", f"{code}-en").rankings([*topics.values()])))
        for topic, text in topics.items():
            body = {"query": {"query_string": {"query": clte.query(text, f"{code}-en", "lucene")}}}
            flat[topic] = [(hit["_id"], 0) for hit in client.search(index="xquad", body=body)["hits"]["hits"]]
        print(f"{code} through OpenSearch: {mrr(run):.3f}; in Lucene's syntax: {mrr(flat):.3f}", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        clte.build_index("en", [DOCUMENTS], name="xquad", home=folder, vectors=None)
        figures = [searching(clte.Searcher("xquad", f"{code}-en", folder), questions(code)) for code in LANGUAGES]
        print(f"mean {sum(figures) / len(figures):.3f}, lowest {min(figures):.3f}")
        searching(clte.Searcher("xquad", "en-en", folder), questions("en"))
        for code in ("es", "de"):
            print(code)
            reranking(clte.Searcher("xquad", f"{code}-en", folder), questions(code))
            reranked_hits(clte.Searcher("xquad", f"{code}-en", folder), questions(code))
    if PREFIX:
        with opensearch() as address:
            through_a_server(address)
