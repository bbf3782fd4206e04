"""What searching is with any engine: pages of hits with snippets, filters, and reranking."""

import logging
import textwrap
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..errors import InputError
from ..indexer.reader import Document
from ..language.detect import language_warning
from ..matcher.matcher import Matcher
from ..matcher.memories.memory import Bitext
from .queries import Group, translate_query
from .reranking import RERANKERS, Query, Text

_log = logging.getLogger(__name__)
_SNIPPET = 300
RERANKED = 10
"""How many of the best hits a reranker reads."""
_COVER_WEIGHT = 1.0  # chosen with `lexical` on the fitting half of the questions in benchmarks/retrieval.py
Filters = Mapping[str, Sequence[Any]]
"""A document must have, in each of these fields, one of the values."""
Ranking = list[tuple[str, float]]


@dataclass(frozen=True)
class Hit:
    """`snippet` is the sentence that covers the query best. It is empty if the index stores no text."""

    id: str
    score: float
    title: str
    snippet: str
    fields: dict[str, Any] = field(default_factory=dict)
    """The document's other fields."""
    text: str | None = None
    """All of it, if that was asked for."""


@dataclass(frozen=True)
class SearchResult:
    """The hits, best first, and the translations that were used. `offset` better hits were passed over."""

    query: str
    groups: list[Group]
    hits: list[Hit]
    langs: str = ""
    offset: int = 0


class Found(NamedTuple):
    id: str
    score: float
    document: Callable[[], Document]


def parsed_filters(given: Sequence[str]) -> Filters:
    """From FIELD=VALUE."""
    found: dict[str, list[str]] = {}
    for name, equals, value in (one.partition("=") for one in given):
        if not name or not equals:
            raise InputError(f"A filter is FIELD=VALUE, not {name + equals + value!r}.")
        found.setdefault(name, []).append(value)
    return found


def _snippet(text: Text, query: Query) -> str:
    sentence = text.text[slice(*text.sentences[query.cover(text)[1]])] if text.sentences else ""
    first, *rest = textwrap.wrap(" ".join(sentence.split()), _SNIPPET) or [""]
    return f"{first} …" if rest else first


class Engine(ABC):
    """A query is text, never an engine's syntax. `rerank` names a system: `lexical` or `hybrid`."""

    matcher: Matcher
    bitext: Bitext | None = None
    batch = 1
    """How many queries go to the engine at once."""

    @abstractmethod
    def _top(self, queries: Sequence[Sequence[Group]], k: int, filters: Filters, read: bool) -> list[list[Found]]:
        """For each query's groups, its best documents. They need not be readable unless `read` says so."""

    def _reranked(self, query: str, found: list[Found], system: str) -> list[Found]:
        """Each of the best gains by how well it covers the query, so they stay above the rest."""
        documents = [one.document() for one in found[:RERANKED]]
        covers = RERANKERS[system](self.matcher, query, [f"{one.title}\n{one.text}" for one in documents])
        gains = (_COVER_WEIGHT * found[0].score * cover for cover in covers)
        best = [one._replace(score=one.score + gain) for one, gain in zip(found, gains)]
        return sorted(best, key=lambda one: -one.score) + found[RERANKED:]

    def _best(
        self, queries: Sequence[str], k: int, filters: Mapping[str, Any] | None, rerank: str | None, read: bool = False
    ) -> Iterator[tuple[list[Group], list[Found]]]:
        if k < 1:
            raise InputError("Ask for at least one hit.")
        if rerank and rerank not in RERANKERS:
            raise InputError(f"Reranking is by {' or '.join(RERANKERS)}, not {rerank!r}.")
        wanted = {name: one if isinstance(one, list | tuple) else [one] for name, one in (filters or {}).items()}
        for batch in (queries[at : at + self.batch] for at in range(0, len(queries), self.batch)):
            groups = [translate_query(self.matcher, query, self.bitext) for query in batch]
            found = self._top(groups, max(k, RERANKED) if rerank else k, wanted, read or bool(rerank))
            for query, own, best in zip(batch, groups, found):
                yield own, (self._reranked(query, best, rerank) if rerank and best else best)[:k]

    def rankings(
        self,
        queries: Sequence[str],
        k: int = 10,
        *,
        filters: Mapping[str, Any] | None = None,
        rerank: str | None = None,
    ) -> Iterator[Ranking]:
        """For each query, the best documents' ids and scores."""
        return ([one[:2] for one in found] for _, found in self._best(queries, k, filters, rerank))

    def ranking(
        self, query: str, k: int = 10, *, filters: Mapping[str, Any] | None = None, rerank: str | None = None
    ) -> Ranking:
        return next(self.rankings([query], k, filters=filters, rerank=rerank))

    def search(
        self,
        query: str,
        k: int = 10,
        *,
        offset: int = 0,
        filters: Mapping[str, Any] | None = None,
        rerank: str | None = None,
        full_text: bool = False,
    ) -> SearchResult:
        """`ranking`, with titles, snippets, other fields and the translations used."""
        if offset < 0 or k < 1:
            raise InputError("Ask for at least one hit, from an offset of 0 or more.")
        (groups, found), hits = next(self._best([query], offset + k, filters, rerank, read=True)), []
        if warning := language_warning(query, self.matcher.langs[0], "The query"):
            _log.warning("Warning: %s", warning)
        wanted = Query(self.matcher, query)
        for score, document in ((one.score, one.document()) for one in found[offset:]):
            snippet, text = _snippet(Text(self.matcher, document.text), wanted), document.text if full_text else None
            hits.append(Hit(document.id, round(score, 4), document.title, snippet, document.fields, text))
        return SearchResult(query, groups, hits, "-".join(self.matcher.langs), offset)
