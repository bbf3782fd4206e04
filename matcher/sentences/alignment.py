"""Group the sentences of two documents that correspond, in whatever order they stand.

The best step is always taken first: two free sentences become a group, or a group takes in a free
neighbour. Each new group proposes the pairs beside it, so order helps and is not required.
"""

import bisect
import heapq
import math
from collections.abc import Iterable, Sequence
from itertools import count, product

from .overlap import Overlap

Group = tuple[range, range]
"""Neighbouring sentences of the first document, and of the second."""
# Chosen on the fitting half of the news in benchmarks/documents.py.
_ALONE = 0.42  # the share in common that makes a pair with no help from the order
_BESIDE = 0.15  # what each group that stands right beside a pair adds to it
_TAKEN_IN = 0.3  # the share of a neighbour's weight that it must newly cover to join a group
_CROSSING = 0.1  # the share of two neighbouring groups that must cross between them to make them one
_DOUBT = 6.0  # weight added to every divisor, because a few words match by chance
_FAR = 0.05  # what being at the other end of the document costs; it decides between repeated sentences
_OF_THE_SHORTER = 0.75  # a share is measured mostly against the shorter sentence, which may be a part of the longer
_HEADING = 24.0  # the weight under which a sentence may share no word with its translation
_LARGEST = 6


class Guide:
    """What is known of two documents besides their words. This one knows nothing."""

    def bonus(self, first: int, second: int) -> float:
        """What is added to a pair's merit; minus infinity if the two cannot be a pair."""
        return 0

    def joins(self, side: int, sentence: int) -> bool:
        """Whether a sentence may be in one group with the one before it."""
        return True

    def pairs(self) -> Iterable[tuple[int, int]]:
        """Those that are worth measuring."""
        return ()

    def completed(self, groups: Sequence[Group]) -> list[Group]:
        return list(groups)


class _Aligner:
    def __init__(self, overlap: Overlap, guide: Guide) -> None:
        self._overlap, self._guide, self._order = overlap, guide, count()
        self.owners: list[list[Group | None]] = [[None] * size for size in overlap.counts]
        self._steps: list[tuple[float, int, Group, Group | None]] = []

    def _is_beside(self, pair: tuple[int, int], step: int) -> bool:
        """Whether one group, or the edge of both documents, holds the sentences on that side of the pair."""
        near = [
            (owners[at + step] if 0 <= at + step < len(owners) else "edge") for owners, at in zip(self.owners, pair)
        ]
        return near[0] is not None and near[0] == near[1]

    def propose_pair(self, first: int, second: int) -> None:
        pair, sizes = (first, second), [len(owners) for owners in self.owners]
        if all(0 <= at < size and owners[at] is None for at, size, owners in zip(pair, sizes, self.owners)):
            group = range(first, first + 1), range(second, second + 1)
            weights = [self._overlap.size(side, group[side]) for side in (0, 1)]
            size = _OF_THE_SHORTER * min(weights) + (1 - _OF_THE_SHORTER) * max(weights)
            share = self._overlap.shared(*group) / (size + _DOUBT / 2)
            beside = self._is_beside(pair, -1) + self._is_beside(pair, 1)
            short = beside * _BESIDE if max(weights) < _HEADING else 0
            if (merit := share + beside * _BESIDE + short + self._guide.bonus(*pair)) >= _ALONE:
                merit -= short + _FAR * abs(first / sizes[0] - second / sizes[1])
                heapq.heappush(self._steps, (-merit, next(self._order), group, None))

    def _propose_growth(self, group: Group) -> None:
        before = self._overlap.shared(*group)
        for side, forward in product((0, 1), (False, True)):
            run, owners = group[side], self.owners[side]
            at = run.stop if forward else run.start - 1
            is_free = 0 <= at < len(owners) and owners[at] is None
            if is_free and len(run) < _LARGEST and self._guide.joins(side, at + (not forward)):
                longer = range(min(at, run.start), max(at + 1, run.stop))
                grown = (group[0], longer) if side else (longer, group[1])
                gain = self._overlap.shared(*grown) - before
                if (merit := gain / (self._overlap.size(side, range(at, at + 1)) + _DOUBT / 2)) >= _TAKEN_IN:
                    heapq.heappush(self._steps, (-merit, next(self._order), grown, group))

    def pair_the_rest(self) -> None:
        """Free sentences that face each other between the same two groups are paired too, for the judge to compare."""
        ours, theirs = self.owners
        for start in (0, *(at + 1 for at, group in enumerate(ours) if group and group[0].stop == at + 1)):
            before = ours[start - 1] if start else None
            other = before[1].stop if before else 0
            size = next((n for n, at in enumerate(range(start, len(ours))) if ours[at]), len(ours) - start)
            facing = theirs[other : other + size]
            if len(facing) == size > 0 and not any(facing) and self._is_beside((start + size - 1, other + size - 1), 1):
                for a, b in zip(range(start, start + size), range(other, other + size)):
                    if self._guide.bonus(a, b) > -math.inf:
                        ours[a] = theirs[b] = range(a, a + 1), range(b, b + 1)

    def run(self) -> None:
        while self._steps:
            _, _, group, old = heapq.heappop(self._steps)
            places = [(self.owners[side], at) for side in (0, 1) for at in group[side]]
            held = [owners[at] for owners, at in places if owners[at] is not None]
            if held == ([old] * (len(places) - 1) if old else []):
                for owners, at in places:
                    owners[at] = group
                self._propose_growth(group)
                for (a, b), (skip_a, skip_b) in product(
                    [(group[0].start - 1, group[1].start - 1), (group[0].stop, group[1].stop)], [(0, 0), (0, 1), (1, 0)]
                ):
                    step = 1 if a == group[0].stop else -1
                    self.propose_pair(a + step * skip_a, b + step * skip_b)


