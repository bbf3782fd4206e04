"""A text made ready for matching: its words, what is known of each, and the units to look up."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from ..indexer.index import WikiIndex
from ..language.analysis import WORD_CLASSES, Token, analyse
from ..language.compounds import compound_parts, separated_verbs
from ..language.frequency import zipf
from ..language.numbers import Quantity, quantities
from ..language.spelling import skeleton
from ..language.table import LANGUAGES
from ..language.tokens import is_acronym
from .lexicons.lexicon import Lexicon
from .packs.induced import vocabulary

_WORDS_PER_DOCUMENT = 300
_PRIOR_DOCUMENTS = 5000
_LONGEST_PHRASE = 7
_SHORT, _SHORT_NAME_TRUST, _TRUST_PER_LETTER = 4, 0.9, 0.15


class Word(NamedTuple):
    """What is known of a word, whatever its context."""

    idf: float
    """log(N / Nw) from the index, or its estimate from wordfreq."""
    weight: float
    """The idf drawn towards that estimate, so that a small index does not mislead."""
    parts: tuple[str, ...]
    translations: dict[str, float]
    confidence: float
    """The score of the best translation."""
    spelling: str
    meaning: np.ndarray
    term: str
    """The word in the index."""
    negates: bool


class Unit(NamedTuple):
    """The words that one lexicon key stands for. `part` numbers a compound's part, and is else None."""

    words: tuple[int, ...]
    part: int | None = None


def _spelling_trust(token: Token, word: Word) -> float:
    """Short words are often alike by chance, unless they are names or have no translation."""
    if len(word.spelling) > _SHORT:
        return 1
    return _SHORT_NAME_TRUST if token.is_name or not word.confidence else _TRUST_PER_LETTER * len(token.key)


@dataclass(frozen=True)
class Passage:
    """`tokens` are the words of `text`, `words` the facts on each, and `everything` has the marks too."""

    text: str
    lang: str
    everything: list[Token]
    tokens: list[Token]
    words: list[Word]
    units: dict[str, list[Unit]]

    @cached_property
    def meanings(self) -> np.ndarray:
        return np.array([word.meaning for word in self.words])

    @cached_property
    def classes(self) -> np.ndarray:
        return np.array([WORD_CLASSES[token.tag] for token in self.tokens], np.uint8)

    @cached_property
    def acronyms(self) -> np.ndarray:
        return np.array([is_acronym(token.text) for token in self.tokens]) & (not self.text.isupper())

    @cached_property
    def spelling_trust(self) -> np.ndarray:
        return np.array([_spelling_trust(*both) for both in zip(self.tokens, self.words)], np.float32)

    @cached_property
    def quantities(self) -> list[Quantity]:
        """With their places counted in words, and not in tokens."""
        found = list(quantities(self.text, self.everything, self.lang))
        before = list(accumulate((token.is_word for token in self.everything), initial=0)) if found else []
        return [one._replace(first=before[one.first], last=before[one.last + 1] - 1) for one in found]


class PassageReader:
    """Reads texts in a lexicon's source language, with that language's index if there is one."""

    def __init__(self, lexicon: Lexicon, index: WikiIndex | None) -> None:
        self.lexicon, self.index, self.lang = lexicon, index, lexicon.source
        self.word = lru_cache(maxsize=40_000)(self._word)

    def read(self, text: str) -> Passage:
        """Analyse a text."""
        everything = analyse(text, self.lang, self.index.capitalised_share if self.index else None)
        tokens = [token for token in everything if token.is_word]
        words = [self.word(token.key, token.lemma) for token in tokens]
        units: dict[str, list[Unit]] = {}
        for key, unit in self._units(everything, tokens, words):
            units.setdefault(key, []).append(unit)
        return Passage(text, self.lang, everything, tokens, words, units)

    def _word(self, key: str, lemma: str) -> Word:
        least = max(1.0, 5.5 - 0.5 * len(key)) if key.isdigit() else 1.0  # wordfreq lists no numbers over 9
        frequency = 10 ** (max(least, zipf(key, self.lang), zipf(lemma, self.lang)) - 9)
        share = -math.expm1(-frequency * _WORDS_PER_DOCUMENT)  # of documents that would hold the word
        idf = weight = -math.log(share)
        if self.index:
            df = self.index.term_df(lemma)
            idf = self.index.idf_of(df)
            weight = min(13, math.log((self.index.documents + _PRIOR_DOCUMENTS) / (df + _PRIOR_DOCUMENTS * share)))
        translations = self.lexicon.translations(lemma) | self.lexicon.translations(key)
        parts = compound_parts(lemma, self.lang, lambda part: bool(self.lexicon.translations(part)))
        meaning = vocabulary(self.lang).meaning(*((key, lemma) if translations else parts))
        return Word(
            abs(idf),
            weight,
            parts,
            translations,
            max(translations.values(), default=0),
            skeleton(key),
            meaning,
            lemma,
            key in LANGUAGES[self.lang].negations,
        )

    def _units(self, everything: list[Token], tokens: list[Token], words: list[Word]) -> Iterator[tuple[str, Unit]]:
        continues = self.lexicon.continues
        for at, (token, word) in enumerate(zip(tokens, words)):
            unit = Unit((at,))
            for key in (token.key,) if token.key == token.lemma else (token.key, token.lemma):
                yield key, unit
                if continues(key):
                    yield from self._phrases(tokens, at, at + 1, key)
            for number, part in enumerate(word.parts):
                yield part, Unit((at,), number)
        for verb, particle, key in separated_verbs(everything, self.lang):
            yield key, Unit((tokens.index(everything[verb]), tokens.index(everything[particle])))

    def _phrases(self, tokens: list[Token], first: int, at: int, start: str) -> Iterator[tuple[str, Unit]]:
        """The lexicon's phrases that begin with `start` and go on with either form of the word at `at`."""
        if at < len(tokens) and at - first < _LONGEST_PHRASE:
            token = tokens[at]
            for key in (token.key,) if token.key == token.lemma else (token.key, token.lemma):
                phrase = f"{start} {key}"
                if self.lexicon.translations(phrase):
                    yield phrase, Unit(tuple(range(first, at + 1)))
                if self.lexicon.continues(phrase):
                    yield from self._phrases(tokens, first, at + 1, phrase)
