"""The lexicon's entries whose two sides are both in a pair. Keys are joined by their ids, for a whole batch at once."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from .batch import Batch, counting
from .passage import Lookup
from .words import OPTION

Link = tuple[tuple[Lookup, Lookup], tuple[str, str], float]
"""An entry's lookups and its keys in T1 and T2, and its score."""
_MOST_LINKS = 100  # between all the uses of two words
_ACROSS_CLASSES = 0.3  # the least score that joins a function word to a word of another class: "el" is not "was"
_SIEVE = 32  # places for each key, in the table that turns most absent ids away unsought


class Lookups:
    """Every lookup of a batch, single words first. A group is the lookups of one text that have one key."""

    def __init__(self, batch: Batch) -> None:
        others = [(span.start, *one) for span, own in zip(batch.spans, batch.passages) for one in own.other_lookups]
        self.keys = [key for own in batch.passages for use in own.uses for key in use.keys]
        self.singles, self._others, self._place = len(self.keys), [lookup for _, _, lookup in others], batch.place
        self.keys += [key for _, key, _ in others]
        firsts = np.array([start + lookup.words[0] for start, _, lookup in others], int)
        self.word = np.concatenate([np.arange(len(batch.text)).repeat(batch.facts["keys"]), firsts])
        self.is_phrase = np.zeros(len(self.keys), bool)
        self.is_phrase[self.singles :] = [len(lookup.words) > 1 for lookup in self._others]
        self.ids = np.fromiter(map(hash, self.keys), np.int64, len(self.keys))
        codes = self.ids + batch.text[self.word]
        self.order = np.lexsort((self.word, codes))
        self.codes, self.firsts, self.sizes = np.unique(codes[self.order], return_index=True, return_counts=True)
        self._sieve = np.zeros(1 << (_SIEVE * len(self.codes)).bit_length(), bool)
        self._sieve[self.codes & (len(self._sieve) - 1)] = True

    def lookup(self, number: int) -> Lookup:
        return (
            Lookup((int(self._place[self.word[number]]),))
            if number < self.singles
            else self._others[number - self.singles]
        )

    def find(self, ids: np.ndarray, texts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Which of these keys are in these texts, and their groups there."""
        codes = ids + texts
        maybe = np.flatnonzero(self._sieve[codes & (len(self._sieve) - 1)])
        groups = self.codes.searchsorted(codes[maybe]).clip(max=len(self.codes) - 1)
        is_there = self.codes[groups] == codes[maybe]
        return maybe[is_there], groups[is_there]

    def couples(self, ours: np.ndarray, theirs: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For these couples of groups, the couples of their lookups, each with the number of the one it comes from.

        A word repeated all through a long text needs no link to every repetition of its translation.
        """
        a, b = self.sizes[ours], self.sizes[theirs]
        counts = np.where(a * b <= _MOST_LINKS, a * b, np.maximum(a, b))
        source, n = np.arange(len(counts)).repeat(counts), counting(counts)
        a, b, counts = a[source], b[source], counts[source]
        first, second = n * a // counts, np.where(counts == a * b, n % b, n * b // counts)
        return self.order[self.firsts[ours[source]] + first], self.order[self.firsts[theirs[source]] + second], source


class Links:
    """`ours`, `theirs` and `scores` have a value for each link: its lookup in a T1, that in the T2, and its score."""

    def __init__(self, batch: Batch, options: Callable[[str], bytes]) -> None:
        self._batch, self.lookups = batch, (lookups := Lookups(batch))
        leaders = lookups.order[lookups.firsts]
        sources = np.flatnonzero(batch.text[lookups.word[leaders]] % 2 == 0)
        rows = [options(lookups.keys[one]) for one in leaders[sources].tolist()]
        entries = np.frombuffer(b"".join(rows), OPTION)
        counts = np.fromiter(map(len, rows), int, len(rows)) // OPTION.itemsize
        found, targets = lookups.find(entries["id"], (batch.text[lookups.word[leaders[sources]]] + 1).repeat(counts))
        ours, theirs, entry = lookups.couples(sources.repeat(counts)[found], targets)
        scores, classes = entries["score"][found[entry]], batch.facts["classes"][lookups.word]
        suits = (classes[ours] & classes[theirs] > 0) | lookups.is_phrase[ours] | lookups.is_phrase[theirs]
        kept = suits | (scores >= _ACROSS_CLASSES)
        self.ours, self.theirs, self.scores = ours[kept], theirs[kept], scores[kept]
        self._is_simple = (self.ours < lookups.singles) & (self.theirs < lookups.singles)
        self._pair = batch.text[lookups.word[self.ours]] >> 1

    def _listed(self, chosen: np.ndarray) -> list[Link]:
        lookup, keys = self.lookups.lookup, self.lookups.keys
        rows = zip(self.ours[chosen].tolist(), self.theirs[chosen].tolist(), self.scores[chosen].tolist())
        return [((lookup(a), lookup(b)), (keys[a], keys[b]), score) for a, b, score in rows]

    def of_pair(self, pair: int) -> list[Link]:
        """Best first."""
        return sorted(self._listed(self._pair == pair), key=_rank)

    @cached_property
    def simple(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Those between two single words: the words, and the scores."""
        word = self.lookups.word
        return word[self.ours[self._is_simple]], word[self.theirs[self._is_simple]], self.scores[self._is_simple]

    @cached_property
    def others(self) -> dict[int, list[Link]]:
        """Those with a phrase or a compound's part, by their pair, best first."""
        found: dict[int, list[Link]] = {}
        for pair, link in zip(self._pair[~self._is_simple].tolist(), self._listed(~self._is_simple)):
            found.setdefault(pair, []).append(link)
        return {pair: sorted(links, key=_rank) for pair, links in found.items()}


def _rank(link: Link) -> tuple:
    return -link[2], link[1]
