"""A Lucene index of aligned pairs.

`id` is an entry's name; `contents` has the terms of its source and `target` those of its translation; `wholes` has one
term for each of the two texts; `raw` is the entry as JSON.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import StorageError
from .jvm import exclusive, java
from .reader import CONTENTS, LuceneReader
from .writer import delete, writing

_FIELDS, _WHOLES = (CONTENTS, "target"), "wholes"
_MOST_TERMS = 200  # of a query


class Entry(NamedTuple):
    """A text and its translation, with the file that they came from."""

    t1: str
    t2: str
    origin: str = ""
    is_form: bool = False
    """While a memory is built: it is another form, such as the plural, of the message of the entry before it."""

    def reversed(self) -> "Entry":
        return self._replace(t1=self.t2, t2=self.t1)


class Indexed(NamedTuple):
    """For each text, its `terms`, and the number that stands for them all."""

    name: int
    entry: Entry
    terms: Sequence[Sequence[str]]
    wholes: Sequence[int]


@exclusive
def write_entries(path: Path, entries: Iterable[Indexed], deleted: Iterable[int] = ()) -> None:
    """Add these, and remove those with the `deleted` names."""
    store, document = java(".document.Field$Store"), java(".document.Document")()
    fields = [java(".document.StringField")("id", "", store.YES), java(".document.StoredField")("raw", "")]
    fields += [java(".document.TextField")(name, "", store.NO) for name in (*_FIELDS, _WHOLES)]
    for field in fields:
        document.add(field)
    with writing(path) as writer:
        for name in deleted:
            delete(writer, f"{name:x}")
        for name, entry, terms, wholes in entries:
            raw, both = (
                json.dumps(dict(zip(entry._fields, entry[:3])), ensure_ascii=False),
                f"0.{wholes[0]:x} 1.{wholes[1]:x}",
            )
            for field, value in zip(fields, (f"{name:x}", raw, *map(" ".join, terms), both)):
                field.setStringValue(value)
            writer.addDocument(document)
        writer.forceMergeDeletes()


class AlignedIndex:
    """Side 0 is the sources, and side 1 their translations. Threads may share it."""

    @exclusive
    def __init__(self, path: Path) -> None:
        if not path.is_dir():  # Lucene would make it
            raise StorageError(f"{path} is gone. Build the memory again.")
        self._reader = LuceneReader(path)
        self._builder = java(".util.QueryBuilder")(java(".analysis.core.WhitespaceAnalyzer")())

    def _entries(self, numbers: Sequence[int]) -> Iterator[Entry]:
        return (Entry(**json.loads(raw)) for raw in self._reader.stored(numbers, "raw"))

    def _best(self, query: Any, limit: int) -> list[Entry]:
        return list(self._entries([number for number, _ in self._reader.top(query, limit)] if query else []))

    @exclusive
    def nearest(self, side: int, terms: Sequence[str], limit: int) -> list[Entry]:
        """By BM25."""
        text = " ".join(list(dict.fromkeys(terms))[:_MOST_TERMS])
        return self._best(self._builder.createBooleanQuery(_FIELDS[side], text), limit)

    def holding(self, terms: Sequence[str], limit: int) -> list[Entry]:
        """The shortest that have the first term in their source, and the second in their translation."""
        queries = (self._reader.phrase([term], field) for term, field in zip(terms, _FIELDS))
        return self._best(self._reader.boolean(self._reader.clause(one, "MUST") for one in queries), limit)

    def having(self, side: int, whole: int, limit: int) -> list[Entry]:
        """Those whose text on this side has just these terms."""
        return sorted(self._best(self._reader.phrase([f"{side}.{whole:x}"], _WHOLES), limit))

    def sample(self, most: int) -> Iterator[Entry]:
        """All of them, or so many at even steps."""
        return self._entries(self._reader.live(range(0, self._reader.numbers, -(-self._reader.numbers // most) or 1)))
