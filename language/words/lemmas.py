"""Lemmas from simplemma's dictionaries, or stems from Snowball where it has none."""

import threading
from collections.abc import Callable
from functools import cache, cached_property, partial
from itertools import count, starmap

from marisa_trie import BytesTrie
from rapidfuzz.distance import Prefix
from simplemma.strategies import DefaultStrategy
from simplemma.strategies.dictionaries import DefaultDictionaryFactory
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES
from simplemma.strategies.dictionaries.stream_dictionary_factory import StreamDictionaryFactory

from ...files.caches import cached_file, is_first_need
from ...runtime.progress import progress
from .tokens import fold, normalize

LONGEST_WORD = 64
_SIMPLEMMA_CODES = {"hr": "hbs", "sr": "hbs", "bs": "hbs", "sh": "hbs"}
_STREAMED = 200_000  # look-ups in a stream, which by then have cost as much as making the trie
_stemming = threading.Lock()


class _Dictionary:
    """simplemma's forms as a cached trie. It opens in milliseconds, where theirs takes seconds in every process.

    A lemma is kept as the number of its form's letters to drop, and the letters to add. A language's first run reads
    simplemma's stream instead, which opens in a fifth of the time that the trie takes to make.
    """

    def __init__(self, lang: str) -> None:
        self._lang, self._name, self._asked = lang, f"simplemma-2.0/{lang}.lemmas", count()
        self._stream = StreamDictionaryFactory().get_dictionary(lang) if is_first_need(self._name) else None

    @cached_property
    def _trie(self) -> BytesTrie:
        return cached_file(self._name, partial(self._make, self._lang), BytesTrie().frombytes)

    @staticmethod
    def _make(lang: str) -> bytes:
        def edit(form: str, base: str) -> tuple[str, bytes]:
            kept = Prefix.similarity(form, base)
            return form, f"{chr(len(form) - kept + 1)}{base[kept:]}".encode()

        with progress(f"Preparing the dictionary for {lang}. This happens once.", None):
            forms = DefaultDictionaryFactory().get_dictionary(lang)
            return BytesTrie(starmap(edit, forms.items()), num_tries=1).tobytes()

    def get(self, form: str, default: str | None = None) -> str | None:
        if self._stream is not None and next(self._asked) < _STREAMED:
            return self._stream.get(form, default)
        found = self._trie.get(form)
        edit = found[0].decode() if found else ""
        return form[: len(form) - ord(edit[0]) + 1] + edit[1:] if edit else default

    def __contains__(self, form: str) -> bool:
        return self.get(form) is not None


class _Dictionaries:
    get_dictionary = staticmethod(cache(_Dictionary))


@cache
def _strategy() -> DefaultStrategy:
    return DefaultStrategy(dictionary_factory=_Dictionaries())  # pyright: ignore[reportArgumentType]


@cache
def _stemmer(lang: str) -> Callable[[str], str] | None:
    import Stemmer

    try:
        return Stemmer.Stemmer(lang).stemWord
    except KeyError:
        return None


def has_dictionary(lang: str) -> bool:
    return _SIMPLEMMA_CODES.get(lang, lang) in SUPPORTED_LANGUAGES


def keeps_endings(lang: str) -> bool:
    """Whether the language has neither lemmas nor stems."""
    return not has_dictionary(lang) and _stemmer(lang) is None


def dictionary_form(form: str, lang: str) -> str | None:
    """The lemma as a dictionary spells it, or None for a word that simplemma cannot analyse."""
    if len(form) > LONGEST_WORD or not has_dictionary(lang):
        return None
    return _strategy().get_lemma(normalize(form) or form, _SIMPLEMMA_CODES.get(lang, lang))


def is_listed(form: str, lang: str) -> bool:
    """Whether simplemma lists exactly this spelling, capitals included."""
    return has_dictionary(lang) and _strategy().is_dictionary_member(form, _SIMPLEMMA_CODES.get(lang, lang))


def stem(key: str, lang: str) -> str:
    """Snowball's for a folded word, or the word itself in a language that it lacks."""
    if not (stemmer := _stemmer(lang)):
        return key
    with _stemming:
        return stemmer(key) or key


def lemma(form: str, lang: str) -> str:
    """The folded lemma of a word as it is written."""
    if not form[0].isalpha():
        return fold(form, lang)
    if not has_dictionary(lang) and _stemmer(lang):
        return stem(fold(form, lang), lang)
    found = dictionary_form(form, lang)
    return fold(found if found and " " not in found else form, lang)
