"""For each word, the probability that it is extra: that the other text lacks what it says.

A word without a counterpart is often only a paraphrase. It is extra when it stands with other such words,
and nothing unmatched faces it in the other text. Boosted trees weigh that.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...files.archives import Arrays
from ...runtime.trees import boosted_scores
from ..odds import expit
from .columns import chosen
from .profiles import Profiles
from .word_columns import word_columns

Extras = tuple[np.ndarray, np.ndarray]
"""For each word of T1 and of T2, the probability that it is extra."""


def word_rows(words: Profiles, columns: Sequence[str]) -> np.ndarray:
    """One row for each word of the batch."""
    return np.array(chosen(word_columns(words), columns), np.float32).T


@dataclass(frozen=True, eq=False)
class WordModel:
    """The trees and their columns; and for a `hybrid` without a judge, the probe of the entailment model's states."""

    columns: tuple[str, ...]
    trees: Arrays
    probe: Arrays

    def extras(self, words: Profiles) -> np.ndarray:
        """For each word of the batch."""
        return expit(boosted_scores(self.trees, word_rows(words, self.columns)))
