"""Which word of each entry renders which, by how often the two stand in the same entries.

Strong couples are linked first. The words that they leave are then counted among themselves, so that a rare rendering
is not drowned by the usual ones. Matrices have a row for each entry, and a column for each word.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from ..batch import counting
from .cells import blocks, found_at

_ROUNDS = (0.2, 0.05)  # the least strength of a link
_NEARLY_BEST = 0.5  # a word may join a taken partner from this share of that one's best strength
_LEAST_KEPT = 0.03


def _strength(together: np.ndarray, first: np.ndarray, second: np.ndarray, size: int) -> np.ndarray:
    """The correlation of two words over the entries, held back where they have met seldom."""
    together, first, second, size = together.astype(float), first.astype(float), second.astype(float), size + 2
    spread = np.sqrt(first * second * (size - first) * (size - second))
    return ((together * size - first * second) / spread * together / (together + 1)).astype(np.float32)


def couples(first: csr_array, second: csr_array) -> Iterator[tuple[np.ndarray, ...]]:
    """In order: the columns that meet in two rows or more, how often they do, and their strength."""
    uses, by_word = [one.sum(axis=0) for one in (first, second)], csr_array(first.T)
    for start, end in pairwise(blocks(by_word @ np.diff(second.indptr).astype(float))):
        counts = csr_array(by_word[start:end] @ second)
        counts.data[counts.data < 2] = 0
        counts.eliminate_zeros()
        counts.sort_indices()
        rows = np.arange(start, end).repeat(np.diff(counts.indptr))
        strengths = _strength(counts.data, uses[0][rows], uses[1][counts.indices], len(first.indptr) - 1)
        yield tuple(one[strengths >= _LEAST_KEPT] for one in (rows, counts.indices, counts.data, strengths))


def _highest(words: np.ndarray, strengths: np.ndarray) -> np.ndarray:
    best = np.zeros(np.ptp(words) + 1, np.float32)
    np.maximum.at(best, words := words - words.min(), strengths)
    return best[words]


def _round(first: csr_array, second: csr_array, least: float) -> Iterator[tuple[np.ndarray, ...]]:
    """The links' entries, and their words' places in the two matrices' `indices`."""
    width, uses = len(uses_of_second := second.sum(axis=0)), first.sum(axis=0)
    known = [(rows * width + columns, counts) for rows, columns, counts, _ in couples(first, second)]
    cells, counts = (np.concatenate(own) for own in zip(*known))
    del known
    heights, widths = (np.diff(one.indptr).astype(np.int64) for one in (first, second))
    for start, end in pairwise(blocks(sizes := heights * widths)):
        entries = np.arange(start, end).repeat(sizes[start:end])
        down, across = np.divmod(counting(sizes[start:end]), widths[entries])
        ours, theirs = first.indptr[entries] + down, second.indptr[entries] + across
        rows, columns = first.indices[ours].astype(np.int64), second.indices[theirs]
        together = np.append(counts, 1)[found_at(cells, rows * width + columns)]
        strengths = _strength(together, uses[rows], uses_of_second[columns], len(sizes))
        entries, ours, theirs, strengths = (one[strengths >= least] for one in (entries, ours, theirs, strengths))
        if len(entries):
            best = _highest(ours, strengths), _highest(theirs, strengths)
            chosen = (strengths == np.minimum(*best)) & (strengths >= _NEARLY_BEST * np.maximum(*best))
            yield entries[chosen].astype(np.int32), ours[chosen], theirs[chosen]


def links(first: csr_array, second: csr_array) -> list[np.ndarray]:
    """Each link's entry, and its two words. The matrices are used up."""
    found = [[np.zeros(0, np.int32)] for _ in range(3)]
    for least in _ROUNDS:
        for entries, *places in list(_round(first, second, least)) if first.nnz and second.nnz else ():
            found[0].append(entries)
            for own, matrix, at in zip(found[1:], (first, second), places):
                own.append(matrix.indices[at].astype(np.int32))
                matrix.data[at] = 0
        first.eliminate_zeros()
        second.eliminate_zeros()
    return list(map(np.concatenate, found))
