"""Each sentence is judged against its passages together."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from ...classifier.comparer import Comparer
from ...classifier.decision import Decision
from ...classifier.pairs import Pair
from ...language.words.tokens import Place
from .choosing import Chooser, Grounds


@dataclass(frozen=True)
class Question:
    """Does the other text say the sentence `number` of this `side`?"""

    chooser: Chooser
    side: int
    number: int
    grounds: Grounds

    @cached_property
    def shown(self) -> list[int]:
        """The passages in their own order."""
        return sorted(self.grounds.passages)

    @cached_property
    def texts(self) -> tuple[str, str]:
        """T1 and T2."""
        own, other = self.chooser.texts[self.side], self.chooser.texts[1 - self.side]
        both = own[self.number], " ".join(other[at] for at in self.shown)
        return both[self.side], both[1 - self.side]

    def located(self, place: Place) -> tuple[int, Place]:
        """The passage that has a place of them all, and the place in that."""
        sizes = [len(self.chooser.texts[1 - self.side][at]) for at in self.shown]
        starts = zip(self.shown, accumulate((size + 1 for size in sizes), initial=0), sizes)
        at, start, size = next(one for one in starts if place[0] <= one[1] + one[2])
        return at, (place[0] - start, min(place[1] - start, size))


def questions(chooser: Chooser, side: int) -> list[Question]:
    return [Question(chooser, side, at, grounds) for at, grounds in enumerate(chooser.grounds(side))]


def heard(comparer: Comparer, asked: Iterable[Question]) -> Iterator[tuple[Question, Decision]]:
    """For those that have passages. Two sentences that answer only each other are judged once."""
    by_texts: dict[tuple[str, str], list[Question]] = {}
    for one in (one for one in asked if one.shown):
        by_texts.setdefault(one.texts, []).append(one)
    for decision, own in zip(comparer.decide((Pair(*texts) for texts in by_texts), ()), by_texts.values()):
        yield from ((one, decision) for one in own)
