"""The shipped, model-induced lexicon, and the space of word meanings that it was induced from."""

from functools import cache
from pathlib import Path

import numpy as np

from ...files.archives import load_archive, unpack_strings
from ...language.table import PIVOT

_DATA = Path(__file__).parents[1] / "data"


def phrase_starts(keys: list[str]) -> frozenset[str]:
    """The first words, first two words and so on of every phrase."""
    phrases = (key.split(" ") for key in keys if " " in key)
    return frozenset(" ".join(words[:end]) for words in phrases for end in range(1, len(words)))


class Vocabulary:
    """One language's words, each with a vector in a space that all five languages share."""

    def __init__(self, lang: str) -> None:
        _, arrays = load_archive(_DATA / f"words.{lang}.npz", "vocabulary")
        self.keys = unpack_strings(arrays["keys"])
        self.rows = dict(zip(self.keys, range(len(self.keys))))
        self.starts = phrase_starts(self.keys)
        self._codes, self._centres = arrays["codes"], arrays["centres"].astype(np.float32)

    def meaning(self, *keys: str) -> np.ndarray:
        """The unit vector of the mean meaning of those keys that are known; zeros if none is."""
        codes = self._codes[[self.rows[key] for key in keys if key in self.rows]]
        total = self._centres[np.arange(len(self._centres)), codes].sum(axis=0).ravel()
        return total / (np.linalg.norm(total) or np.float32(1))


vocabulary = cache(Vocabulary)


class InducedDictionary:
    """One direction of the shipped lexicon, to or from English."""

    name = "shipped"

    def __init__(self, source: str, target: str) -> None:
        _, arrays = load_archive(_DATA / f"{target if source == PIVOT else source}-{PIVOT}.npz", "lexicon")
        foreign, english = np.repeat(np.arange(len(arrays["sizes"])), arrays["sizes"]), arrays["english"]
        sources, targets = (english, foreign) if source == PIVOT else (foreign, english)
        order = np.argsort(sources, kind="stable")
        self._source, self._target = vocabulary(source), vocabulary(target)
        self._targets, self._scores = targets[order], arrays["scores"][order]
        self._starts = np.searchsorted(sources[order], np.arange(len(self._source.keys) + 1))

    def __len__(self) -> int:
        return len(self._targets)

    def get(self, key: str) -> dict[str, float]:
        row = self._source.rows.get(key)
        if row is None:
            return {}
        span = slice(self._starts[row], self._starts[row + 1])
        entries = zip(self._targets[span].tolist(), self._scores[span].tolist())
        return {self._target.keys[target]: score / 100 for target, score in entries}

    def continues(self, words: str) -> bool:
        return words in self._source.starts


induced_dictionary = cache(InducedDictionary)