def _joined(overlap: Overlap, guide: Guide, groups: Sequence[Group]) -> list[Group]:
    """Neighbouring groups become one where the documents break their sentences at different places."""
    found = list(groups[:1])
    for group in groups[1:]:
        last = found[-1]
        both = range(last[0].start, group[0].stop), range(last[1].start, group[1].stop)
        are_beside = all(last[side].stop == group[side].start and len(both[side]) <= _LARGEST for side in (0, 1))
        if are_beside and all(guide.joins(side, group[side].start) for side in (0, 1)):
            # Words that merely recur in the next sentence do not make the two sides' sizes differ.
            excess = [overlap.size(0, one[0]) - overlap.size(1, one[1]) for one in (last, group)]
            least = _CROSSING * (overlap.size(0, both[0]) + overlap.size(1, both[1])) / 2 + _DOUBT / 2
            opposed = excess[0] * excess[1] < 0 and min(map(abs, excess)) > least / 2
            if opposed and overlap.shared(*both) - overlap.shared(*last) - overlap.shared(*group) > least:
                found[-1] = both
                continue
        found.append(group)
    return found


def align_sentences(overlap: Overlap, guide: Guide | None = None) -> list[Group]:
    """The groups, in the first document's order. A sentence in none has no counterpart."""
    guide = guide or Guide()
    aligner, sizes = _Aligner(overlap, guide), overlap.counts
    if not all(sizes):
        return []
    for pair in overlap.measured((*overlap.candidates(), *guide.pairs(), (0, 0), (sizes[0] - 1, sizes[1] - 1))):
        aligner.propose_pair(*pair)
    aligner.run()
    aligner.pair_the_rest()
    return guide.completed(_joined(overlap, guide, list(dict.fromkeys(group for group in aligner.owners[0] if group))))


def in_order(groups: Sequence[Group]) -> set[Group]:
    """The most groups that stand in the same order in both documents. The others were moved."""
    ends: list[int] = []
    chains: list[tuple] = []
    for group in groups:
        at = bisect.bisect(ends, group[1].start)
        ends[at : at + 1], chains[at : at + 1] = [group[1].start], [(group, chains[at - 1] if at else ())]
    kept, chain = set(), chains[-1] if chains else ()
    while chain:
        kept.add(chain[0])
        chain = chain[1]
    return kept
