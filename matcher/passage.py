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
from ..language.grammar import grammar
from ..language.sentences import cut
from ..language.values.literals import ARGUMENT_NUMBER, Literal, literals
from ..language.values.quantities import Quantity, quantities
from ..language.words.compounds import compound_parts, separated_verbs
from ..language.words.spelling import consonants, is_latin, skeleton
from ..language.words.tagger import has_tagger
from ..language.words.tokens import is_acronym, is_word, joiner
from .lexicons.lexicon import Lexicon
from .packs.pack import Pack

_LONGEST_PHRASE, _LONGEST_SENTENCE = 7, 700
# Chosen on the folds of benchmarks/accuracy.py.
_WORDS_PER_DOCUMENT, _PRIOR_DOCUMENTS, _HIGHEST_WEIGHT = 300, 5000, 13
_UNLISTED_ZIPF, _NUMBER_ZIPF, _PER_DIGIT = 1.0, 5.5, 0.5
_SHORT, _SHORT_NAME_TRUST, _TRUST_PER_LETTER = 4, 0.9, 0.15


class Word(NamedTuple):
    """What is known of a word, whatever its context."""

    idf: float
    """log(N / Nw) from the index, or its estimate from the pack."""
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
    consonants: str
    is_latin: bool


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
    pack: Pack

    @cached_property
    def meanings(self) -> np.ndarray:
        return np.array([word.meaning for word in self.words])

    @cached_property
    def classes(self) -> np.ndarray:
        return np.array([WORD_CLASSES[token.tag] for token in self.tokens], np.uint8)

    @cached_property
    def acronyms(self) -> np.ndarray:
        is_shouted = sum(token.text.isupper() for token in self.tokens) == len(self.tokens) > 1
        return np.array([is_acronym(token.text) and not is_shouted for token in self.tokens])

    @cached_property
    def is_latin(self) -> bool:
        return all(word.is_latin for word in self.words)

    @cached_property
    def spelling_trust(self) -> np.ndarray:
        return np.array([_spelling_trust(*both) for both in zip(self.tokens, self.words)], np.float32)

    @cached_property
    def quantities(self) -> list[Quantity]:
        """With their places counted in words, and not in tokens."""
        found = list(quantities(self.text, self.everything, self.lang))
        before = list(accumulate((token.is_word for token in self.everything), initial=0)) if found else []
        return [one._replace(first=before[one.first], last=before[one.last + 1] - 1) for one in found]

    @cached_property
    def literals(self) -> list[Literal]:
        return list(literals(self.text))

    @cached_property
    def sentences(self) -> list[tuple[int, int]]:
        """The offsets of those that have a word. A very long one is in parts."""
        most = _LONGEST_SENTENCE * min(1, self.pack.length_ratio)
        spans = cut(self.text, self.lang, lambda text: len(text) <= most)
        return [(start, end) for start, end in spans if is_word(self.text[start:end])]


class PassageReader:
    """Reads texts in a lexicon's source language, with that language's pack, and its index if there is one."""

    def __init__(self, lexicon: Lexicon, index: WikiIndex | None, pack: Pack) -> None:
        self.lexicon, self.index, self.pack, self.lang = lexicon, index, pack, lexicon.source
        self.word = lru_cache(maxsize=40_000)(self._word)

    def tokens(self, text: str) -> list[Token]:
        return analyse(text, self.lang, self.index.capitalised_share if self.index else None, self.pack)

    def read(self, text: str) -> Passage:
        """Analyse a text."""
        numbering = [found.span() for found in ARGUMENT_NUMBER.finditer(text)] if "$" in text else ()
        everything = [t for t in self.tokens(text) if not any(a <= t.start and t.end <= b for a, b in numbering)]
        tokens = [token for token in everything if token.is_word]
        words = [self.word(token.key, token.lemma, token.text if self.index else "") for token in tokens]
        units: dict[str, list[Unit]] = {}
        for key, unit in self._units(everything, tokens, words):
            units.setdefault(key, []).append(unit)
        return Passage(text, self.lang, everything, tokens, words, units, self.pack)

    def _parts(self, key: str, lemma: str, is_listed: bool) -> tuple[str, ...]:
        if grammar(self.lang).compound_links:
            translations = self.lexicon.translations
            known = self.pack.rows.__contains__ if self.lexicon.is_one_language else lambda p: bool(translations(p))
            return compound_parts(lemma, self.lang, known)
        return () if is_listed or has_tagger(self.lang) else self.pack.parts(key)

    def _weights(self, zipf: float, terms: list[str]) -> tuple[float, float]:
        share = -math.expm1(-(10 ** (zipf - 9)) * _WORDS_PER_DOCUMENT)  # of documents that would hold the word
        if not self.index:
            return abs(math.log(share)), -math.log(share)
        df = min(map(self.index.term_df, terms))
        weight = math.log((self.index.documents + _PRIOR_DOCUMENTS) / (df + _PRIOR_DOCUMENTS * share))
        return abs(self.index.idf_of(df)), min(_HIGHEST_WEIGHT, weight)

    def _word(self, key: str, lemma: str, form: str = "") -> Word:
        pack, lexicon = self.pack, self.lexicon
        translations, listed = (
            lexicon.translations(lemma) | lexicon.translations(key),
            pack.zipf(key) or pack.zipf(lemma),
        )
        parts = self._parts(key, lemma, bool(listed))
        if len(parts) == 1:  # a stem
            translations, listed = lexicon.translations(parts[0]) | translations, pack.zipf(parts[0])
        least = max(_UNLISTED_ZIPF, _NUMBER_ZIPF - _PER_DIGIT * len(key)) if key.isdigit() else _UNLISTED_ZIPF
        terms = (self.index.analysis.of(form or key) if self.index else None) or [lemma]
        return Word(
            *self._weights(max(least, listed, pack.zipf(lemma)), terms),
            parts,
            translations,
            max(translations.values(), default=0),
            skeleton(key),
            pack.meaning(*((key, lemma) if key in pack.rows or lemma in pack.rows else parts)),
            " ".join(terms),
            consonants(key),
            is_latin(key),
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
                yield part, unit if len(word.parts) == 1 else Unit((at,), number)
        for verb, particle, key in separated_verbs(everything, self.lang):
            yield key, Unit((tokens.index(everything[verb]), tokens.index(everything[particle])))

    def _phrases(self, tokens: list[Token], first: int, at: int, start: str) -> Iterator[tuple[str, Unit]]:
        """The lexicon's phrases that begin with `start` and go on with either form of the word at `at`."""
        if at < len(tokens) and at - first < _LONGEST_PHRASE:
            token = tokens[at]
            for key in (token.key,) if token.key == token.lemma else (token.key, token.lemma):
                phrase = start + joiner(start, key) + key
                if self.lexicon.translations(phrase):
                    yield phrase, Unit(tuple(range(first, at + 1)))
                if self.lexicon.continues(phrase):
                    yield from self._phrases(tokens, first, at + 1, phrase)
