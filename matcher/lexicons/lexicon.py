"""All the translations from one language into another, whichever dictionary they come from."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, Protocol

from ...files.storage import StrPath
from ...indexer.index import index_info, index_version
from ...indexer.titles import Titles
from ...language.codes import PIVOT, language_pair
from ...language.words.lemmas import lemma
from ...language.words.tokens import is_unspaced, phrase_key
from ..packs.pack import Entries, phrase_starts
from ..packs.store import language_codes, language_pack, list_languages
from .added import added_dictionaries
from .wikipedia import TitleDictionary

TRUSTED = 0.1
"""The least score at which a lexicon entry is trusted. A word with no such entry has no translation."""
_LEAST_THROUGH, _THROUGH_POWER = 0.01, 0.75  # for the product of two entries' scores, through English


class Dictionary(Protocol):
    """Translations in one direction. Keys are those of `phrase_key`; scores run from 0 to 1."""

    name: str

    def get(self, key: str) -> Mapping[str, float]: ...

    def continues(self, words: str) -> bool:
        """Whether a longer phrase starts with these words."""
        ...


@dataclass(frozen=True)
class Translation:
    """One translation, how likely it is to be right, and the dictionary that has it."""

    text: str
    score: float
    origin: str


class _Given:
    name = "given"

    def __init__(self, entries: Iterable[tuple[str, str]]) -> None:
        self._entries: dict[str, dict[str, float]] = {}
        for key, translation in entries:
            self._entries.setdefault(key, {})[translation] = 1.0
        unspaced = (key[:end] for key in self._entries for end in range(1, len(key)) if is_unspaced(key[end - 1]))
        self._starts = phrase_starts(self._entries).union(unspaced)

    def get(self, key: str) -> Mapping[str, float]:
        return self._entries.get(key, {})

    def continues(self, words: str) -> bool:
        return words in self._starts


class _FromPack:
    def __init__(self, source: str, target: str, home: StrPath | None) -> None:
        pack = language_pack(target if source == PIVOT else source, home)
        self.name = "pack" if "index" in pack.manifest else "shipped"
        self._entries: Entries = pack.from_english if source == PIVOT else pack.to_english

    def get(self, key: str) -> Mapping[str, float]:
        return self._entries.get(key)

    def continues(self, words: str) -> bool:
        return words in self._entries.phrase_starts

    def has(self, words: str) -> bool:
        return words in self._entries.rows or words in self._entries.phrase_starts


class _Itself:
    name = "same language"

    def get(self, key: str) -> Mapping[str, float]:
        return {key: 1.0}

    def continues(self, words: str) -> bool:
        return False


class _Triangulated:
    name = "through English"

    def __init__(self, first: Sequence[Dictionary], second: Sequence[Dictionary]) -> None:
        self._first, self._second, self.has = first, second, _quick_test(first)

    def get(self, key: str) -> Mapping[str, float]:
        return _best(
            {
                word: (score * onward) ** _THROUGH_POWER
                for word, onward in dictionary.get(english).items()
                if score * onward > _LEAST_THROUGH
            }
            for english, score in _best(dictionary.get(key) for dictionary in self._first).items()
            for dictionary in self._second
        )

    def continues(self, words: str) -> bool:
        return any(dictionary.continues(words) for dictionary in self._first)


def _quick_test(dictionaries: Sequence[Dictionary]) -> Callable[[str], bool]:
    """False for most words that are no entry and start none, so that those need not be looked up and cached."""
    only, *others = dictionaries
    return only.has if isinstance(only, _FromPack | _Triangulated) and not others else bool


def _best(tables: Iterable[Mapping[str, float]]) -> dict[str, float]:
    merged: dict[str, float] = {}
    for table in tables:
        merged.update({word: score for word, score in table.items() if score > merged.get(word, 0)})
    return merged


def _titles(lang: str, home: StrPath | None) -> Titles | None:
    info = index_info(lang, home) if index_version(lang, home) else None
    return Titles(Path(info["path"]).with_name("titles.sqlite")) if info and info["lang"] == lang else None


def _dictionaries(source: str, target: str, home: StrPath | None) -> list[Dictionary]:
    added = added_dictionaries(home, source)
    found: list[Dictionary] = [one for one in added if set(one.manifest["langs"].split("-")) == {source, target}]
    if source == target:
        return [*found, _Itself()]
    titles = _titles(source, home), _titles(target, home)
    if any(table and table.has_links() for table in titles):
        found.append(TitleDictionary(source, target, *titles))
    if PIVOT in (source, target):
        return [*found, _FromPack(source, target, home)]
    return [*found, _Triangulated(_dictionaries(source, PIVOT, home), _dictionaries(PIVOT, target, home))]


class Lexicon:
    """Translations from the first of `langs` into the second.

    They come from the languages' packs, the home folder's added ones and its indexes' titles; or, if
    `entries` is given, from those (source, target) pairs alone.
    """

    def __init__(
        self, langs: str, home: StrPath | None = None, entries: Iterable[tuple[str, str]] | None = None
    ) -> None:
        self.source, self.target = language_pair(langs)
        self.is_one_language = self.source == self.target
        self._home, self._entries = home, None if entries is None else list(entries)
        if self._entries is None:
            self._dictionaries = _dictionaries(self.source, self.target, home)
        else:
            keys = ((phrase_key(a, self.source), phrase_key(b, self.target)) for a, b in self._entries)
            self._dictionaries = [_Given(keys)]
        self.names = [dictionary.name for dictionary in self._dictionaries]
        self.translations = lru_cache(maxsize=60_000)(self._translations)
        self.continues = lru_cache(maxsize=60_000)(self._continues)
        self.may_have = _quick_test(self._dictionaries)

    def reversed(self) -> "Lexicon":
        """The same dictionaries in the other direction."""
        entries = None if self._entries is None else [(b, a) for a, b in self._entries]
        return Lexicon(f"{self.target}-{self.source}", self._home, entries)

    def lookup(self, word: str) -> list[Translation]:
        """The translations of a word or phrase as it is written, and of its lemma; the likeliest first."""
        lemmas = " ".join(lemma(form, self.source) for form in word.split())
        keys = dict.fromkeys(filter(None, (phrase_key(word, self.source), phrase_key(lemmas, self.source))))
        found = (
            Translation(*entry, one.name)
            for key in keys
            for one in self._dictionaries
            for entry in one.get(key).items()
        )
        best: dict[str, Translation] = {}
        for translation in sorted(found, key=lambda translation: -translation.score):
            best.setdefault(translation.text, translation)
        return list(best.values())

    def _translations(self, key: str) -> dict[str, float]:
        return _best(dictionary.get(key) for dictionary in self._dictionaries)

    def _continues(self, words: str) -> bool:
        return any(dictionary.continues(words) for dictionary in self._dictionaries)


def list_lexicons(home: StrPath | None = None) -> list[dict[str, Any]]:
    """The name, languages and number of entries of each dictionary in use."""
    packs = ((row["code"], "shipped" if row["pack"] == "built in" else "pack", row) for row in list_languages(home))
    rows = [(name, f"{lang}-{PIVOT}", row["translations"]) for lang, name, row in packs if lang != PIVOT]
    rows += [(one.name, one.manifest["langs"], one.manifest["entries"]) for one in added_dictionaries(home)]
    links = ((lang, titles.link_count()) for lang in language_codes(home) if (titles := _titles(lang, home)))
    rows += [("wikipedia", f"{lang}-*", count) for lang, count in links if count]
    return [dict(zip(("name", "langs", "entries"), row)) for row in rows]
