"""What is known of each word of a language, worked out once, and kept as bytes that a batch joins into arrays."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..indexer.index import WikiIndex
from ..language.analysis import CONTENT_TAGS, TAG_NUMBERS, WORD_CLASSES, Token, negates
from ..language.grammar import grammar
from ..language.values.quantities import may_start_quantity
from ..language.values.weekdays import may_start_weekday
from ..language.words.compounds import compound_parts
from ..language.words.negation import denies
from ..language.words.spelling import consonants, is_latin, skeleton
from ..language.words.tagger import has_tagger
from ..language.words.tokens import is_acronym
from .lexicons.lexicon import Lexicon
from .packs.pack import Pack

# Chosen in cross-validation of `lexical`.
_WORDS_PER_DOCUMENT, _PRIOR_DOCUMENTS, _HIGHEST_WEIGHT = 300, 5000, 13
_UNLISTED_ZIPF, _NUMBER_ZIPF, _PER_DIGIT = 1.0, 5.5, 0.5
_SHORT, _SHORT_NAME_TRUST, _TRUST_PER_LETTER = 4, 0.9, 0.15
_KEPT = 60_000  # words in each cache

FACTS = np.dtype(
    [(name, "f8") for name in ("idf", "weight", "confidence")]
    + [("spelling_trust", "f4")]
    + [(name, "u2") for name in ("letters", "consonants")]
    + [(name, "u1") for name in ("tag", "classes", "parts", "keys")]
    + [(name, "?") for name in "is_name is_content negates is_acronym is_upper starts_small is_latin".split()],
    align=True,
)
"""`letters` and `consonants` are the lengths of those two spellings; `parts` and `keys` are counts."""
OPTION = np.dtype([("id", "i8"), ("score", "f8")])
"""A translation. A key's id is its hash, which needs no table that would grow with a corpus."""


class Word(NamedTuple):
    """What is known of a word, whatever its context."""

    idf: float
    """log(N / Nw) from the index, or its estimate from the pack."""
    weight: float
    """The idf drawn towards that estimate, so that a small index does not mislead."""
    zipf: float
    """Of its form or its lemma, whichever the pack has as commoner."""
    parts: tuple[str, ...]
    translations: dict[str, float]
    confidence: float
    """The score of the best translation."""
    spelling: str
    meaning: bytes
    """A unit vector of float32."""
    term: str
    """The word in the index."""
    consonants: str
    is_latin: bool


class Use(NamedTuple):
    """A word as it is written and tagged in a text."""

    word: Word
    facts: bytes
    """A row of `FACTS`."""
    forms: tuple[str, ...]
    """Its key, and its lemma's."""
    keys: tuple[str, ...]
    """Those, and its stem's."""
    phrase_starts: tuple[str, ...]
    may_count: bool
    may_be_weekday: bool
    denies: bool
    is_plain: bool
    """It starts with a letter that is no capital."""


def _spelling_trust(token: Token, word: Word) -> float:
    """Short words are often alike by chance, unless they are names or have no translation."""
    if len(word.spelling) > _SHORT:
        return 1
    return _SHORT_NAME_TRUST if token.is_name or not word.confidence else _TRUST_PER_LETTER * len(token.key)


class WordReader:
    """The words of a lexicon's source language, by that language's pack, and its index if there is one."""

    def __init__(self, lexicon: Lexicon, index: WikiIndex | None, pack: Pack) -> None:
        self.lexicon, self.index, self.pack, self.lang = lexicon, index, pack, lexicon.source
        self.word, self.use = lru_cache(_KEPT)(self._word), lru_cache(_KEPT)(self._use)
        self.options = lru_cache(_KEPT)(self._options)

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
        pack, lexicon, zipfs = self.pack, self.lexicon, (self.pack.zipf(key), self.pack.zipf(lemma))
        translations, listed = lexicon.translations(lemma) | lexicon.translations(key), zipfs[0] or zipfs[1]
        parts = self._parts(key, lemma, bool(listed))
        if len(parts) == 1:  # a stem
            translations, listed = lexicon.translations(parts[0]) | translations, pack.zipf(parts[0])
        least = max(_UNLISTED_ZIPF, _NUMBER_ZIPF - _PER_DIGIT * len(key)) if key.isdigit() else _UNLISTED_ZIPF
        terms = (self.index.analysis.of(form or key) if self.index else None) or [lemma]
        return Word(
            *self._weights(max(least, listed, zipfs[1]), terms),
            max(zipfs),
            parts,
            translations,
            max(translations.values(), default=0),
            skeleton(key),
            pack.meaning(*((key, lemma) if key in pack.rows or lemma in pack.rows else parts)).tobytes(),
            " ".join(terms),
            consonants(key),
            is_latin(key),
        )

    def _use(self, fields: tuple) -> Use:
        """`fields` are a token's, after its two offsets."""
        token, lang = Token(0, 0, *fields), self.lang
        word = self.word(token.key, token.lemma, token.text if self.index else "")
        forms = (token.key,) if token.key == token.lemma else (token.key, token.lemma)
        keys = forms + word.parts if len(word.parts) == 1 else forms
        is_denial = denies(token, lang, self.pack)
        facts = word.idf, word.weight, word.confidence, _spelling_trust(token, word)
        facts += min(len(word.spelling), 999), min(len(word.consonants), 999)
        facts += TAG_NUMBERS[token.tag], WORD_CLASSES[token.tag], len(word.parts), len(keys)
        facts += token.is_name, token.tag in CONTENT_TAGS, negates(token, lang) or is_denial, is_acronym(token.text)
        facts += token.text.isupper(), token.text[0].islower(), word.is_latin
        return Use(
            word,
            np.array(facts, FACTS).tobytes(),
            forms,
            keys,
            tuple(filter(self.lexicon.continues, forms)),
            may_start_quantity(token, lang),
            may_start_weekday(token, lang),
            is_denial,
            token.text[0].isalpha() and not token.text[0].isupper(),
        )

    def _options(self, key: str) -> bytes:
        """A key's translations, as rows of `OPTION`."""
        found = self.lexicon.translations(key)
        return np.array([*zip(map(hash, found), found.values())], OPTION).tobytes()
