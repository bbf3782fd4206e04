"""The terms of an index. Each is queried with the version of the analysis that built it."""

from functools import cache

from ..errors import StorageError
from . import analysis_1
from .grammar import grammar
from .words.lemmas import LONGEST_WORD, lemma
from .words.tokens import is_word, lower_case, tokenize

ANALYSIS_VERSION = 2
"""Recorded in every stored thing. A change that alters terms needs a new one, and the old one stays."""


class Terms(dict[str, str]):
    """One language's analysis. For millions of words, each run of characters between spaces is analysed once."""

    _CAPACITY, _LONGEST_KEPT = 400_000, 40

    def __init__(self, lang: str, version: int = ANALYSIS_VERSION) -> None:
        if version not in range(1, ANALYSIS_VERSION + 1):
            raise StorageError(f"The index was made by text analysis {version}, which this clte lacks. Upgrade clte.")
        self.lang, self.version = lang, version

    def term(self, form: str) -> str:
        """One word's term. Since version 2 it does not depend on capitals."""
        if self.version == 1:
            return analysis_1.term(form, self.lang)
        form = lower_case(form, self.lang) or form
        return lemma(form.capitalize() if grammar(self.lang).capitalises_nouns else form, self.lang)

    def of(self, text: str) -> list[str]:
        """The terms of a text's words."""
        if self.version == 1:
            forms = analysis_1.words(text, self.lang)
        else:
            forms = (text[start:end] for start, end in tokenize(text, self.lang))
        return [self.term(form) for form in forms if is_word(form) and len(form) <= LONGEST_WORD]

    def __missing__(self, chunk: str) -> str:
        if len(self) >= self._CAPACITY:
            self.clear()
        bare = chunk.strip(',;:()"«»“”„!?')
        found = " ".join(self.of(chunk)) if bare == chunk else self[bare]
        if len(chunk) <= self._LONGEST_KEPT:
            self[chunk] = found
        return found

    def joined(self, text: str) -> str:
        """`of`, with spaces between the terms."""
        return " ".join(filter(None, map(self.__getitem__, text.split())))


terms_for = cache(Terms)
