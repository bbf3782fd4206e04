"""PyTerrier stages. They need the `pyterrier` extra."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from ..errors import UnavailableError
from ..files.storage import StrPath
from ..indexer.jvm import prepare_java
from ..retrieval.lucene import Searcher
from ..retrieval.opensearch import OpenSearchSearcher
from ..retrieval.reranking import rerank

try:
    import pandas as pd
    import pyterrier as pt
except ImportError as error:
    raise UnavailableError("The PyTerrier stages need PyTerrier. Install clte with its `pyterrier` extra.") from error

prepare_java()  # if PyTerrier starts Java before we do, Pyserini's jar must be there


class _Retrieving(pt.Transformer):
    searcher: Any
    num_results: int
    options: dict[str, Any]

    def transform(self, inp: Any) -> Any:
        pt.validate.query_frame(inp, extra_columns=["query"])
        topics = inp.to_dict("records")
        rankings = (
            self.searcher.rankings([one["query"] for one in topics], self.num_results, **self.options) if topics else ()
        )
        rows = [
            {**topic, "docno": name, "score": score, "rank": rank}
            for topic, ranking in zip(topics, rankings)
            for rank, (name, score) in enumerate(ranking)
        ]
        return pd.DataFrame(rows, columns=[*inp.columns, "docno", "score", "rank"])


class Retriever(_Retrieving):
    """Queries in the first of `langs` to the best documents of an index in the second."""

    def __init__(
        self,
        index: StrPath,
        langs: str,
        *,
        num_results: int = 1000,
        home: StrPath | None = None,
        analyzer: str | None = None,
        filters: Mapping[str, Any] | None = None,
        rerank: str | None = None,
    ) -> None:
        self.index, self.langs, self.num_results, self.home, self.analyzer = (index, langs, num_results, home, analyzer)
        self.options = {"filters": filters, "rerank": rerank}

    @cached_property
    def searcher(self) -> Searcher:
        return Searcher(self.index, self.langs, self.home, self.analyzer)


class OpenSearchRetriever(_Retrieving):
    """The same from a server. The other arguments are those of `clte.OpenSearchSearcher`."""

    def __init__(
        self,
        *arguments: Any,
        num_results: int = 1000,
        filters: Mapping[str, Any] | None = None,
        rerank: str | None = None,
        **access: Any,
    ) -> None:
        self.searcher, self.num_results = OpenSearchSearcher(*arguments, **access), num_results
        self.options = {"filters": filters, "rerank": rerank}


class Reranker(pt.Transformer):
    """Scores results by how well they cover the query. Texts come from `index`, or else from `text_field`."""

    def __init__(
        self, langs: str, index: StrPath | None = None, *, text_field: str = "text", home: StrPath | None = None
    ) -> None:
        self.langs, self.index, self.text_field, self.home = langs, index, text_field, home

    @cached_property
    def searcher(self) -> Searcher | None:
        return Searcher(self.index, self.langs, self.home) if self.index else None

    def _scores(self, query: str, results: Any) -> list[float]:
        if self.searcher:
            by_name = dict(self.searcher.rerank(query, list(results["docno"])))
            return [by_name[name] for name in results["docno"]]
        ranked = rerank(query, list(results[self.text_field]), self.langs, home=self.home)
        return [one.relevance_score for one in sorted(ranked, key=lambda one: one.index)]

    def transform(self, inp: Any) -> Any:
        pt.validate.result_frame(inp, extra_columns=["query"] if self.index else ["query", self.text_field])
        scored = inp.reset_index(drop=True).assign(score=0.0)
        for _, results in scored.groupby("qid", sort=False):
            scored.loc[results.index, "score"] = self._scores(results["query"].iloc[0], results)
        return pt.model.add_ranks(scored).sort_values(["qid", "rank"]).reset_index(drop=True)
