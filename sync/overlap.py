"""A quick measure of what sentences in two languages share, and the few pairs that are worth measuring."""

import bisect
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from ..language.analysis import CONTENT_TAGS
from ..matcher.passage import Passage, PassageReader

_RAREST, _POSTINGS, _CANDIDATES = 12, 10, 3
_LIKELY = 0.08


class Sketch:
    """What alignment needs of a sentence: its content words, their weights, and their keys in both languages."""

    __slots__ = ("keys", "size", "weights", "words")

    def __init__(self, passage: Passage) -> None:
        every = list(zip(passage.tokens, passage.words))
        kept = [(token, word) for token, word in every if token.tag in CONTENT_TAGS or token.is_name] or every
        self.words = [word for _, word in kept]
        self.keys = [(token.lemma, token.key) for token, _ in kept]
        self.weights = np.array([min(word.weight, 7) + 1 for word in self.words], np.float32)
        self.size = float(self.weights.sum())


class Overlap:
    """The sentences of two documents."""

    def __init__(self, readers: Sequence[PassageReader], texts: Sequence[Sequence[str]]) -> None:
        self.sketches = [[Sketch(reader.read(text)) for text in side] for reader, side in zip(readers, texts)]
        self._lexicon = readers[0].lexicon
        self._likely = lru_cache(maxsize=50_000)(self._likely_translations)
        self._expanded = lru_cache(maxsize=2000)(self._expand)
        self.covered = lru_cache(maxsize=20_000)(self._covered)

    def _likely_translations(self, *keys: str) -> list[str]:
        return [word for key in keys for word, score in self._lexicon.translations(key).items() if score >= _LIKELY]

    def _expand(self, side: int, number: int) -> tuple[dict[str, list[int]], np.ndarray]:
        """A sentence's words under their keys in the second language and their spelling, and their meanings."""
        sketch, places = self.sketches[side][number], {}
        for at, (keys, word) in enumerate(zip(sketch.keys, sketch.words)):
            forms = (*keys, *word.parts)
            spelling = f"={word.spelling[:6]}" if len(word.spelling) > 3 or not word.confidence else f"={keys[1]}"
            digits = "".join(filter(str.isdigit, keys[1]))
            for key in {*(forms if side else self._likely(*forms)), digits or spelling}:
                places.setdefault(key, []).append(at)
        return places, np.array([word.meaning for word in sketch.words])

    def _covered(self, first: int, second: int) -> tuple[np.ndarray, np.ndarray]:
        """For each word of the two sentences, the weight that the other sentence covers."""
        (ours, meanings), (theirs, others) = self._expanded(0, first), self._expanded(1, second)
        table = ((meanings @ others.T - 0.35) * 2.5).clip(0, 0.8)
        rows, columns = table.max(axis=1), table.max(axis=0)
        shared = ours.keys() & theirs.keys()
        rows[[at for key in shared for at in ours[key]]] = columns[[at for key in shared for at in theirs[key]]] = 1
        return rows * self.sketches[0][first].weights, columns * self.sketches[1][second].weights

    def size(self, side: int, numbers: range) -> float:
        """The weight of some sentences."""
        return sum(self.sketches[side][number].size for number in numbers)

    def shared(self, first: range, second: range) -> float:
        """The weight that two runs of sentences have in common: the lesser of what is covered on each side."""
        if len(first) == len(second) == 1:
            return min(float(side.sum()) for side in self.covered(first[0], second[0]))
        ours = sum(np.max([self.covered(a, b)[0] for b in second], axis=0).sum() for a in first)
        theirs = sum(np.max([self.covered(a, b)[1] for a in first], axis=0).sum() for b in second)
        return float(min(ours, theirs))

    def candidates(self) -> Iterator[tuple[int, int]]:
        """For each sentence, the few that share its rarest keys. A common key counts only near the expected place."""
        postings: dict[str, list[int]] = {}
        counts = [len(side) for side in self.sketches]
        for number in range(counts[1]):
            for key in self._expanded(1, number)[0]:
                postings.setdefault(key, []).append(number)
        for number in range(counts[0]):
            expected, votes = number * counts[1] / counts[0], Counter[int]()
            keys = sorted(self._expanded(0, number)[0].keys() & postings.keys(), key=lambda k: (len(postings[k]), k))
            for found in (postings[key] for key in keys[:_RAREST]):
                start = max(0, min(bisect.bisect(found, expected) - _POSTINGS // 2, len(found) - _POSTINGS))
                weight = math.log(1 + counts[1] / len(found))
                for other in found[start : start + _POSTINGS]:
                    votes[other] += weight  # pyright: ignore[reportArgumentType]
            best = sorted(votes, key=lambda other: (-round(votes[other], 6), abs(other - expected)))
            yield from ((number, other) for other in best[:_CANDIDATES])
