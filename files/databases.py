"""Read stored SQLite files."""

import sqlite3
import threading
from pathlib import Path

from ..errors import StorageError


class Database:
    """A SQLite file that is never written again, for any thread to read."""

    def __init__(self, path: Path) -> None:
        self._lock = threading.Lock()
        self._path = path
        self._database = sqlite3.connect(f"{path.absolute().as_uri()}?immutable=1", uri=True, check_same_thread=False)

    def rows(self, query: str, *values: str) -> list[tuple]:
        """The rows that a query selects."""
        try:
            with self._lock:
                return self._database.execute(query, values).fetchall()
        except sqlite3.DatabaseError as error:
            raise StorageError(f"{self._path} is damaged ({error}). Remove it and make it again.") from error
