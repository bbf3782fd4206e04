"""Find each word's English translations among its nearest English words. Boosted trees score the candidates."""

from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import Indel, JaroWinkler
from rapidfuzz.process import cpdist

from ...files.archives import part
from ...language.words.spelling import skeleton
from ...runtime.trees import boosted_scores
from .pack import Pack

_NEAR, _CANDIDATES, _BLOCK = 0.38, 8, 256  # the least cosine; the candidates of each word of either language


def ranks_and_gaps(group: np.ndarray, score: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each candidate's rank among those of its word, and how far it is behind the best."""
    order = np.argsort(group * 8.0 - score)  # scores span less than 8
    best = np.searchsorted(group[order], group[order])
    ranks, gaps = np.empty(len(score)), np.empty(len(score))
    ranks[order], gaps[order] = np.arange(len(score)) - best, score[order][best] - score[order]
    return ranks, gaps


def _near(meanings: np.ndarray, english: np.ndarray) -> tuple[np.ndarray, ...]:
    cells, cosines = [], []
    for start in range(0, len(meanings), _BLOCK):
        table = (meanings[start : start + _BLOCK] @ english.T).ravel()
        found = np.flatnonzero(table > _NEAR)
        cells.append(found + start * len(english))
        cosines.append(table[found])
    return *np.divmod(np.concatenate(cells), len(english)), np.concatenate(cosines)


def _crowding(words: np.ndarray, cosines: np.ndarray, ranks: np.ndarray) -> np.ndarray:
    """The mean cosine of each word's nearest, as in CSLS. A hub is near to everything."""
    nearest = ranks < _CANDIDATES
    return (_NEAR + np.bincount(words, (cosines - _NEAR) * nearest) / _CANDIDATES)[words]


def candidates(keys: Sequence[str], zipfs: np.ndarray, meanings: np.ndarray, english: Pack) -> tuple[np.ndarray, ...]:
    """The rows of each candidate's word and of its English word, and its features. None depends on a script."""
    vectors = english.space.decode(english.arrays["codes"])
    own, other, cosines = _near(meanings, vectors / np.linalg.norm(vectors, axis=1, keepdims=True))
    (ranks, gaps), (back_ranks, back_gaps) = (ranks_and_gaps(group, cosines) for group in (own, other))
    crowding = _crowding(own, cosines, ranks), _crowding(other, cosines, back_ranks)
    kept = np.minimum(ranks, back_ranks) < _CANDIDATES
    columns = [column[kept] for column in (cosines, ranks, gaps, back_ranks, back_gaps, *crowding)]
    own, other, csls = own[kept], other[kept], (2 * cosines - sum(crowding))[kept]
    columns += [csls, *ranks_and_gaps(own, csls), *ranks_and_gaps(other, csls)]
    columns += [zipfs[own], english.zipfs[other], zipfs[own] - english.zipfs[other]]
    spelled = [np.array([skeleton(key) for key in side], object) for side in (keys, english.keys)]
    columns += [
        cpdist(spelled[0][own], spelled[1][other], scorer=m.normalized_similarity) for m in (Indel, JaroWinkler)
    ]
    columns.append(np.array([english.zipf(key) for key in keys])[own] - zipfs[own])  # is it English itself?
    columns.append(np.array([key.count(" ") for key in english.keys])[other])
    return own, other, np.column_stack(columns).astype(np.float32)


def induce(keys: Sequence[str], zipfs: np.ndarray, meanings: np.ndarray, english: Pack) -> dict[tuple[int, int], float]:
    """For the rows of a word and of an English word, the probability that one translates the other."""
    own, other, features = candidates(keys, zipfs, meanings, english)
    odds = boosted_scores(part(english.space.arrays, "lexicon"), features) if len(own) else np.zeros(0)
    return dict(zip(zip(own.tolist(), other.tolist()), (1 / (1 + np.exp(-odds))).tolist()))
