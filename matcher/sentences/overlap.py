"""How much sentences of two documents share, by the word matcher, and the few pairs that are worth measuring."""

import bisect
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice, product

import numpy as np

from ...language.analysis import CONTENT_TAGS
from ..matcher import Matcher, Matches
from ..passage import Passage

# Chosen on the fitting half of the news in benchmarks/documents.py.
_RAREST, _POSTINGS, _CANDIDATES = 12, 10, 3
_LIKELY = 0.08  # the least score of a translation that is looked for
_SPELLED = 6  # letters by which a cognate is looked for
_HIGHEST_IDF = 7
_CHANCE, _CERTAIN = 0.2, 0.7  # strengths at which a word is not covered at all, and wholly
_HELD = 40_000  # sentences whose words are kept; a longer document's are read again at each step
_BATCH, _KEPT = 100, 100_000  # pairs of sentences


def _weights(passage: Passage) -> np.ndarray:
    """Only content words and names weigh, if the sentence has any."""
    counts = np.array([token.tag in CONTENT_TAGS or token.is_name for token in passage.tokens])
    weights = np.array([min(word.weight, _HIGHEST_IDF) + 1 for word in passage.words], np.float32)
    return weights * counts if counts.any() else weights


def _search_keys(passage: Passage, weights: np.ndarray, translated: bool) -> set[str]:
    keys = set()
    for token, word, weight in zip(passage.tokens, passage.words, weights):
        if weight:
            likely = (other for other, score in word.translations.items() if score >= _LIKELY)
            keys.update(likely if translated else (token.key, token.lemma, *word.parts))
            keys.add("".join(filter(str.isdigit, token.key)) or f"={word.spelling[:_SPELLED]}")
    return keys


class Overlap:
    """The sentences of two documents."""

    def __init__(self, matcher: Matcher, texts: Sequence[Sequence[str]]) -> None:
        self._matcher, self.counts = matcher, [len(side) for side in texts]
        self.passage = lru_cache(maxsize=_HELD)(lambda side, at: matcher.readers[side].read(texts[side][at]))
        self._weights = [[_weights(self.passage(side, at)) for at in range(self.counts[side])] for side in (0, 1)]
        self._sizes = [[float(weights.sum()) for weights in side] for side in self._weights]
        self._covered: dict[tuple[int, int], tuple[np.ndarray, np.ndarray]] = {}

    def matches(self, pairs: Iterable[tuple[int, int]]) -> Matches:
        return Matches(self._matcher, [(self.passage(0, a), self.passage(1, b)) for a, b in pairs])

    def measured(self, pairs: Iterable[tuple[int, int]]) -> Iterator[tuple[int, int]]:
        """The same pairs. They are matched ahead in batches, which is several times as fast as one by one."""
        pairs = iter(pairs)
        while batch := list(islice(pairs, _BATCH)):
            if len(self._covered) > _KEPT:
                self._covered.clear()
            if new := [pair for pair in dict.fromkeys(batch) if pair not in self._covered]:
                table = self.matches(new).table
                shares = ((table.best.max(axis=0) - _CHANCE) / (_CERTAIN - _CHANCE)).clip(0, 1)
                for (a, b), (ours, theirs) in zip(new, table.batch.by_pair(shares)):
                    self._covered[a, b] = ours * self._weights[0][a], theirs * self._weights[1][b]
            yield from batch

    def covered(self, first: int, second: int) -> tuple[np.ndarray, np.ndarray]:
        """For each word of the two sentences, the weight that the other sentence covers."""
        if (first, second) not in self._covered:  # the pairs around it are mostly asked for next
            ours, theirs = (range(max(0, at - 1), min(at + 2, size)) for at, size in zip((first, second), self.counts))
            list(self.measured(product(ours, theirs)))
        return self._covered[first, second]

    def weights(self, side: int, number: int) -> np.ndarray:
        """Of a sentence's words."""
        return self._weights[side][number]

    def size(self, side: int, numbers: range) -> float:
        """The weight of some sentences."""
        return sum(self._sizes[side][numbers.start : numbers.stop])

    def shared(self, first: range, second: range) -> float:
        """The weight that two runs of sentences have in common: the lesser of what is covered on each side."""
        if len(first) == len(second) == 1:
            return min(float(side.sum()) for side in self.covered(first[0], second[0]))
        ours = sum(np.max([self.covered(a, b)[0] for b in second], axis=0).sum() for a in first)
        theirs = sum(np.max([self.covered(a, b)[1] for a in first], axis=0).sum() for b in second)
        return float(min(ours, theirs))

    def keys(self, side: int, number: int) -> set[str]:
        """What a sentence is looked up by: its words in the second language, and their spellings."""
        return _search_keys(self.passage(side, number), self._weights[side][number], translated=side == 0)

    def candidates(self) -> Iterator[tuple[int, int]]:
        """For each sentence, the few that share its rarest keys. A common key counts only near the expected place."""
        postings: dict[str, list[int]] = {}
        for number in range(self.counts[1]):
            for key in self.keys(1, number):
                postings.setdefault(key, []).append(number)
        for number in range(self.counts[0]):
            expected, votes = number * self.counts[1] / self.counts[0], Counter[int]()
            keys = sorted(self.keys(0, number) & postings.keys(), key=lambda key: (len(postings[key]), key))
            for found in (postings[key] for key in keys[:_RAREST]):
                start = max(0, min(bisect.bisect(found, expected) - _POSTINGS // 2, len(found) - _POSTINGS))
                weight = math.log(1 + self.counts[1] / len(found))
                for other in found[start : start + _POSTINGS]:
                    votes[other] += weight  # pyright: ignore[reportArgumentType]
            best = sorted(votes, key=lambda other: (-round(votes[other], 6), abs(other - expected)))
            yield from ((number, other) for other in best[:_CANDIDATES])
