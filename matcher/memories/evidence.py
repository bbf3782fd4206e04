"""What a memory's other entries say of each word of a pair. An entry is never its own evidence.

The values come in steps, so that an edit elsewhere in a project seldom moves them, and cached verdicts stay true.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ...language.words.tokens import Place
from ..batch import counting, edges
from .cells import blocks, found_at
from .counts import UNKNOWN, Counts, Side
from .stems import Words, words_of

# Chosen on the pairs of tools/fit_memory.py.
_BY_CHANCE = 0.02  # the share of a word's entries in which a wrong link is to be expected
_STEPS, _HIGHEST = 4, 5


class Seen(NamedTuple):
    """A text's words, with the parts of a compound in its place. The arrays have a value for each."""

    places: Sequence[Place]
    words: np.ndarray
    df: np.ndarray
    """The other entries that have it."""
    support: np.ndarray
    """From 0 to 1, how far its rendering in this pair has precedents."""
    surprise: np.ndarray
    """The negative log of the chance that a true translation would have no more."""


class Evidence(NamedTuple):
    """`twins` says, for each text, whether another entry has it beside another text."""

    sides: tuple[Seen, Seen]
    twins: tuple[bool, bool]

    def reversed(self) -> "Evidence":
        return Evidence((self.sides[1], self.sides[0]), (self.twins[1], self.twins[0]))

    @property
    def fit(self) -> float:
        """The share of the words whose rendering has precedents, on the side where it is lower."""
        return min(float(one.support.mean()) if len(one.support) else 0 for one in self.sides)

    def digest(self) -> bytes:
        """All that a decision goes by."""
        return b"".join([bytes(self.twins), *(one.tobytes() for seen in self.sides for one in seen[3:])])


def _parts(words: Words, side: Side) -> tuple[list[Place], list[int]]:
    found = list(map(side.words, words.forms, words.stems))
    return [place for place, own in zip(words.places, found) for _ in own], [one for own in found for one in own]


class _Distinct(NamedTuple):
    """Each text's words once, so that a long text has few cells. `places` says where each word went."""

    words: np.ndarray
    sizes: np.ndarray
    places: np.ndarray


def _distinct(words: np.ndarray, sizes: np.ndarray) -> _Distinct:
    both, places = np.unique(np.arange(len(sizes)).repeat(sizes) << 32 | words - UNKNOWN, return_inverse=True)
    return _Distinct((both & 2**32 - 1) + UNKNOWN, np.bincount(both >> 32, minlength=len(sizes)), places)


def _linked(
    counts: Counts, words: Sequence[np.ndarray], sizes: Sequence[np.ndarray], own: Sequence[np.ndarray | None]
) -> Iterator[tuple[np.ndarray, ...]]:
    """For the cells that are links: their words' places, the other entries' count, and whether one is the pair's."""
    starts, many = [edges(one) for one in sizes], len(counts.cells)
    ours = [pair * many + one.astype(np.int64) for pair, one in enumerate(own) if one is not None]
    ours = np.sort(np.concatenate([*ours, np.zeros(0, np.int64)]))
    for start, end in pairwise(blocks(cells := sizes[0] * sizes[1])):
        pairs = np.arange(start, end).repeat(cells[start:end])
        first, second = np.divmod(counting(cells[start:end]), sizes[1][pairs])
        first, second = first + starts[0][pairs], second + starts[1][pairs]
        at = found_at(counts.cells, counts.cell(words[0][first], words[1][second]))
        is_link = (at >= 0) & (words[1][second] != UNKNOWN)
        pairs, first, second, at = (one[is_link] for one in (pairs, first, second, at))
        is_own = found_at(ours, pairs * many + at) >= 0
        yield first, second, counts.links[at] - is_own, is_own


def _values(
    side: Side, words: np.ndarray, is_in: np.ndarray, used: np.ndarray, is_steady: np.ndarray
) -> list[np.ndarray]:
    df, steady = (np.where(words == UNKNOWN, 0, one[words] if len(one) else 0) for one in (side.df, side.steady))
    df = (df - is_in).clip(0)
    support = 1 - 0.5 ** (used / (1 + _BY_CHANCE * df))
    surprise = np.log((df + 2) / (df + 2 - (steady - is_steady).clip(0, df))) * (1 - support) ** 2
    return [
        df,
        *((np.round(one.clip(0, _HIGHEST) * _STEPS) / _STEPS).astype(np.float32) for one in (support, surprise)),
    ]


def evidence(counts: Counts, pairs: Sequence[Sequence[str]], written: Sequence[Sequence[str]]) -> list[Evidence]:
    """`written` has each pair as its file has it, which is the entry to leave out. The sources come first."""

    def read(texts: Sequence[str]) -> list[Words]:
        return [words_of(text, side.lang) for text, side in zip(texts, counts.sides)]

    if not pairs:
        return []
    every = list(map(read, pairs))
    wholes = [[one.whole for one in (own if a == b else read(b))] for own, a, b in zip(every, pairs, written)]
    own = list(map(counts.own_links, rows := list(map(counts.row, wholes))))
    parts = [[_parts(one[at], side) for one in every] for at, side in enumerate(counts.sides)]
    words = [np.array([word for _, found in side for word in found], np.int64) for side in parts]
    sizes = [np.array([len(found) for _, found in side]) for side in parts]
    distinct = list(map(_distinct, words, sizes))
    used, is_steady = ([np.zeros(len(one.words), kind) for one in distinct] for kind in (int, bool))
    for *places, others, is_own in _linked(counts, [d.words for d in distinct], [d.sizes for d in distinct], own):
        for side, at in enumerate(places):
            np.maximum.at(used[side], at, others)
            is_steady[side][at[is_own & (others > 0)]] = True
    sides, is_in = [], np.array([one is not None for one in own])
    for at, side in enumerate(counts.sides):
        back = distinct[at].places
        values = words[at], *_values(side, words[at], is_in.repeat(sizes[at]), used[at][back], is_steady[at][back])
        spans = (slice(*both) for both in pairwise(edges(sizes[at]).tolist()))
        sides.append([Seen(places, *(one[span] for one in values)) for (places, _), span in zip(parts[at], spans)])
    twins = ((counts.has_twin(both, 0, row), counts.has_twin(both, 1, row)) for both, row in zip(wholes, rows))
    return list(map(Evidence, zip(*sides), twins))
