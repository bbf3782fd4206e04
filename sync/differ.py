"""Judge the aligned groups of two documents."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ..classifier.checks.reporting import described
from ..classifier.comparer import Comparer
from ..classifier.judgment import Judgment
from ..classifier.labels import BIDIRECTIONAL, EXTRA
from ..classifier.pairs import Pair
from ..classifier.spans import graded_spans
from ..classifier.systems.models import Model
from ..classifier.verdict import Finding, Span, Words
from ..errors import InputError
from ..matcher.alignment import Group, align_sentences, in_order
from ..matcher.overlap import Overlap
from ..runtime.progress import counted
from .documents import Document
from .report import Excerpt, Segment

# Chosen on the fitting half of the news in benchmarks/documents.py, to flag under one true translation in twenty.
_THRESHOLD, _TWO_PASSES_THRESHOLD = 0.92, 0.9
# Chosen on the tuning part of benchmarks/errors.py, to flag under one of DEMETR's good translations in twenty.
_JUDGE_THRESHOLD = 0.7
_BY_LABEL = ("same", "a_says_more", "b_says_more", "differ")
Doubts = tuple[list[Excerpt], list[Excerpt]]
Place = tuple[int, int]


def default_threshold(model: Model) -> float:
    """The score over which a segment is a difference."""
    return _JUDGE_THRESHOLD if model.judge else _TWO_PASSES_THRESHOLD if model.system.is_neural else _THRESHOLD


def _excerpt(document: Document, start: int, end: int, score: float) -> Excerpt:
    first, last = document.place(start), document.place(end - 1)
    lines = document.line(first), document.line(max(first, last))
    return Excerpt(first, max(first, last) + 1, document.prose[start:end], *lines, round(score, 4))


def _placed(finding: Finding, documents: Sequence[Document], places: Sequence[Place]) -> Finding:
    """A pair's finding with the offsets of the files."""

    def moved(words: Words | None, document: Document, place: Place) -> Words | None:
        found = words and _excerpt(document, place[0] + words.start, place[0] + words.end, 0)
        return found and Words(found.start, found.end, found.text)

    t1, t2 = map(moved, (finding.t1, finding.t2), documents, places)
    return replace(finding, t1=t1, t2=t2)


def _reading_order(groups: Sequence[Group], ordered: set[Group], counts: Sequence[int]) -> list[Group]:
    """A's order, with each sentence that only B has after the last unmoved group before it."""
    in_a, in_b = ({at for group in groups for at in group[side]} for side in (0, 1))
    keyed = [((group[0].start, 0), group) for group in groups]
    keyed += [((at, 0), (range(at, at + 1), range(0))) for at in range(counts[0]) if at not in in_a]
    follows, last = {group[1].start: group[0].start for group in ordered}, -1
    for at in range(counts[1]):
        last = follows.get(at, last)
        if at not in in_b:
            keyed.append(((last, at + 1), (range(0), range(at, at + 1))))
    return [group for _, group in sorted(keyed, key=lambda item: item[0])]


class Differ:
    """A segment is a difference when its score is over `threshold`."""

    def __init__(self, comparer: Comparer, threshold: float | None = None) -> None:
        threshold = default_threshold(comparer.model) if threshold is None else threshold
        if not 0 <= threshold <= 1:
            raise InputError(f"The threshold is a probability. Give one from 0 to 1, not {threshold}.")
        self.comparer, self.threshold = comparer, threshold

    def _segment(
        self, documents: Sequence[Document], places: Sequence[Place], judged: Judgment
    ) -> tuple[Segment, Doubts]:
        def excerpts(side: int, spans: Iterable[Span]) -> list[Excerpt]:
            start = places[side][0]
            return [_excerpt(documents[side], start + s.start, start + s.end, s.score) for s in spans]

        differs, says_more = judged.difference > self.threshold, (judged.probabilities @ EXTRA).tolist()
        untranslated = differs and judged.untranslated
        label = 1 + int(judged.probabilities[1:].argmax()) if differs else BIDIRECTIONAL
        findings, (first, second) = judged.differences(label)
        segment = Segment(
            "untranslated" if untranslated else _BY_LABEL[label],
            judged.difference,
            _excerpt(documents[0], *places[0], says_more[0]),
            _excerpt(documents[1], *places[1], says_more[1]),
            excerpts(0, first),
            excerpts(1, second),
            marks=([(s.start, s.end) for s in first], [(s.start, s.end) for s in second]),
            findings=[_placed(one, documents, places) for one in findings],
        )
        graded = list(map(graded_spans, judged.match.passages, judged.extras))
        return segment, (excerpts(0, graded[0]), excerpts(1, graded[1]))

    def _lone(self, side: int, document: Document, place: Place) -> tuple[Segment, Doubts]:
        whole, marked = _excerpt(document, *place, 1.0), [(0, place[1] - place[0])]
        status = ("only_in_a", "only_in_b")[side] if self.threshold < 1 else "same"
        words = Words(whole.start, whole.end, whole.text)
        found = [described("missing", 1, *((None, words) if side else (words, None)))] * (status != "same")
        if side:
            return Segment(status, 1.0, None, whole, [], [whole], ([], marked), findings=found), ([], [whole])
        return Segment(status, 1.0, whole, None, [whole], [], (marked, []), findings=found), ([whole], [])

    def segments(self, documents: Sequence[Document]) -> tuple[list[Segment], Doubts]:
        """Every sentence of both documents is in one segment."""
        sentences = [document.sentences() for document in documents]
        texts = [[document.prose[a:b] for a, b in spans] for document, spans in zip(documents, sentences)]
        groups = align_sentences(Overlap(self.comparer.matcher, texts))
        ordered = in_order(groups)
        rows = _reading_order(groups, ordered, [len(side) for side in sentences])
        places = [[(side[run[0]][0], side[run[-1]][1]) for side, run in zip(sentences, row) if run] for row in rows]
        both = (found for found in places if len(found) == 2)
        judged = self.comparer.judge(
            Pair(documents[0].prose[slice(*a)], documents[1].prose[slice(*b)]) for a, b in both
        )
        segments, doubts = [], ([], [])
        for row, found in zip(counted(rows, "Judging", " segments"), places):
            side = 0 if row[0] else 1
            if all(row):
                segment, more = self._segment(documents, found, next(judged))
            else:
                segment, more = self._lone(side, documents[side], found[0])
            segments.append(replace(segment, moved=True) if all(row) and row not in ordered else segment)
            for own, new in zip(doubts, more):
                own += new
        return segments, (doubts[0], sorted(doubts[1], key=lambda excerpt: excerpt.start))
