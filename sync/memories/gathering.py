"""Pair documents and catalogues as `clte check` does, and judge nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...indexer.aligned import Entry
from ...language.codes import language_pair
from ..checker import Checker
from ..documents import Document
from ..edits.earlier import History
from ..pages import PageJudge, Versions, extended
from ..project.options import Options
from ..report import Report, Segment
from ..rows import Row, switched_on


class _Pairing(PageJudge):
    def judged(
        self, blank: Report, documents: Sequence[Document], rows: Sequence[Row], history: History, versions: Versions
    ) -> Report:
        whole = (row for row in switched_on(rows, documents) if not row.reading or row.reading.is_judged)
        both = (row.places for row in whole if all(row.places) and not row.lacking)
        texts = ([one.excerpt(*place or (0, 0), 0) for one, place in zip(documents, places)] for places in both)
        return extended(blank, (Segment("same", 0, t1, t2, [], [], ([], [])) for t1, t2 in texts), documents)

    def verbatim(self, documents: Sequence[Document]) -> Iterator[Segment]:
        return iter(())


def gatherer(options: Options) -> Checker:
    """One whose reports have each pair of texts as a segment that is the same."""
    kept = {name: getattr(options, name) for name in ("home", "markup", "syntax", "exclude", "cache")}
    return Checker(replace(Options("lexical", ignore=["stale"], allow_empty=True), **kept), _Pairing)


def entries_of(report: Report) -> Iterator[tuple[str, Entry]]:
    """Of a `gatherer`'s report."""
    if both := [(one.t1.text, one.t2.text) for one in report.segments if one.t1 and one.t2 and not one.findings]:
        langs, origin = "-".join(language_pair(report.langs)), report.files[1] or report.path
        yield from ((langs, Entry(*texts, origin)) for texts in both)
