"""Pair off the words of two texts, one to one. The constants were chosen on the folds of `benchmarks/accuracy.py`.

The paper's matcher asks whether a translation is anywhere in the target. Here a word covers one counterpart.
"""

from dataclasses import dataclass

import numpy as np

from ..language.values.quantities import Quantity
from .word_table import GROUP, KINDS, WordTable

MATCHED = 0.3
"""The strength from which a word counts as having a counterpart."""
_WEAKEST = 0.15  # that can make a pair
_DISTANCE_COST, _NEIGHBOUR_SUPPORT = 0.1, 0.1  # these break ties
_ROUNDS = 3


@dataclass(frozen=True)
class Side:
    """One text's share of a pairing. Each array has one value for each word."""

    partner: np.ndarray
    """The word of the other text that it is paired with, or -1."""
    strength: np.ndarray
    """How sure that pairing is, from 0 to 1."""
    kinds: np.ndarray
    """The number in `KINDS` of the evidence that made it."""
    best: np.ndarray
    """For each of `KINDS`, the best evidence from any word of the other text, paired or not."""
    cosines: np.ndarray
    """Nearness in meaning to each word of the other text."""
    missing: list[Quantity]
    """The quantities whose value the other text lacks."""

    def kind(self, word: int) -> str:
        """Why a word has its partner."""
        return KINDS[self.kinds[word]] if self.strength[word] >= MATCHED else "none"


def _partners(strength: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Pair the words that are each other's best choice, in rounds."""
    rows, columns = np.arange(len(strength)), np.arange(strength.shape[1])
    distance = np.abs(np.subtract.outer(np.float32(rows / len(rows)), np.float32(columns / len(columns))))
    merit, support = strength - _DISTANCE_COST * distance, _NEIGHBOUR_SUPPORT * strength
    merit[1:, 1:] += support[:-1, :-1]
    merit[:-1, :-1] += support[1:, 1:]
    merit[strength < _WEAKEST] = -1
    partners = np.full(len(rows), -1), np.full(len(columns), -1)
    for _ in range(_ROUNDS):
        choice = merit.argmax(axis=1)
        agreed = np.flatnonzero((merit.argmax(axis=0)[choice] == rows) & (merit[rows, choice] > 0))
        chosen = choice[agreed]
        partners[0][agreed], partners[1][chosen] = chosen, agreed
        merit[agreed] = merit[:, chosen] = -1
    return partners


def _side(table: WordTable, side: int, partner: np.ndarray) -> Side:
    by_kind = table.by_kind.swapaxes(1, 2) if side else table.by_kind
    paired = by_kind[:, np.arange(len(partner)), partner] * (partner >= 0)
    strength, kinds = paired.max(axis=0), paired.argmax(axis=0)
    best = np.zeros((len(KINDS), len(partner)), np.float32)
    best[:GROUP] = by_kind.max(axis=2)
    for at, (share, other) in table.groups[side].items():
        best[GROUP, at] = share
        if share > strength[at]:
            partner[at], strength[at], kinds[at] = other, share, GROUP
    return Side(partner, strength, kinds, best, table.cosines.T if side else table.cosines, table.values.missing[side])


def pair_off(table: WordTable) -> tuple[Side, Side]:
    """T1's side and T2's."""
    first, second = _partners(table.strengths)
    return _side(table, 0, first), _side(table, 1, second)
