"""A language's pack: its words, and for each one's frequency, tag, meaning and English translations."""

import bisect
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from ...files.archives import Arrays, unpack_strings
from ...language.analysis import CONTENT_TAGS
from ...language.words.lemmas import LONGEST_WORD, lemma
from ...language.words.spelling import consonants
from ...language.words.tokens import unaccent
from .slurs import slurs
from .space import TAGS, Space, unit

ZIPF_STEPS = 25  # stored steps for each power of ten
# Chosen on the fitting half of benchmarks/languages.py. Sizes count letters, of which a Hangul syllable has several.
_SURE_GLOSS = 0.25
_SHORTEST_STEM, _SHORTEST_PART, _LONGEST_ENDING, _STEM_SHARE = 3, 4, 2, 0.5


def phrase_starts(keys: Iterable[str]) -> frozenset[str]:
    """The first words, first two words and so on of every phrase."""
    phrases = (key.split(" ") for key in keys if " " in key)
    return frozenset(" ".join(words[:end]) for words in phrases for end in range(1, len(words)))


def _size(key: str) -> int:
    return len(unicodedata.normalize("NFD", key)) if "가" <= key[:1] <= "힣" else len(key)


class Entries:
    """One direction of a pack's translations."""

    def __init__(
        self, rows: Mapping[str, int], own: np.ndarray, others: list[str], other: np.ndarray, scores: np.ndarray
    ) -> None:
        order = np.argsort(own, kind="stable")
        self.rows, self._others, self._other, self._scores = rows, others, other[order], scores[order]
        self._starts = np.searchsorted(own[order], np.arange(len(rows) + 1))

    def __len__(self) -> int:
        return len(self._other)

    def get(self, key: str) -> dict[str, float]:
        row = self.rows.get(key)
        if row is None:
            return {}
        span = slice(self._starts[row], self._starts[row + 1])
        return {
            self._others[n]: score / 100 for n, score in zip(self._other[span].tolist(), self._scores[span].tolist())
        }

    @cached_property
    def phrase_starts(self) -> frozenset[str]:
        return phrase_starts(self.rows)


class Pack:
    """`keys` are the folded words and phrases, commonest first."""

    def __init__(self, manifest: Mapping[str, Any], arrays: Arrays, space: Space) -> None:
        self.manifest, self.arrays, self.space = manifest, arrays, space
        self.lang: str = manifest["lang"]
        self.joins_syllables: bool = manifest["joins_syllables"]
        self.length_ratio: float = manifest["length_ratio"]
        """The characters of a text in this language, for each of the same text in English."""
        self.word_ratio: float = manifest["word_ratio"]
        """The same in words."""
        self.keys = unpack_strings(arrays["keys"])
        self.rows = dict(zip(self.keys, range(len(self.keys))))
        self.zipfs = arrays["zipfs"] / ZIPF_STEPS
        self.parts = lru_cache(maxsize=50_000)(self._parts)

    @cached_property
    def _english(self) -> tuple[list[str], np.ndarray]:
        return unpack_strings(self.arrays["english_keys"]), np.repeat(np.arange(len(self.keys)), self.arrays["sizes"])

    @cached_property
    def to_english(self) -> Entries:
        english, own = self._english
        return Entries(self.rows, own, english, self.arrays["english"], self.arrays["scores"])

    @cached_property
    def from_english(self) -> Entries:
        english, own = self._english
        rows = dict(zip(english, range(len(english))))
        kept = ~np.isin(own, [self.rows[key] for key in slurs(self.lang) if key in self.rows])
        return Entries(rows, self.arrays["english"][kept], self.keys, own[kept], self.arrays["scores"][kept])

    @cached_property
    def accented(self) -> dict[str, str]:
        """By its letters without their accents, the commonest word that has some."""
        return {plain: key for key in reversed(self.keys) if not key.isascii() and (plain := unaccent(key)) != key}

    @cached_property
    def _sorted(self) -> list[str]:
        return sorted(self.keys)

    @cached_property
    def by_consonants(self) -> dict[str, list[str]]:
        """The single words, under what is left of them in another script."""
        found: dict[str, list[str]] = {}
        for key in self.keys:
            if " " not in key:
                found.setdefault(consonants(key), []).append(key)
        return found

    def zipf(self, key: str) -> float:
        """log10 of a word's count in a thousand million words; 0 for one that is not listed."""
        row = self.rows.get(key)
        return 0.0 if row is None else float(self.zipfs[row])

    def tag(self, key: str) -> str:
        """The usual part of speech of a listed word."""
        return TAGS[self.arrays["tags"][self.rows[key]]]

    def meaning(self, *keys: str) -> np.ndarray:
        """The unit vector of the mean meaning of those keys that are listed; zeros if none is."""
        return unit(self.space.decode(self.arrays["codes"][[self.rows[k] for k in keys if k in self.rows]]).sum(axis=0))

    def describe(self, key: str, lemma: str) -> tuple[str | None, str]:
        """A word's usual tag and its English translation, as far as they are known."""
        known = [one for one in (key, lemma) if one in self.rows] or list(self.parts(key))
        if not known:
            return None, ""
        if len(known) > 1 and known[0] not in (key, lemma):
            return "NOUN", ""
        options = self.to_english.get(known[0])
        best = max(options, key=options.__getitem__, default="")
        return self.tag(known[0]), best if options.get(best, 0) >= _SURE_GLOSS else ""

    def _kindred(self, key: str) -> tuple[str, int]:
        """The listed word that starts most like this one and has at most an ending more; and their shared letters."""
        for size in range(len(key), 0, -1):
            if (start := key[:size]) in self.rows:
                return start, size
            if _size(start) > _SHORTEST_PART:
                first = bisect.bisect(self._sorted, start)
                near = (one for one in self._sorted[first : first + 20] if one.startswith(start))
                if short := [one for one in near if _size(one[size:]) <= _LONGEST_ENDING]:
                    return min(short, key=self.rows.__getitem__), size
        return "", 0

    def _parts(self, key: str) -> tuple[str, ...]:
        """The listed words in one that is not listed: its stem, or the parts of a compound."""
        front, size = self._kindred(key) if len(key) <= LONGEST_WORD and key[0].isalpha() else ("", 0)
        stem, rest = key[:size], key[size:]
        if _size(stem) < _SHORTEST_STEM:
            return ()
        if _size(stem) >= _SHORTEST_PART:
            for back in (one for one in (rest, rest[1:]) if _size(one) >= _SHORTEST_PART):  # a letter may link them
                more = [one for one in (back, lemma(back, self.lang)) if one in self.rows][:1] or self.parts(back)
                if more:
                    return front, *(one for one in more if self.tag(one) in CONTENT_TAGS)
        is_ending = rest in self.rows and self.tag(rest) not in CONTENT_TAGS and _size(stem) > len(stem)
        return (front,) if is_ending or _size(stem) >= _STEM_SHARE * _size(key) else ()
