"""Cross-language search and reranking on XQuAD, with the shipped lexicon alone.

No setting was tuned on these questions.
"""

import random
import tempfile

from harness import seconds

import ir_measures
from corpora import DATA

import clte
from clte.indexer.analyzers import make_analyzer
from clte.indexer.jvm import java
from clte.retrieval.runs import read_topics

QRELS = list(ir_measures.read_trec_qrels(str(DATA / "retrieval/xquad.qrels")))
MEASURE = ir_measures.RR @ 10
OTHERS = random.Random(0).sample([f"p{number}" for number in range(240)], 240)
"""What a ranker that scores every document would put after those that share a word with the query."""
Run = dict[str, list[tuple[str, float]]]


def mrr(run: Run) -> str:
    scored = {topic: {name: -float(rank) for rank, (name, _) in enumerate(hits)} for topic, hits in run.items()}
    return f"MRR@10 {ir_measures.calc_aggregate([MEASURE], QRELS, scored)[MEASURE]:.3f}"


def untranslated(searcher: clte.Searcher, query: str) -> list[tuple[str, float]]:
    """BM25 with the query's own words."""
    builder, reader = java(".search.BooleanQuery$Builder")(), searcher.reader
    for term in make_analyzer("lemmas", "en")(query):
        builder.add(reader.phrase([term]), java(".search.BooleanClause$Occur").SHOULD)
    return [(reader.document(number).id, score) for number, score in reader.top(builder.build(), 100)]


def measure(lang: str, home: str) -> None:
    searcher, topics = (
        clte.Searcher("xquad", f"{lang}-en", home),
        read_topics(DATA / f"retrieval/xquad.topics.{lang}.tsv"),
    )
    run: Run = {}
    times = [seconds(lambda: run.update({t: searcher.ranking(q, 10) for t, q in topics.items()})) for _ in range(2)]
    print(f"{lang}: {mrr(run)}; {len(topics) / times[0]:.0f} queries/s at first, {len(topics) / times[1]:.0f} warm")
    plain = {topic: untranslated(searcher, query) for topic, query in topics.items()}
    print(f"  untranslated BM25: {mrr(plain)}")
    print(
        f"  reranked: {mrr({t: searcher.rerank(topics[t], [name for name, _ in hits]) for t, hits in plain.items()})}"
    )
    filled = {t: list(dict.fromkeys([*dict(hits), *OTHERS]))[:100] for t, hits in plain.items()}
    print(f"  reranked, when filled up to 100: {mrr({t: searcher.rerank(topics[t], filled[t]) for t in topics})}")
    found = {(topic, name) for topic, hits in plain.items() for name, _ in hits}
    print(
        f"  its top 100 hold the paragraph for {sum((q.query_id, q.doc_id) in found for q in QRELS) / len(QRELS):.3f}"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        clte.build_index("en", [DATA / "retrieval/xquad.en.jsonl"], name="xquad", home=folder, vectors=None)
        for code in ("es", "de"):
            measure(code, folder)
