"""Where a signal or a check saw something."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..language.words.tokens import Place
from ..matcher.matcher import Match
from .labels import BACKWARD, FORWARD, NO_ENTAILMENT

_CHOICES = 20
_OF_BOTH = ("negation", "wrong_language", "term")  # these stand in one text, and make the other differ too


class Mark(NamedTuple):
    """Something of one of `KINDS`, at a place in T1, in T2 or in both. `strength` runs from 0 to 1."""

    kind: str
    t1: Place | None
    t2: Place | None
    strength: float = 1.0
    message: str | None = None
    """For a finding that needs more than its words."""

    @classmethod
    def on_side(cls, side: int, kind: str, place: Place, strength: float = 1.0, message: str | None = None) -> "Mark":
        return cls(kind, None if side else place, place if side else None, strength, message)

    @property
    def places(self) -> tuple[Place | None, Place | None]:
        return self.t1, self.t2

    @property
    def label(self) -> int:
        """That of a pair which differs in this alone."""
        return NO_ENTAILMENT if self.kind in _OF_BOTH or all(self.places) else FORWARD if self.t1 else BACKWARD

    def overlaps(self, other: "Mark") -> bool:
        return any(a and b and a[0] < b[1] and b[0] < a[1] for a, b in zip(self.places, other.places))


def facing(match: Match, ours: Sequence[Place], theirs: Sequence[Place]) -> Iterator[tuple[int, int]]:
    """Pair off places of T1 and of T2, by their numbers: in order if they are as many, and else the nearest."""
    if len(ours) == len(theirs) or len(ours) * len(theirs) > _CHOICES**2:
        yield from zip(range(len(ours)), range(len(theirs)))
        return
    sizes, taken = [len(passage.text) for passage in match.passages], (set(), set())
    gaps = ((abs(a[0] / sizes[0] - b[0] / sizes[1]), i, j) for i, a in enumerate(ours) for j, b in enumerate(theirs))
    for _, i, j in sorted(gaps):
        if i not in taken[0] and j not in taken[1]:
            taken[0].add(i)
            taken[1].add(j)
            yield i, j
