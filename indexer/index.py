"""An index in the home folder: document frequencies, context windows, vectors and titles."""

import math
import sqlite3
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

from ..errors import InputError, NotFoundError, StorageError
from ..files.storage import StrPath, checked_name, home_folder, parse_manifest
from ..language.terms import terms_for
from .reader import CONTENTS, LuceneReader
from .titles import Titles
from .vectors import Vectors, VectorSettings

MANIFEST = "manifest.json"
_FEWEST_FOR_SHARE = 3


@dataclass(frozen=True)
class Window:
    """The terms on each side of one occurrence."""

    document: str
    left: tuple[str, ...]
    right: tuple[str, ...]


def index_folder(name: str, home: StrPath | None = None) -> Path:
    """Where the index of this name is, or would be."""
    return home_folder(home) / "indexes" / checked_name(name)


def index_names(home: StrPath | None = None) -> list[str]:
    """The names of the finished indexes."""
    return sorted(path.parent.name for path in home_folder(home).glob(f"indexes/*/{MANIFEST}"))


def index_version(name: str, home: StrPath | None = None) -> bytes | None:
    """A value that changes when the index is rebuilt; None if there is no such index."""
    try:
        return (index_folder(name, home) / MANIFEST).read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None


def index_info(name: str, home: StrPath | None = None) -> Mapping[str, Any]:
    """An index's manifest, with its `name` and the `path` of its Lucene folder. It needs no Java."""
    folder, text = index_folder(name, home), index_version(name, home)
    if text is None:
        known = ", ".join(index_names(home)) or "none"
        raise NotFoundError(f"There is no index named {name!r} (indexes: {known}). Make one with `clte index build`.")
    manifest = parse_manifest(text, "index", folder)
    return {"name": name, **manifest, "path": str(folder / manifest["generation"] / "lucene")}


class WikiIndex:
    """An open index. It goes on answering from the state that it opened, even if the index is changed."""

    def __init__(self, name: str, home: StrPath | None = None) -> None:
        self.name = name
        self.info = index_info(name, home)
        while not self._open(home):
            self.info = index_info(name, home)
        self.lang: str = self.info["lang"]
        self.documents: int = self.reader.size
        self.term_df = lru_cache(maxsize=200_000)(self.reader.df)

    def _open(self, home: StrPath | None) -> bool:
        """False if a rebuild took the files away between reading the manifest and opening them."""
        self.analysis = terms_for(self.info["lang"], self.info["analysis_version"])
        self.path = Path(self.info["path"])
        try:
            self.titles = Titles(self.path.parent / "titles.sqlite")
            self.vectors = Vectors(self.path.parent) if self.info["vectors"] else None
            self.reader = LuceneReader(self.path)
        except (OSError, ValueError, EOFError, sqlite3.Error, StorageError) as error:
            if index_info(self.name, home) != self.info:
                return False
            raise StorageError(f"The index {self.name!r} is damaged ({error}). Build it again.") from error
        return True

    def terms(self, word: str) -> list[str]:
        """The index terms of a word or phrase as it is written in a text."""
        options = [self.analysis.of(form) for form in (word, word.lower(), word.title())]
        if not options[0]:
            raise InputError(f"{word!r} holds no word. Give a word or a short phrase.")
        # Capitals changed the terms of analysis 1, so there a word that is not found is tried without and with them.
        return next((terms for terms in options if all(map(self.term_df, terms))), options[0])

    def df(self, word: str) -> int:
        """The number of documents that hold any form of a word, or a phrase such as e-mail."""
        return self.reader.count(self.reader.phrase(self.terms(word)))

    def idf(self, word: str) -> float:
        """log(N / Nw). A word that no document holds counts as held by half a document."""
        return self.idf_of(self.df(word))

    def idf_of(self, df: int) -> float:
        """The idf of a term that `df` documents hold."""
        return math.log(max(1, self.documents) / (df or 0.5))

    def capitalised_share(self, word: str) -> float | None:
        """Of the documents that hold a word, the share that capitalise it inside a sentence; None if too few."""
        df = self.term_df(term := self.analysis.term(word))
        return self.term_df(term, "capitalised") / df if df >= _FEWEST_FOR_SHARE else None

    def windows(self, word: str, size: int | None = None, limit: int | None = None) -> list[Window]:
        """The word's occurrences with `size` terms on each side, from the best-matching documents first."""
        size = size or int(self.info["vectors"]["window"] if self.vectors else VectorSettings.window)
        return list(islice(self._windows(self.terms(word), size, limit or self.documents), limit))

    def _windows(self, phrase: list[str], size: int, documents: int) -> Iterator[Window]:
        numbers = [number for number, _ in self.reader.top(self.reader.phrase(phrase), documents)]
        for name, text in zip(self.reader.stored(numbers, "id"), self.reader.stored(numbers, CONTENTS)):
            words = text.split()
            for start, first in enumerate(words):
                end = start + len(phrase)
                if first == phrase[0] and words[start:end] == phrase:
                    yield Window(name, tuple(words[max(0, start - size) : start]), tuple(words[end : end + size]))

    def neighbours(self, word: str, limit: int = 10) -> list[tuple[str, float]]:
        """The terms with the nearest vectors, and their cosines."""
        return self.vectors.neighbours(" ".join(self.terms(word)), limit) if self.vectors else []

    def describe(self, word: str, limit: int = 10) -> dict[str, Any]:
        """What `clte index term` shows."""
        df = self.df(word)
        return {
            "word": word,
            "term": " ".join(self.terms(word)),
            "documents": self.documents,
            "df": df,
            "idf": self.idf_of(df),
            "windows": [
                {"document": window.document, "left": " ".join(window.left), "right": " ".join(window.right)}
                for window in self.windows(word, limit=limit)
            ],
            "neighbours": [
                {"word": other, "cosine": round(cosine, 4)} for other, cosine in self.neighbours(word, limit)
            ],
        }


def language_index(lang: str, home: StrPath | None = None) -> WikiIndex | None:
    """The index named after a language, if it has been built."""
    return WikiIndex(lang, home) if index_version(lang, home) and index_info(lang, home)["lang"] == lang else None
