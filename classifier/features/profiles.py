"""Paired-off texts as arrays: what each word weighs, and how much of that has no counterpart."""

from functools import cached_property

import numpy as np

from ...language.words.tagger import has_tagger
from ...matcher.batch import edges
from ...matcher.matcher import Matches

# These define stored models' columns. Another value needs columns of other names. So would sums of weights in more
# than float32: fitted trees have thresholds inside its rounding.
ANCHORED = 0.5
"""The strength from which a content word is an anchor."""
_HIGHEST_IDF, _IDF_PER_UNIT, _FUNCTION_SHARE = 8, 5, 0.25
_KNOWN = 0.5
_CLAUSE_MARKS = frozenset(",;:().!?–—、。،؛؟।։۔")


class Profiles:
    """The words of a batch. A run is an anchor (a well-matched content word) and the words after it."""

    def __init__(self, matches: Matches) -> None:
        self.matches, self.batch, self.strength = matches, matches.batch, matches.pairing.strength
        batch, self.facts, self.content = self.batch, self.batch.facts, self.batch.facts["is_content"]
        share = np.float32(_FUNCTION_SHARE + (1 - _FUNCTION_SHARE) * self.content)
        self.weight = (np.minimum(np.float32(self.facts["weight"]), _HIGHEST_IDF) + 1) * share / _IDF_PER_UNIT
        """The idf, reduced for function words."""
        self.lost = self.weight * (1 - self.strength)
        """The weight that has no counterpart."""
        self.weight_sums = np.array([self.weight[span].sum() for span in batch.spans], float)
        self.lost_sums = batch.sums(self.lost)
        self.is_anchor = self.content & (self.strength >= ANCHORED)
        self.run = self.is_anchor.cumsum() + 2 * batch.text + 1
        self.first_runs = edges(batch.sums(self.is_anchor).astype(int) + 2) + 1
        """Each text has a run before its first anchor, and an empty one lies between two texts."""
        self.run_lost = np.bincount(self.run, self.lost * ~self.is_anchor, self.first_runs[-1] + 1)
        self.both_tagged = all(map(has_tagger, matches.matcher.langs))
        """With a tagger, a language has a row of grammar and a pack fitted on a dictionary."""

    @cached_property
    def clause(self) -> np.ndarray:
        tokens = (token for one in self.batch.passages for token in one.everything)
        is_word = np.array([token.is_word for token in tokens if token.is_word or token.key in _CLAUSE_MARKS])
        return (~is_word).cumsum()[is_word] + self.batch.text

    @cached_property
    def known_share(self) -> np.ndarray:
        """How far the lexicon knows each text's words. Where it knows little, a lost word says little."""
        known = np.maximum((self.facts["confidence"] / _KNOWN).clip(0, 1), self.facts["is_name"])
        return self.batch.sums(self.weight * known) / self.weight_sums

    @cached_property
    def remainders(self) -> np.ndarray:
        """For each text, the meaning of what is lost."""
        return np.array([self.lost[span] @ self.batch.meanings[span] for span in self.batch.spans], float)

    @cached_property
    def characters(self) -> np.ndarray:
        return np.array([len(one.text) for one in self.batch.passages])

    def usual(self, lengths: np.ndarray, ratio: str) -> np.ndarray:
        """The texts' lengths as they would be in English, by this ratio of their packs."""
        return (lengths.reshape(-1, 2) / [getattr(one.pack, ratio) for one in self.matches.matcher.readers]).ravel()

    @cached_property
    def missing(self) -> list[tuple[int, int, int, str]]:
        """For each quantity whose value the other text lacks: its text, its first and last word, and its kind."""
        by_text = enumerate(side for values in self.matches.values for side in values.missing)
        return [(text, one.first, one.last, one.kind) for text, side in by_text for one in side]


def heaviest_runs(gains: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """For texts of these sizes, the largest sum of neighbouring values, or 0."""
    starts, totals = edges(sizes)[:-1], edges(gains.astype(float))
    # Each text starts lower than any before it has been, so that no run crosses into it.
    drop = edges(np.abs(gains, dtype=float))[starts].repeat(sizes)
    return np.maximum.reduceat(totals[1:] - drop - np.minimum.accumulate(totals[:-1] - drop), starts).clip(min=0)
