"""Lemmas, and the index terms of a text."""

from functools import cache

from simplemma.strategies import DefaultStrategy
from simplemma.strategies.dictionaries import TrieDictionaryFactory

from ..files.storage import cache_folder
from .tokens import fold, is_word, normalize, tokenize

ANALYSIS_VERSION = 1
"""Recorded in every stored thing. A change to tokens or lemmas that alters index terms needs a new one."""
LONGEST_WORD = 64


@cache
def _strategy() -> DefaultStrategy:
    # Cached tries open in milliseconds; the plain dictionaries take seconds in every process.
    tries = TrieDictionaryFactory(disk_cache_dir=str(cache_folder() / "simplemma-2.0"))
    return DefaultStrategy(dictionary_factory=tries)


def dictionary_form(form: str, lang: str) -> str | None:
    """The lemma as a dictionary spells it, or None for a word that simplemma cannot analyse."""
    return _strategy().get_lemma(normalize(form), lang) if len(form) <= LONGEST_WORD else None


def is_listed(form: str, lang: str) -> bool:
    """Whether simplemma lists exactly this spelling, capitals included."""
    return _strategy().is_dictionary_member(form, lang)


def lemma(form: str, lang: str) -> str:
    """The folded lemma. It depends on the form alone, so that queries and indexes always agree."""
    found = dictionary_form(form, lang) if form[0].isalpha() else None
    return fold(found if found and " " not in found else form)


def terms(text: str, lang: str) -> list[str]:
    """The lemmas of a text's words, as an index holds them."""
    forms = (token[0] for token in tokenize(text, lang))
    return [lemma(form, lang) for form in forms if is_word(form) and len(form) <= LONGEST_WORD]


class TermCache(dict[str, str]):
    """`terms` for millions of words: each run of characters between spaces is analysed once."""

    CAPACITY = 400_000

    def __init__(self, lang: str) -> None:
        self.lang = lang

    def __missing__(self, chunk: str) -> str:
        if len(self) >= self.CAPACITY:
            self.clear()
        bare = chunk.strip(',;:()"«»“”„!?')
        found = self[chunk] = " ".join(terms(chunk, self.lang)) if bare == chunk else self[bare]
        return found

    def analyse(self, text: str) -> str:
        """The terms of `text`, joined by spaces."""
        return " ".join(filter(None, map(self.__getitem__, text.split())))
