"""For each word, the probability that it is extra: that the other text lacks what it says.

A word without a counterpart is often only a paraphrase. It is extra when it stands with other such words,
and nothing unmatched faces it in the other text. Boosted trees weigh that.
"""

from dataclasses import dataclass

import numpy as np

from ...files.archives import Arrays
from ...runtime.trees import boosted_scores
from ..odds import expit
from .columns import chosen
from .profiles import Profiles
from .word_columns import word_columns


@dataclass(frozen=True, eq=False)
class WordModel:
    """The trees and their columns; and for a `hybrid` without a judge, the probe of the entailment model's states."""

    columns: tuple[str, ...]
    trees: Arrays
    probe: Arrays

    def extras(self, words: Profiles) -> np.ndarray:
        """For each word of the batch."""
        return expit(boosted_scores(self.trees, chosen(word_columns(words), self.columns, np.float32)))
