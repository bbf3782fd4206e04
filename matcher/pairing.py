"""Pair off the words of two texts, one to one. The constants were chosen in cross-validation of `lexical`.

The paper's matcher asks whether a translation is anywhere in the target. Here a word covers one counterpart.
"""

from collections.abc import Sequence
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
class Pairing:
    """Each array has one value for each word."""

    partner: np.ndarray
    """The number in the other text of the word that it is paired with, or -1."""
    strength: np.ndarray
    """How sure that pairing is, from 0 to 1."""
    kinds: np.ndarray
    """The number in `KINDS` of the evidence that made it."""

    def kind(self, word: int) -> str:
        """Why a word has its partner."""
        return KINDS[self.kinds[word]] if self.strength[word] >= MATCHED else "none"

    def partners_near(self, words: Sequence[int], reach: int = 2) -> list[int]:
        """Those of a run of words and of the words beside it."""
        near = slice(max(0, words[0] - reach), words[-1] + reach + 1)
        return self.partner[near][self.strength[near] >= MATCHED].tolist()

    def side(self, words: slice, missing: list[Quantity]) -> "Side":
        return Side(self.partner[words], self.strength[words], self.kinds[words], missing)


@dataclass(frozen=True)
class Side(Pairing):
    """One text's share of a pairing."""

    missing: list[Quantity]
    """The quantities whose value the other text lacks."""


def _merits(table: WordTable, chosen: np.ndarray) -> np.ndarray:
    """Of two equal cells the better is nearer the diagonal, and has strong cells beside it along that."""
    batch, cells, (a, b) = table.batch, table.cells[chosen], (side[chosen] for side in table.words)
    size = batch.sizes[batch.text]
    share, is_first, is_last = (batch.place / size).astype("f4"), batch.place == 0, batch.place == size - 1
    merits = table.strengths[cells] - _DISTANCE_COST * np.abs(share[a] - share[b])
    for way, at_edge in ((-1, is_first), (1, is_last)):
        beside = table.strengths.take(cells + way * (size[b] + 1), mode="clip")
        merits += _NEIGHBOUR_SUPPORT * beside * ~(at_edge[a] | at_edge[b])
    return merits


def _agreed(table: WordTable) -> np.ndarray:
    """Of the table's `cells`, those whose words are each other's best choice, in rounds."""
    free, found = np.flatnonzero(table.strengths[table.cells] >= _WEAKEST), []
    # The bits of positive floats are in their order, and among equals the earlier cell wins.
    ranks = (_merits(table, free).view(np.int32).astype(np.int64) << 32) - free
    for _ in range(_ROUNDS):
        best, (a, b) = np.zeros(len(table.batch.text), np.int64), (side[free] for side in table.words)
        np.maximum.at(best, a, ranks)
        np.maximum.at(best, b, ranks)
        agreed = (best[a] == ranks) & (best[b] == ranks)
        found.append(free[agreed])
        best[a[agreed]] = best[b[agreed]] = -1
        left = (best[a] >= 0) & (best[b] >= 0)
        free, ranks = free[left], ranks[left]
    return np.concatenate(found)


def pair_off(table: WordTable) -> Pairing:
    """The words of a whole batch. A word takes its group where that is stronger."""
    size, agreed, groups = len(table.batch.text), _agreed(table), table.groups
    partner, strength, kinds = np.full(size, -1), np.zeros(size, np.float32), np.zeros(size, int)
    by_kind, (a, b) = table.by_kind[:, agreed], (side[agreed] for side in table.words)
    partner[a], partner[b] = table.batch.place[b], table.batch.place[a]
    strength[a] = strength[b] = by_kind.max(axis=0)
    kinds[a] = kinds[b] = by_kind.argmax(axis=0)
    grouped = groups.strength > strength
    partner[grouped], strength[grouped], kinds[grouped] = groups.counterpart[grouped], groups.strength[grouped], GROUP
    return Pairing(partner, strength, kinds)
