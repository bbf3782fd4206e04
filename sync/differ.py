"""Judge the rows of two documents, and place what is found in their files."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import repeat

from ..classifier.checks.reporting import described
from ..classifier.comparer import Comparer
from ..classifier.labels import NO_ENTAILMENT
from ..classifier.pairs import Pair
from ..classifier.verdict import Finding, Span, Words
from ..language.codes import language_name
from ..language.words.tokens import LONGEST_TEXT
from ..runtime.progress import counted
from .documents import Document, Place
from .project.cache import Cache
from .project.glossary import Glossary
from .readers.blocks import Malformed
from .report import Excerpt, Segment
from .rows import Row, aligned_rows
from .rulings import Ruling, rulings
from .thresholds import check_threshold, default_threshold

_BY_LABEL = ("same", "a_says_more", "b_says_more", "differ")
Doubts = tuple[list[Excerpt], list[Excerpt]]


def _placed(finding: Finding, documents: Sequence[Document], places: Sequence[Place]) -> Finding:
    """A pair's finding with the offsets of the files."""

    def moved(words: Words | None, document: Document, place: Place) -> Words | None:
        found = words and document.excerpt(place[0] + words.start, place[0] + words.end, 0)
        return found and Words(found.start, found.end, found.text)

    t1, t2 = map(moved, (finding.t1, finding.t2), documents, places)
    return replace(finding, t1=t1, t2=t2)


def lone_segment(side: int, whole: Excerpt, kind: str = "missing") -> Segment:
    """For what only one document has."""
    words, marked = Words(whole.start, whole.end, whole.text), [(0, len(whole.text))]
    if side:
        return Segment(
            "only_in_b", 1.0, None, whole, [], [whole], ([], marked), False, [described(kind, 1, None, words)]
        )
    return Segment("only_in_a", 1.0, whole, None, [whole], [], (marked, []), False, [described(kind, 1, words, None)])


def as_same(segment: Segment) -> Segment:
    return replace(segment, status="same", only_in_t1=[], only_in_t2=[], marks=([], []), findings=[])


def _pair(documents: Sequence[Document], places: Sequence[Place]) -> Pair:
    first, second = (one.prose[slice(*place)] for one, place in zip(documents, places))
    if max(len(first), len(second)) > LONGEST_TEXT:
        line = documents[1].line(documents[1].place(places[1][0]))
        raise Malformed(line, f"this text or its source is over the limit of {LONGEST_TEXT:,} characters. Split it.")
    return Pair(first, second)


class Differ:
    """A segment is a difference when its score is over `threshold`. `judge` names the comparer in the `cache`."""

    def __init__(
        self,
        comparer: Comparer,
        threshold: float | None = None,
        glossary: Glossary | None = None,
        cache: Cache | None = None,
        judge: bytes = b"",
    ) -> None:
        check_threshold(threshold)
        self.comparer, self.threshold = comparer, threshold
        self._terms = glossary and glossary.for_matcher(comparer.matcher)
        self._cache, self._judge = cache or Cache(False), judge

    def _differs(self, ruling: Ruling, in_catalogue: bool) -> bool:
        usual = default_threshold(self.comparer.model, ruling.label, in_catalogue)
        return ruling.difference > (usual if self.threshold is None else self.threshold)

    def _with_terms(self, ruling: Ruling, pair: Pair, in_catalogue: bool) -> Ruling:
        """A wrong term is certain, so the judge's findings stand beside it only if they are sure enough alone."""
        is_copy = any(one.kind == "untranslated" for one in ruling.findings)
        if not (found := self._terms and not is_copy and self._terms.findings(pair.t1, pair.t2)):
            return ruling
        own = ruling if self._differs(ruling, in_catalogue) else replace(ruling, findings=[], spans=([], []))
        marked = sorted(
            {*own.spans[0], *(Span(**vars(one.t1), score=1) for one in found if one.t1)}, key=lambda s: s.start
        )
        findings = [*found, *own.findings]
        return replace(own, difference=1.0, label=NO_ENTAILMENT, findings=findings, spans=(marked, own.spans[1]))

    def _judged(
        self, documents: Sequence[Document], places: Sequence[Place], ruling: Ruling, in_catalogue: bool
    ) -> tuple[Segment, Doubts]:
        def excerpts(spans: Sequence[Sequence[Span]]) -> Doubts:
            first, second = (
                [one.excerpt(start + s.start, start + s.end, s.score) for s in own]
                for one, (start, _), own in zip(documents, places, spans)
            )
            return first, second

        t1, t2 = (one.excerpt(*place, score) for one, place, score in zip(documents, places, ruling.says_more))
        segment = Segment("same", ruling.difference, t1, t2, [], [], ([], []))
        if self._differs(ruling, in_catalogue):
            status = "untranslated" if ruling.findings[0].kind == "untranslated" else _BY_LABEL[ruling.label]
            first, second = ([(s.start, s.end) for s in own] for own in ruling.spans)
            findings = [_placed(one, documents, places) for one in ruling.findings]
            segment = Segment(
                status, ruling.difference, t1, t2, *excerpts(ruling.spans), (first, second), False, findings
            )
        return segment, excerpts(ruling.graded)

    def _lone(self, documents: Sequence[Document], row: Row) -> tuple[Segment, Doubts]:
        side = int(row.places[0] is None)
        segment = lone_segment(side, documents[side].excerpt(*row.places[side] or (0, 0), 1.0))
        if row.lacking and row.places[1]:
            message = f"{language_name(documents[1].lang)} needs the plural form {row.lacking}"
            t2, found = documents[1].excerpt(*row.places[1], 0), replace(segment.findings[0], message=message)
            segment = replace(segment, t2=t2, marks=([], []), findings=[found])
        return as_same(segment) if self.threshold == 1 else segment, (segment.only_in_t1, segment.only_in_t2)

    def judged_rows(
        self, documents: Sequence[Document], rows: Sequence[Row], in_catalogue: bool = False
    ) -> tuple[list[Segment], Doubts]:
        """A segment for each row, and every doubtful run of words."""
        places = [[] if row.lacking else list(filter(None, row.places)) for row in rows]
        pairs = [_pair(documents, both) for both in places if len(both) == 2]
        ruled = map(
            self._with_terms, rulings(pairs, self.comparer, self._cache, self._judge), pairs, repeat(in_catalogue)
        )
        segments, doubts = [], ([], [])
        for row, both in zip(counted(rows, "Judging", " segments"), places):
            segment, more = (
                self._judged(documents, both, next(ruled), in_catalogue)
                if len(both) == 2
                else self._lone(documents, row)
            )
            segments.append(replace(segment, moved=row.moved, key=row.key))
            for own, new in zip(doubts, more):
                own += new
        return segments, (doubts[0], sorted(doubts[1], key=lambda excerpt: excerpt.start))

    def segments(self, documents: Sequence[Document]) -> tuple[list[Segment], Doubts]:
        """Every sentence of both documents is in one segment."""
        return self.judged_rows(documents, aligned_rows(documents, self.comparer.matcher))
