"""For each sentence of one text, the few of the other that together say most of it.

The constants were chosen with `benchmarks/gaps.py --tuning`.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...classifier.checks.amounts import in_prose
from ...language.values.quantities import Quantity, Value
from ...matcher.matcher import Matcher
from ...matcher.passage import Passage
from ...matcher.sentences.overlap import Overlap
from .lookup import SentenceIndex

_CANDIDATES, _MOST_PASSAGES, _HOLDERS = 5, 3, 3
_LONGEST = 480  # English characters of a sentence's passages together, unless there is only one
_BY_CHANCE, _DOUBT = 0.025, 8.0  # of a passage's weight, what it covers of anything; what is added to a sentence's
_RELATED, _FURTHER = 0.14, 0.16  # the share of a sentence that its first passage must cover, and each further one
_IN_STEP, _REACH = 0.1, 2  # what it adds to stand within so many sentences of a neighbour's passage
_BESIDE = 0.11  # what it adds to stand as near to a passage that was chosen


class Grounds(NamedTuple):
    """What one sentence is held against."""

    passages: list[int]
    """The best first. There are none if the other text has nothing like it."""
    share: float
    """Of the sentence's weight, what their words cover."""
    around: np.ndarray
    """For each word, from 0 to 1, how far they and the sentences beside them have it."""
    candidates: list[int]
    """All that it was measured against."""


def _firm(passage: Passage) -> set[Value]:
    return {
        value for one in passage.quantities if one.kind != "weak" and in_prose(passage, one) for value in one.values
    }


class Chooser:
    """`texts` are the sentences of the two texts, and each has a word."""

    def __init__(self, matcher: Matcher, texts: Sequence[Sequence[str]]) -> None:
        self.texts, self.overlap = texts, Overlap(matcher, texts)
        self._ratios = [reader.pack.length_ratio for reader in matcher.readers]
        self._keys = [[self.overlap.keys(side, at) for at in range(len(texts[side]))] for side in (0, 1)]
        self.telling = [self._telling(side) for side in (0, 1)]
        self.values = [[_firm(self.overlap.passage(side, at)) for at in range(len(texts[side]))] for side in (0, 1)]
        self._holders: list[dict[Value, list[int]]] = [{}, {}]
        for holders, values in zip(self._holders, self.values):
            for at, value in ((at, value) for at, own in enumerate(values) for value in own):
                holders.setdefault(value, []).append(at)

    def _turned(self, side: int, pairs: Iterable[tuple[int, int]]) -> Iterator[tuple[int, int]]:
        """Those sentences and passages that there are, with the first text's first."""
        turned, sizes = ((both[side], both[1 - side]) for both in pairs), self.overlap.counts
        return ((a, b) for a, b in turned if 0 <= a < sizes[0] and 0 <= b < sizes[1])

    def measured(self, side: int, pairs: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
        """With the first text's first. Many at once are faster."""
        return list(self.overlap.measured(self._turned(side, pairs)))

    def shares(self, side: int, at: int, other: int) -> tuple[float, float]:
        """How much of a sentence a passage covers, and how much of the passage the sentence does."""
        (pair,), found = self.measured(side, [(at, other)]), []
        for own, number, covered in zip((0, 1), pair, self.overlap.covered(*pair)):
            telling = self.telling[own][number]
            found.append(float(covered @ telling / (self.overlap.weights(own, number) @ telling + _DOUBT)))
        return found[side], found[1 - side]

    def having(self, side: int, quantity: Quantity, near: int) -> list[int]:
        """The few other sentences with its value that are nearest to one."""
        found = []
        for own in (self._holders[side].get(value, []) for value in quantity.values):
            found += own[max(0, (at := bisect(own, near)) - _HOLDERS) : at + _HOLDERS]
        return [at for at in found if at != near]

    def _covers(self, side: int, wanted: Iterable[tuple[int, int]], into: list[dict[int, np.ndarray]]) -> None:
        """For these sentences and passages, the weight of each word that is covered."""
        new = (both for both in wanted if both[1] not in into[both[0]])
        for pair in self.overlap.measured(self._turned(side, new)):
            into[pair[side]][pair[1 - side]] = self.overlap.covered(*pair)[side]

    def _telling(self, side: int) -> list[np.ndarray]:
        """For each word, how far it tells its sentence from the others. The subject's name is in many."""
        lemmas = [[t.lemma for t in self.overlap.passage(side, at).tokens] for at in range(len(self.texts[side]))]
        counts = Counter(lemma for own in lemmas for lemma in set(own))
        return [1 / (1 + np.log([counts[lemma] for lemma in own]) / 2) for own in lemmas]

    def _gain(self, side: int, at: int, other: int, cover: np.ndarray, telling: np.ndarray) -> float:
        """A heading or a title has few words for chance to cover."""
        size = float(self.overlap.weights(side, at) @ telling)
        by_chance = _BY_CHANCE * self.overlap.size(1 - side, range(other, other + 1)) * min(1, size / _DOUBT / 2)
        return float(cover @ telling - by_chance) / (size + min(size, _DOUBT))

    def _chosen(
        self, side: int, at: int, covers: dict[int, np.ndarray], telling: np.ndarray, near: set[int]
    ) -> Grounds:
        weights, chosen, room = self.overlap.weights(side, at), [], _LONGEST * self._ratios[1 - side]
        covered = np.zeros_like(weights)
        while len(chosen) < _MOST_PASSAGES:
            gains = {
                other: self._gain(side, at, other, (cover - covered).clip(0), telling)
                + (_BESIDE * (other in _around(chosen, _REACH)) if chosen else _IN_STEP * (other in near))
                for other, cover in covers.items()
                if (cover > covered).any() and not (chosen and len(self.texts[1 - side][other]) > room)
            }
            best = max(gains, key=gains.__getitem__, default=None)
            if best is None or gains[best] < (_FURTHER if chosen else _RELATED):
                break
            chosen.append(best)
            covered, room = np.maximum(covered, covers[best]), room - len(self.texts[1 - side][best])
        beside = [covers[n] for other in chosen for n in (other - 1, other + 1) if n in covers]
        around = np.max([covered, *beside], axis=0) / np.maximum(weights, 1)
        return Grounds(chosen, float(covered.sum() / weights.sum()), around, list(covers))

    def grounds(self, side: int) -> list[Grounds]:
        """For each sentence of a side."""
        numbers, index, telling = range(len(self.texts[side])), SentenceIndex(self._keys[1 - side]), self.telling[side]
        covers: list[dict[int, np.ndarray]] = [{} for _ in numbers]
        self._covers(side, ((at, n) for at in numbers for n in index.best(self._keys[side][at], _CANDIDATES)), covers)
        alone = [self._chosen(side, at, covers[at], telling[at], set()).passages[:1] for at in numbers]
        near = [
            {n for own in (*alone[max(0, at - 1) : at], *alone[at + 1 : at + 2]) for n in _around(own, _REACH)}
            for at in numbers
        ]
        self._covers(side, ((at, n) for at in numbers for n in sorted(near[at] | _around(alone[at], 1))), covers)
        return [self._chosen(side, at, covers[at], telling[at], near[at]) for at in numbers]


def _around(numbers: Iterable[int], reach: int) -> set[int]:
    return {other for at in numbers for other in range(at - reach, at + reach + 1)}
