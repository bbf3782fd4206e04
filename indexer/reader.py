"""Read a Lucene index: ours, or any that Pyserini built."""

import dataclasses
import json
import weakref
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from ..errors import StorageError
from .jvm import as_java, directory, exclusive, java, java_error

CONTENTS = "contents"
_SEVERAL_TERMS = "([Lorg/apache/lucene/index/Term;)Lorg/apache/lucene/search/MultiPhraseQuery$Builder;"
_BATCH, _MOST_ENDINGS, _MOST_WORK = 100, 40, 100_000


@dataclasses.dataclass(frozen=True)
class Document:
    """A stored document. `title` and `text` are empty where the index does not keep them."""

    id: str
    title: str
    text: str
    fields: dict[str, Any] = dataclasses.field(default_factory=dict)


class LuceneReader:
    """One commit of an index. It stays readable if its files are deleted, and threads may share it."""

    @exclusive
    def __init__(self, path: Path) -> None:
        try:
            self._reader = java(".index.DirectoryReader").open(directory(path))
        except java_error() as error:
            cause = getattr(error, "innermessage", None) or error
            raise StorageError(f"Lucene cannot open {path}: {str(cause)[:200]}. Build the index again.") from error
        self.searcher = java(".search.IndexSearcher")(as_java(".index.IndexReader", self._reader))
        self.searcher.setSimilarity(java(".search.similarities.BM25Similarity")(0.9, 0.4))  # Pyserini's defaults
        self.searcher.setQueryCache(None)
        self.path = path
        self.size: int = self._reader.numDocs()
        self.numbers: int = self._reader.maxDoc()
        """One more than the highest number of a document. An earlier release left deleted ones their numbers."""
        self.close = weakref.finalize(self, exclusive(lambda reader: reader.close()), self._reader)
        """Frees the index's files, which Java's collector would not."""
        self.close.atexit = False

    @exclusive
    def df(self, term: str, field: str = CONTENTS) -> int:
        """The number of documents that hold exactly this term."""
        if self.numbers > self.size:  # Lucene's own figure still has the deleted ones
            return self.count(self.phrase([term], field))
        return self._reader.docFreq(java(".index.Term")(field, term))

    @exclusive
    def occurrences(self, term: str | None = None) -> int:
        """How often a term stands in the texts, or all terms do."""
        if term is None:
            return self._reader.getSumTotalTermFreq(CONTENTS)
        return self._reader.totalTermFreq(java(".index.Term")(CONTENTS, term))

    @exclusive
    def live(self, numbers: Iterable[int]) -> list[int]:
        """Those that are not deleted."""
        bits = java(".index.MultiBits").getLiveDocs(as_java(".index.IndexReader", self._reader))
        return [number for number in numbers if bits is None or bits.get(number)]

    @exclusive
    def clause(self, query: Any, occur: str) -> Any:
        """`occur` is SHOULD, MUST or FILTER."""
        return java(".search.BooleanClause")(query, getattr(java(".search.BooleanClause$Occur"), occur))

    @exclusive
    def boolean(self, clauses: Iterable[Any]) -> Any:
        """A boolean query."""
        builder = java(".search.BooleanQuery$Builder")()
        for clause in clauses:
            builder.add(clause)
        return builder.build()

    @exclusive
    def phrase(self, terms: Sequence[str], field: str = CONTENTS) -> Any:
        """A query for these terms, side by side."""
        if len(terms) == 1:
            return java(".search.TermQuery")(java(".index.Term")(field, terms[0]))
        builder = java(".search.PhraseQuery$Builder")()
        for term in terms:
            builder.add(java(".index.Term")(field, term))
        return builder.build()

    @exclusive
    def has_positions(self) -> bool:
        """Pyserini keeps them only if it is told to."""
        terms = java(".index.MultiTerms").getTerms(as_java(".index.IndexReader", self._reader), CONTENTS)
        return bool(terms and terms.hasPositions())

    @exclusive
    def near(self, options: Sequence[Sequence[str]], slop: int) -> Any:
        """A query for one term of each, in any order and about so many words apart at most. The nearer the better."""
        builder = java(".search.MultiPhraseQuery$Builder")()
        for terms in options:
            builder.add([java(".index.Term")(CONTENTS, term) for term in terms], signature=_SEVERAL_TERMS)
        return builder.setSlop(slop).build()

    @exclusive
    def spelled_like(self, term: str) -> list[tuple[str, int]]:
        """Up to three terms that are one edit from this one (two if it is long), with their frequencies."""
        edits = 1 if len(term) < 7 else 2
        query = java(".search.FuzzyQuery")(java(".index.Term")(CONTENTS, term), edits, 1, 3, True)
        terms = java("java.util.HashSet")()
        self.searcher.rewrite(query).visit(java(".search.QueryVisitor").termCollector(terms))
        found = sorted(other.text() for other in terms.toArray())
        return [(other, self.df(other)) for other in found]

    @exclusive
    def with_endings(self, term: str, longest: int) -> list[str]:
        """The first few terms that are this one with an ending of at most so many characters."""
        terms, found = java(".index.MultiTerms").getTerms(as_java(".index.IndexReader", self._reader), CONTENTS), []
        cursor = terms and terms.iterator()
        if cursor and cursor.seekCeil(java(".index.Term")(CONTENTS, term).bytes()).name() != "END":
            current = cursor.term()
            while current and (other := current.utf8ToString()).startswith(term) and len(found) < _MOST_ENDINGS:
                if len(other) <= len(term) + longest:
                    found.append(other)
                current = cursor.next()
        return found

    @exclusive
    def matching(self, pattern: str, most: int) -> list[str]:
        """The terms that match one of Lucene's regular expressions, which allows several. Of too many, none."""
        terms, found = java(".index.MultiTerms").getTerms(as_java(".index.IndexReader", self._reader), CONTENTS), []
        automaton = java(".util.automaton.RegExp")(pattern).toAutomaton()
        automaton = java(".util.automaton.Operations").determinize(automaton, _MOST_WORK)
        cursor = terms and terms.intersect(java(".util.automaton.CompiledAutomaton")(automaton), None)
        while cursor and len(found) <= most and (current := cursor.next()):
            found.append(current.utf8ToString())
        return found if len(found) <= most else []

    @exclusive
    def allow_terms(self, count: int) -> None:
        """Raise Lucene's limit on the size of a query, if a long one needs that."""
        if count > 1000 and count > self.searcher.getMaxClauseCount():
            self.searcher.setMaxClauseCount(count)

    @exclusive
    def count(self, query: Any) -> int:
        """The number of documents that match."""
        return self.searcher.count(query)

    @exclusive
    def top(self, query: Any, limit: int) -> list[tuple[int, float]]:
        """The best documents' numbers and scores."""
        hits = self.searcher.search(query, max(1, min(limit, self.size))).scoreDocs
        return [(hit.doc, hit.score) for hit in hits]

    @exclusive
    def rescored(self, query: Any, costly: Any, among: int, limit: int) -> list[tuple[int, float]]:
        """`top`, where a second query adds its score to so many of the best, and is not tried on any other."""
        first = self.searcher.search(query, max(1, min(max(among, limit), self.size)))
        best = java(".search.TopDocs")(first.totalHits, (hits := first.scoreDocs)[:among])
        again = java(".search.QueryRescorer").rescore(self.searcher, best, costly, 1.0, min(among, limit)).scoreDocs
        return [(hit.doc, hit.score) for hit in (*again, *hits[among:limit])]

    def number(self, name: str) -> int | None:
        """The number of the document with this id."""
        hits = self.top(self.phrase([name], "id"), 1)
        return hits[0][0] if hits else None

    def stored(self, numbers: Sequence[int], field: str) -> Iterator[str]:
        """A stored field of each document; empty where it has none."""
        for start in range(0, len(numbers), _BATCH):
            yield from self._stored(numbers[start : start + _BATCH], field)

    @exclusive
    def _stored(self, numbers: Sequence[int], field: str) -> list[str]:
        fields, wanted = self._reader.storedFields(), as_java("java.util.Set", java("java.util.HashSet")())
        wanted.add(field)
        return [fields.document(number, wanted).get(field) or "" for number in numbers]

    @exclusive
    def stores_text(self, number: int) -> bool:
        """Whether a document's text was stored, even an empty one."""
        stored = self._reader.storedFields().document(number)
        return any(stored.get(field) is not None for field in ("raw", CONTENTS))

    @exclusive
    def document(self, number: int) -> Document:
        """A document's id, title and text, as far as the index stores them."""
        stored = self._reader.storedFields().document(number)
        raw = stored.get("raw") or ""
        try:
            row = json.loads(raw)
            text, title = row.pop(CONTENTS) if CONTENTS in row else row.pop("text"), row.pop("title", "")
            return Document(stored.get("id"), str(title or ""), str(text), {k: v for k, v in row.items() if k != "id"})
        except (
            ValueError,
            KeyError,
            AttributeError,
            TypeError,
        ):  # Pyserini stores other collections' raw text as it is
            return Document(stored.get("id"), "", stored.get(CONTENTS) or raw)
