"""Dictionaries that the user has added: one SQLite file each, in the home folder."""

import json
import logging
import re
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from ...errors import InputError, NotFoundError, StorageError
from ...files.databases import Database
from ...files.storage import StrPath, checked_name, home_folder, locked, new_manifest, parse_manifest, replacing
from ...language.codes import language_pair
from ...language.terms import ANALYSIS_VERSION
from ...language.words.tokens import longer_keys, phrase_key
from ..packs.store import language_pack
from .dictionary_files import read_dictionary

_log = logging.getLogger(__name__)
_SCHEMA = """
PRAGMA journal_mode = OFF;
CREATE TABLE manifest (json TEXT);
CREATE TABLE entries (lang TEXT, key TEXT, translation TEXT, PRIMARY KEY (lang, key, translation)) WITHOUT ROWID;
"""


class AddedDictionary(Database):
    """An added dictionary, read from the language `source`."""

    def __init__(self, path: Path, source: str = "") -> None:
        super().__init__(path)
        self.name, self._source = path.stem, source
        self.manifest = parse_manifest(self.rows("SELECT json FROM manifest")[0][0], "lexicon", path)

    def get(self, key: str) -> dict[str, float]:
        query = "SELECT translation, 1.0 FROM entries WHERE lang = ? AND key = ?"
        return dict(self.rows(query, self._source, key))

    def continues(self, words: str) -> bool:
        query = "SELECT 1 FROM entries WHERE lang = ? AND key > ? AND key < ? LIMIT 1"
        return bool(self.rows(query, self._source, *longer_keys(words)))


def _path(name: str, home: StrPath | None) -> Path:
    return home_folder(home) / "lexicons" / f"{checked_name(name)}.sqlite"


def added_dictionaries(home: StrPath | None, source: str = "") -> list[AddedDictionary]:
    """Every added dictionary."""
    return [AddedDictionary(path, source) for path in sorted(home_folder(home).glob("lexicons/*.sqlite"))]


def lexicons_version(home: StrPath | None) -> tuple[tuple[str, int], ...]:
    """A value that changes when a dictionary is added, replaced or removed."""
    paths = sorted(home_folder(home).glob("lexicons/*.sqlite"))
    return tuple((path.name, path.stat().st_mtime_ns) for path in paths)


def _check_direction(
    entries: set[tuple[str, str]], source: str, target: str, file: StrPath, home: StrPath | None
) -> None:
    known = {lang: language_pack(lang, home).rows for lang in (source, target)}

    def familiar(first: str, second: str) -> int:
        return sum((a in known[first]) + (b in known[second]) for a, b in entries)

    if familiar(target, source) > 2 * familiar(source, target) + 10:
        raise InputError(f"{file} seems to go from {target} to {source}. Add it as {target}-{source}.")


def add_lexicon(langs: str, file: StrPath, *, name: str | None = None, home: StrPath | None = None) -> dict[str, Any]:
    """Store a dictionary for both directions, in place of any of the same name, and return its manifest."""
    source, target = language_pair(langs)
    stem = re.sub(r"(\.(gz|dz|bz2|txt|tsv|csv|tei|xml|dict|index|ding))+$", "", Path(file).name, flags=re.I)
    name = name or re.sub(r"[^\w.-]", "_", f"{source}-{target}.{stem}")[:100]
    keyed = ((phrase_key(a, source), phrase_key(b, target)) for a, b in read_dictionary(file, (source, target)))
    entries = {entry for entry in keyed if all(entry)}
    if not entries:
        raise InputError(f"{file}: no entries were found. Give two columns, ding, FreeDict TEI or a dictd index.")
    _check_direction(entries, source, target, file, home)
    facts = {"langs": f"{source}-{target}", "entries": len(entries), "sources": [Path(file).name]}
    manifest, path = new_manifest("lexicon", **facts, analysis_version=ANALYSIS_VERSION), _path(name, home)
    if path.exists():
        _log.warning("The lexicon %s is replaced. Use --name to keep two of one file name.", name)
    rows = sorted({(source, a, b) for a, b in entries} | {(target, b, a) for a, b in entries})
    try:
        lock = locked(path.with_suffix(".lock"), f"the lexicon {name!r}")
        with lock, replacing(path) as draft, closing(sqlite3.connect(draft)) as database, database:
            database.executescript(_SCHEMA)
            database.execute("INSERT INTO manifest VALUES (?)", [json.dumps(manifest)])
            database.executemany("INSERT INTO entries VALUES (?, ?, ?)", rows)
    except sqlite3.OperationalError as error:
        raise StorageError(f"Cannot write {path}: {error}.") from error
    return {"name": name, **manifest}


def remove_lexicon(name: str, home: StrPath | None = None) -> None:
    """Delete an added dictionary."""
    path = _path(name, home)
    if not path.exists():
        raise NotFoundError(f"There is no added lexicon named {name!r}. `clte lexicon list` shows the names.")
    path.unlink()
