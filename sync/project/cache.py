"""What was judged before, kept by a digest of the texts and of all that makes the judge."""

import hashlib
import json
import logging
import sqlite3
import time
import zlib
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import Any

from ...classifier.comparer import Choice
from ...classifier.systems.models import SHIPPED, Model
from ...classifier.systems.registry import DEFAULT_SYSTEM, system_named
from ...files.storage import cache_folder
from ...matcher.matcher import home_version

_log = logging.getLogger(__name__)
_PACKAGE = Path(__file__).parents[2]
_WAIT, _KEPT_DAYS = 30, 60  # seconds for another run's write; days for what is not used
_TABLE = """CREATE TABLE IF NOT EXISTS kept (key BLOB PRIMARY KEY, day INTEGER, value BLOB);
    CREATE INDEX IF NOT EXISTS by_day ON kept (day)"""


def digest(*parts: object) -> bytes:
    found = hashlib.blake2b(digest_size=16)
    for part in (one if isinstance(one, bytes) else repr(one).encode() for one in parts):
        found.update(len(part).to_bytes(8) + part)
    return found.digest()


@cache
def installation() -> bytes:
    """By the code's content and the data's sizes, which an installation elsewhere has too. Not by what is compiled."""
    folders = sorted(path.parent for path in _PACKAGE.glob("*/__init__.py"))
    every = (path for folder in folders for path in sorted(folder.rglob("*.*")))
    files = (path for path in every if path.parent.name != "__pycache__")
    return digest(*(path.read_bytes() if path.suffix in (".py", ".json") else path.stat().st_size for path in files))


def judge_digest(choice: Choice, langs: Iterable[str]) -> bytes:
    model = choice.model or SHIPPED / f"{system_named(choice.system or DEFAULT_SYSTEM).name}.npz"
    if isinstance(model, Model):
        manifest, arrays = model.stored()
        content = digest(manifest, *(array.tobytes() for array in arrays.values()))
    else:
        content = Path(model).read_bytes()
    folder = Path(choice.nli_model).glob("*") if choice.nli_model else ()
    other = choice.nli_model, sorted((path.name, path.stat().st_mtime_ns) for path in folder)
    return digest(installation(), content, other, tuple(langs), home_version(langs, choice.home))


class Cache:
    """A SQLite file, which runs may share. One that cannot be used only costs time; a damaged one is made again."""

    def __init__(self, is_on: bool = True) -> None:
        self._path, self._today = cache_folder() / "verdicts.sqlite" if is_on else None, int(time.time() // 86400)

    def _using(self, work: Callable[[sqlite3.Connection], object]) -> None:
        if not self._path:
            return
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self._path, timeout=_WAIT)) as database, database:
                database.executescript(_TABLE)
                work(database)
        except (OSError, sqlite3.OperationalError) as error:
            _log.warning("Warning: the cache %s cannot be used (%s). CLTE_CACHE moves it.", self._path, error)
            self._path = None
        except sqlite3.DatabaseError:
            self._path.unlink(missing_ok=True)

    def get(self, keys: Iterable[bytes]) -> dict[bytes, Any]:
        """The values of those that are kept."""
        found = {}

        def read(database: sqlite3.Connection) -> None:
            rows = (
                database.execute("SELECT key, day, value FROM kept WHERE key = ?", (key,)).fetchone() for key in keys
            )
            for key, day, value in list(filter(None, rows)):
                try:
                    found[key] = json.loads(zlib.decompress(value))
                except (zlib.error, TypeError):
                    continue  # it is judged again, and replaced
                if day < self._today:
                    database.execute("UPDATE kept SET day = ? WHERE key = ?", (self._today, key))

        self._using(read)
        return found

    def put(self, values: Mapping[bytes, Any]) -> None:
        """Records are kept as their fields."""

        def write(database: sqlite3.Connection) -> None:
            rows = [
                (key, self._today, zlib.compress(json.dumps(one, default=vars).encode(), 1))
                for key, one in values.items()
            ]
            database.executemany("INSERT OR REPLACE INTO kept VALUES (?, ?, ?)", rows)
            database.execute("DELETE FROM kept WHERE day < ?", (self._today - _KEPT_DAYS,))

        if values:
            self._using(write)
