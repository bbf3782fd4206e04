"""Matches through random-indexing vectors, for words that the lexicon leaves unmatched."""

from functools import lru_cache

import numpy as np

from ..indexer.index import WikiIndex
from .lexicons.lexicon import TRUSTED, Lexicon
from .passage import Passage

_NEIGHBOURS = 10
_AMONG = 20_000  # neighbours are sought among the commonest words, which are those with translations


class NeighbourMatcher:
    """One direction: from words of the `source` index to words of the `target` index."""

    def __init__(self, lexicon: Lexicon, source: WikiIndex | None, target: WikiIndex | None) -> None:
        self._lexicon = lexicon
        self._source, self._target = (index.vectors if index else None for index in (source, target))
        self.enabled = self._source is not None
        self.through_neighbours = lru_cache(maxsize=20_000)(self._through_neighbours)

    def _through_neighbours(self, lemma: str) -> dict[str, tuple[float, str]]:
        """Each translation of a neighbour, with the cosine and the name of its nearest neighbour."""
        found: dict[str, tuple[float, str]] = {}
        for neighbour, cosine in self._source.neighbours(lemma, _NEIGHBOURS, _AMONG) if self._source else ():
            for translation, score in self._lexicon.translations(neighbour).items():
                if score >= TRUSTED:
                    found.setdefault(translation, (cosine, neighbour))
        return found

    def by_neighbour(self, lemma: str, target: Passage) -> tuple[int, float, str] | None:
        """The target word that translates the nearest neighbour, the cosine, and that neighbour."""
        options = self.through_neighbours(lemma)
        key = max(options.keys() & target.lookups.keys(), key=lambda key: (options[key], key), default=None)
        return None if key is None else (target.lookups[key][0].words[0], *options[key])

    def by_composition(self, lemma: str, target: Passage) -> tuple[int, float] | None:
        """The target word nearest to the sum of the vectors of the neighbours' translations, and the cosine."""
        if self._target is None:
            return None
        parts = [vector for vector in map(self._target.get, self.through_neighbours(lemma)) if vector is not None]
        if not parts:
            return None
        composed = np.sum(parts, axis=0)
        composed /= max(np.linalg.norm(composed), 1e-9)
        vectors = (self._target.get(word.term) for word in target.words)
        cosines = [0.0 if vector is None else float(vector @ composed) for vector in vectors]
        best = max(cosines, default=0)
        return (cosines.index(best), min(1.0, best)) if best > 0 else None
