"""A Lucene index of one text's sentences, in memory."""

from collections.abc import Iterable

from ...indexer.jvm import as_java, exclusive, java
from ...indexer.reader import CONTENTS

_MOST_KEYS = 1000  # Lucene allows a query 1,024 clauses


def _terms(keys: Iterable[str]) -> str:
    return " ".join(sorted(key.replace(" ", "_") for key in keys)[:_MOST_KEYS])


class SentenceIndex:
    """A sentence is the set of its keys. It has the number that it was given at."""

    @exclusive
    def __init__(self, sentences: Iterable[Iterable[str]]) -> None:
        analyzer, document = java(".analysis.core.WhitespaceAnalyzer")(), java(".document.Document")()
        config = java(".index.IndexWriterConfig")(analyzer)
        config.setMergePolicy(java(".index.LogByteSizeMergePolicy")())  # merges neighbours, so the order holds
        folder = as_java(".store.Directory", java(".store.ByteBuffersDirectory")())
        document.add(field := java(".document.TextField")(CONTENTS, "", java(".document.Field$Store").NO))
        writer = java(".index.IndexWriter")(folder, config)
        for keys in sentences:
            field.setStringValue(_terms(keys))
            writer.addDocument(document)
        writer.close()
        reader = as_java(".index.IndexReader", java(".index.DirectoryReader").open(folder))
        self._searcher, self._builder = java(".search.IndexSearcher")(reader), java(".util.QueryBuilder")(analyzer)
        self._searcher.setQueryCache(None)

    @exclusive
    def best(self, keys: Iterable[str], limit: int) -> list[int]:
        """By BM25."""
        query = self._builder.createBooleanQuery(CONTENTS, _terms(keys))
        return [hit.doc for hit in self._searcher.search(query, limit).scoreDocs] if query else []
