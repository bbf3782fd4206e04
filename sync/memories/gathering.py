"""Pair documents and catalogues as `clte check` does, and judge nothing."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...indexer.aligned import Entry
from ..checker import Checker
from ..documents import Document
from ..edits.earlier import History
from ..pages import PageJudge, Versions, extended
from ..project.options import Options
from ..report import Report, Segment
from ..rows import Row, switched_on

_FORM = re.compile(r"(.*)\[([^\[\]]+)\]", re.DOTALL)


class _Pairing(PageJudge):
    def judged(
        self, blank: Report, documents: Sequence[Document], rows: Sequence[Row], history: History, versions: Versions
    ) -> Report:
        whole = (row for row in switched_on(rows, documents) if not row.reading or row.reading.is_judged)
        both = (row for row in whole if all(row.places) and not row.lacking)
        texts = ((row.key, *(one.excerpt(*at or (0, 0), 0) for one, at in zip(documents, row.places))) for row in both)
        return extended(
            blank, (Segment("same", 0, t1, t2, [], [], ([], []), key=key) for key, t1, t2 in texts), documents
        )

    def verbatim(self, documents: Sequence[Document]) -> Iterator[Segment]:
        return iter(())


def gatherer(options: Options) -> Checker:
    """One whose reports have each pair of texts as a segment that is the same."""
    kept = {name: getattr(options, name) for name in ("home", "markup", "syntax", "exclude", "cache")}
    return Checker(replace(Options("lexical", ignore=["stale"], allow_empty=True), **kept), _Pairing)


def entries_of(report: Report) -> Iterator[tuple[str, Entry]]:
    """Of a `gatherer`'s report. A form's name ends its key; in two files, a number there is a list's item."""
    langs, origin, message, names = report.langs, report.files[1] or report.path, None, set[str]()
    for one in report.segments:
        if one.t1 and one.t2 and not one.findings:
            form = _FORM.fullmatch(one.key or "")
            form = form if form and (report.files[0] == report.files[1] or not form[2].isdigit()) else None
            is_form = bool(form and form[1] == message and form[2] not in names)
            message, names = form and form[1], (names if is_form else set()) | {form[2] if form else ""}
            yield langs, Entry(one.t1.text, one.t2.text, origin, is_form)
