"""The words of many pairs as flat arrays, so that a step of matching is one operation for them all.

Text 2p is pair p's T1, and text 2p + 1 its T2. A cell is a word of a T1 with a word of its T2, row by row.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np

from .passage import Passage
from .words import FACTS


def counting(sizes: np.ndarray) -> np.ndarray:
    """0 up to each size in turn."""
    return np.arange(sizes.sum()) - (sizes.cumsum() - sizes).repeat(sizes)


def edges(sizes: np.ndarray) -> np.ndarray:
    """Where each run of these sizes starts, and where the last ends."""
    return np.concatenate([[0], sizes.cumsum()])


class Batch:
    """`facts`, `text` and `place` have a value for each word: its row of `FACTS`, its text, and its number in that."""

    def __init__(self, pairs: Sequence[tuple[Passage, Passage]]) -> None:
        self.pairs, self.passages = pairs, [passage for pair in pairs for passage in pair]
        self.facts = np.frombuffer(b"".join([use.facts for one in self.passages for use in one.uses]), FACTS)
        self.sizes = np.array([len(one.uses) for one in self.passages], int)
        self.starts = edges(self.sizes)
        self.spans = [slice(*both) for both in pairwise(self.starts.tolist())]
        self.text, self.place = np.arange(len(self.sizes)).repeat(self.sizes), counting(self.sizes)
        self.other = np.arange(len(self.sizes)) ^ 1
        """For each text, the other of its pair."""
        self.cell_starts = edges(self.sizes[::2] * self.sizes[1::2])

    def sums(self, values: np.ndarray) -> np.ndarray:
        """For each text, over its words."""
        return np.bincount(self.text, values, len(self.sizes))

    def by_pair(self, values: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """The values of each pair's T1 and T2."""
        return ((values[first], values[second]) for first, second in zip(self.spans[::2], self.spans[1::2]))

    def cells(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """Of these words of T1s and of their T2s."""
        text = self.text[second]
        return self.cell_starts[text >> 1] + self.place[first] * self.sizes[text] + self.place[second]

    def cell_words(self, cells: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The inverse of `cells`, for cells in order."""
        pair = np.arange(len(self.pairs)).repeat(np.diff(cells.searchsorted(self.cell_starts)))
        row, column = np.divmod(cells - self.cell_starts[pair], self.sizes[1::2][pair])
        return self.starts[::2][pair] + row, self.starts[1::2][pair] + column

    @cached_property
    def meanings(self) -> np.ndarray:
        joined = b"".join([word.meaning for one in self.passages for word in one.words])
        return np.frombuffer(joined, np.float32).reshape(len(self.text), -1)

    @cached_property
    def acronyms(self) -> np.ndarray:
        """A text that is all in capitals has none."""
        is_shouted = (self.sums(self.facts["is_upper"]) == self.sizes) & (self.sizes > 1)
        return self.facts["is_acronym"] & ~is_shouted[self.text]
