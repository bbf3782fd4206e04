"""Which sentences of a pair's two texts correspond. Nothing is worked out until it is asked for."""

from functools import cached_property

from ...language.words.tokens import Place
from ..matcher import Match, Matcher
from .alignment import Group, align_sentences
from .overlap import Overlap

_ALIKE = 0.35  # the share of a sentence that one elsewhere must have, to be its context


class SentenceGroups:
    def __init__(self, matcher: Matcher, match: Match) -> None:
        self._matcher, self._passages = matcher, match.passages

    @property
    def spans(self) -> list[list[Place]]:
        """Each text's sentences."""
        return [passage.sentences for passage in self._passages]

    @cached_property
    def _overlap(self) -> Overlap:
        return Overlap(self._matcher, [[one.text[a:b] for a, b in one.sentences] for one in self._passages])

    @cached_property
    def groups(self) -> list[Group]:
        return align_sentences(self._overlap)

    @cached_property
    def _candidates(self) -> list[tuple[int, int]]:
        return list(self._overlap.candidates())

    def places(self, group: Group) -> tuple[Place, Place]:
        first, second = ((spans[run[0]][0], spans[run[-1]][1]) for spans, run in zip(self.spans, group))
        return first, second

    def lone(self, side: int) -> list[int]:
        """The numbers of a text's sentences that are in no group."""
        grouped = {number for group in self.groups for number in group[side]}
        return [number for number in range(len(self.spans[side])) if number not in grouped]

    def context(self, side: int, number: int) -> tuple[Place, Place | None]:
        """Where the other text may say what a lone sentence does; and the neighbour that corresponds to that place."""
        theirs, size = self.spans[1 - side], self._overlap.size(side, range(number, number + 1))
        shares = {
            pair[1 - side]: float(self._overlap.covered(*pair)[side].sum()) / size
            for pair in self._candidates
            if pair[side] == number
        }
        if shares and max(shares.values()) >= _ALIKE:
            return theirs[max(shares, key=shares.__getitem__)], None
        for group in self.groups:
            if number in (group[side].start - 1, group[side].stop):
                return self.places(group)[1 - side], self.places(group)[side]
        return theirs[number * len(theirs) // len(self.spans[side])], None
