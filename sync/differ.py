"""Judge the aligned groups of two documents."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from ..classifier.comparer import Comparer
from ..classifier.explanation import extra_words
from ..classifier.features.celi import is_untranslated
from ..classifier.features.evidence import Evidence
from ..classifier.labels import BIDIRECTIONAL, EXTRA
from ..classifier.pairs import Pair, batches
from ..classifier.spans import extra_spans, graded_spans
from ..classifier.systems.hybrid import lexical_view
from ..classifier.systems.learners import softmax
from ..classifier.verdict import Span
from ..errors import InputError
from ..runtime.progress import counted
from .alignment import Group, align_sentences, in_order
from .documents import Document
from .overlap import Overlap
from .report import Excerpt, Segment

_THRESHOLD, _NEURAL_THRESHOLD = 0.92, 0.95
_CHANGED_VALUE = 0.96  # the least score of a segment whose sides each have digits that the other lacks
_PLAIN = (0.85, 0.96, 0.96, 1.0)  # for each label, the lexical probability from which no neural model is asked
_BY_LABEL = ("same", "a_says_more", "b_says_more", "differ")
Doubts = tuple[list[Excerpt], list[Excerpt]]
Place = tuple[int, int]


def _excerpt(document: Document, start: int, end: int, score: float) -> Excerpt:
    first, last = document.place(start), document.place(end - 1)
    lines = document.line(first), document.line(max(first, last))
    return Excerpt(first, max(first, last) + 1, document.prose[start:end], *lines, round(score, 4))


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
        if threshold is None:
            threshold = _NEURAL_THRESHOLD if comparer.model.system.is_neural else _THRESHOLD
        if not 0 <= threshold <= 1:
            raise InputError(f"The threshold is a probability. Give one from 0 to 1, not {threshold}.")
        self.comparer, self.threshold = comparer, threshold

    def _probabilities(self, evidence: Evidence) -> np.ndarray:
        if not self.comparer.model.system.is_neural:
            return self.comparer.probabilities(evidence)
        found = lexical_view(self.comparer.model.fitted, evidence.coverage)
        unsure = np.flatnonzero((found < _PLAIN).all(axis=1))
        if len(unsure):
            joined = self.comparer.probabilities(evidence.take(unsure.tolist()))
            # The lexical part keeps a say, or a plainly added phrase could stay under a high threshold.
            found[unsure] = softmax(0.7 * np.log(joined + 1e-9) + 0.3 * np.log(found[unsure] + 1e-9))
        return found

    def _judged(
        self, documents: Sequence[Document], places: Sequence[Sequence[Place]]
    ) -> Iterator[tuple[Segment, Doubts]]:
        pairs = (Pair(documents[0].prose[slice(*a)], documents[1].prose[slice(*b)]) for a, b in places)
        remaining = iter(places)
        for batch in batches(pairs, 32):
            evidence = self.comparer.analyser.evidence(batch)
            for at, probabilities in enumerate(self._probabilities(evidence)):
                yield self._segment(documents, next(remaining), evidence, at, probabilities)

    def _segment(
        self,
        documents: Sequence[Document],
        places: Sequence[Place],
        evidence: Evidence,
        at: int,
        probabilities: np.ndarray,
    ) -> tuple[Segment, Doubts]:
        match = evidence.matches[at]
        untranslated = is_untranslated(match)
        sides = (profile.side for profile in evidence.coverages[at].profiles)
        changed = all(any(quantity.kind == "digits" for quantity in side.missing) for side in sides)
        score = max(1 - float(probabilities[BIDIRECTIONAL]), _CHANGED_VALUE * changed, float(untranslated))
        label = 1 + int(probabilities[1:].argmax()) if score > self.threshold and not untranslated else BIDIRECTIONAL
        says_more, extras = (probabilities @ EXTRA).tolist(), extra_words(match, evidence.best_coverage(at))

        def excerpts(side: int, spans: Iterable[Span]) -> list[Excerpt]:
            start = places[side][0]
            return [_excerpt(documents[side], start + s.start, start + s.end, s.score) for s in spans]

        spans = [extra_spans(match.passages[s], extras[s]) if EXTRA[label, s] else [] for s in (0, 1)]
        graded = [graded_spans(match.passages[s], extras[s]) for s in (0, 1)]
        segment = Segment(
            "untranslated" if untranslated and score > self.threshold else _BY_LABEL[label],
            round(score, 4),
            _excerpt(documents[0], *places[0], says_more[0]),
            _excerpt(documents[1], *places[1], says_more[1]),
            excerpts(0, spans[0]),
            excerpts(1, spans[1]),
            marks=([(s.start, s.end) for s in spans[0]], [(s.start, s.end) for s in spans[1]]),
        )
        return segment, (excerpts(0, graded[0]), excerpts(1, graded[1]))

    def _lone(self, side: int, document: Document, place: Place) -> tuple[Segment, Doubts]:
        whole, marked = _excerpt(document, *place, 1.0), [(0, place[1] - place[0])]
        status = ("only_in_a", "only_in_b")[side] if self.threshold < 1 else "same"
        if side:
            return Segment(status, 1.0, None, whole, [], [whole], ([], marked)), ([], [whole])
        return Segment(status, 1.0, whole, None, [whole], [], (marked, [])), ([whole], [])

    def segments(self, documents: Sequence[Document]) -> tuple[list[Segment], Doubts]:
        """Every sentence of both documents is in one segment."""
        sentences = [document.sentences() for document in documents]
        texts = [[document.prose[a:b] for a, b in spans] for document, spans in zip(documents, sentences)]
        groups = align_sentences(Overlap(self.comparer.matcher.readers, texts))
        ordered = in_order(groups)
        rows = _reading_order(groups, ordered, [len(side) for side in sentences])
        places = [[(side[run[0]][0], side[run[-1]][1]) for side, run in zip(sentences, row) if run] for row in rows]
        judged = self._judged(documents, [both for both in places if len(both) == 2])
        segments, doubts = [], ([], [])
        for row, found in zip(counted(rows, "Judging", " segments"), places):
            side = 0 if row[0] else 1
            segment, more = next(judged) if all(row) else self._lone(side, documents[side], found[0])
            segments.append(replace(segment, moved=True) if all(row) and row not in ordered else segment)
            for own, new in zip(doubts, more):
                own += new
        return segments, (doubts[0], sorted(doubts[1], key=lambda excerpt: excerpt.start))
