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


def word_rows(pair: Profiles, columns: Sequence[str]) -> np.ndarray:
    """One row for each word of T1, then of T2."""
    size = len(pair[0].lost)
    rows = np.empty((len(columns), size + len(pair[1].lost)), np.float32)
    for part, texts in ((rows[:, :size], pair), (rows[:, size:], pair[::-1])):
        for at, values in enumerate(chosen(word_columns(*texts), columns)):
            part[at] = values
    return rows.T


@dataclass(frozen=True, eq=False)
class WordModel:
    """The trees and their columns; and for a `hybrid` without a judge, the probe of the entailment model's states."""

    columns: tuple[str, ...]
    trees: Arrays
    probe: Arrays

    def extras(self, pairs: Sequence[Profiles]) -> list[Extras]:
        scores = boosted_scores(self.trees, np.concatenate([word_rows(pair, self.columns) for pair in pairs]))
        found = np.split(expit(scores), np.cumsum([len(text.lost) for pair in pairs for text in pair]))
        return list(zip(found[0::2], found[1::2]))
