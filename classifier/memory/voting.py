"""A source's translations into other languages. One that all of them render freely is the source's idiom."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from ...matcher.memories.memory import Bitext
from ...matcher.memories.stems import words_of
from ..pairs import Pair

VOTERS = 3
Doubts = Callable[[str, Sequence[Pair]], Iterable[float]]
"""For pairs in two languages, the probability of each that it differs, without a memory."""


def translated(bitext: Bitext, source: str) -> Iterator[tuple[Bitext, list[int]]]:
    """The other languages that have a source, with the `Words.whole` of its translations. It needs no Java."""
    whole = words_of(source, bitext.langs[bitext.source]).whole if bitext.others else 0
    return ((one, found) for one in bitext.others if (found := one.sides[0].beside(whole)))


class Voters:
    """`languages` are those that can be judged."""

    def __init__(self, bitext: Bitext, languages: Sequence[str], doubts: Doubts) -> None:
        self._bitext, self._languages, self._doubts = bitext, languages, doubts

    def _pairs(self, source: str) -> Iterator[tuple[Bitext, Pair]]:
        for other in (one for one, _ in translated(self._bitext, source) if one.langs[1] in self._languages):
            if entries := [one for one in other.having(0, source) if one.t1 != one.t2]:
                yield other, Pair(*min(entries, key=lambda one: one.t1 != source)[:2])

    def votes(self, sources: Sequence[str]) -> list[list[float]]:
        """For each, a probability of differing from every voter."""
        asked, found = dict[Bitext, dict[int, Pair]](), [list[float]() for _ in sources]
        for at, source in enumerate(sources):
            for other, pair in islice(self._pairs(source), VOTERS):
                asked.setdefault(other, {})[at] = pair
        for other, pairs in asked.items():
            for at, doubt in zip(pairs, self._doubts("-".join(other.langs), list(pairs.values()))):
                found[at].append(doubt)
        return found
