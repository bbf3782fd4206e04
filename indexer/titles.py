"""An index's article titles, their redirects and their links to other languages, in SQLite."""

import re
import shutil
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

from ..errors import StorageError
from ..files.databases import Database
from ..files.storage import replacing
from ..language.words.tokens import longer_keys, phrase_key
from .dumps.formats import WIKIDATA, Article, Entry, LanguageLink

Row = tuple[str, ...]
_SCHEMA = """
PRAGMA journal_mode = OFF;
CREATE TABLE IF NOT EXISTS names (key TEXT, title TEXT, redirect INTEGER);
CREATE TABLE IF NOT EXISTS links (title TEXT, lang TEXT, other TEXT);
CREATE TEMP TABLE pages (id TEXT, title TEXT);
CREATE TEMP TABLE page_links (id TEXT, lang TEXT, other TEXT);
"""
_OUTDATED = "SELECT rowid, title FROM pages WHERE rowid NOT IN (SELECT max(rowid) FROM pages GROUP BY id)"
_REMOVE = (
    "DELETE FROM names WHERE rowid = (SELECT rowid FROM names WHERE title = ?1 AND NOT redirect LIMIT 1)",
    *(
        f"DELETE FROM {table} WHERE title = ?1 AND NOT EXISTS (SELECT 1 FROM names WHERE title = ?1 AND NOT redirect)"
        for table in ("links", "names")
    ),
)
_JOIN = "INSERT INTO links SELECT title, lang, other FROM page_links JOIN pages USING (id) WHERE title != ''"
_INDEXES = """
CREATE INDEX IF NOT EXISTS names_by_key ON names (key);
CREATE INDEX IF NOT EXISTS names_by_title ON names (title);
CREATE INDEX IF NOT EXISTS links_by_title ON links (title, lang);
CREATE INDEX IF NOT EXISTS links_by_other ON links (other, lang);
"""


def title_key(title: str, lang: str) -> str:
    """A title as running text has it: without the qualifier in "Mercury (planet)"."""
    return phrase_key(re.sub(r" \([^()]*\)$", "", title.replace("_", " ")), lang)


def title_rows(entry: Entry, lang: str) -> Iterator[Row]:
    """What an entry adds to the tables: each row's table, then its values."""
    if isinstance(entry, LanguageLink):
        if "#" not in entry.title:
            yield "page_links", entry.id, entry.lang, title_key(entry.title, entry.lang)
    elif not isinstance(entry, Article):
        target = entry.target.replace("_", " ").strip()
        if target and "#" not in target:  # a redirect to a section names a part, not the whole
            yield "names", title_key(entry.title, lang), target[0].upper() + target[1:], "1"
    elif not entry.title:
        yield "pages", entry.id, ""
    else:
        yield "pages", entry.id, entry.title
        yield "names", title_key(entry.title, lang), entry.title, "0"
        for other_lang, other in entry.links.items():
            if "#" not in other:
                yield (
                    "links",
                    entry.title,
                    other_lang,
                    other if other_lang == WIKIDATA else title_key(other, other_lang),
                )


def _insert(database: sqlite3.Connection, rows: Iterable[Row]) -> list[str]:
    """Returns the titles of the articles that gave way to a later one with their id."""
    for table, *values in rows:
        database.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(values))})", values)
    outdated = database.execute(_OUTDATED).fetchall()
    database.executemany("DELETE FROM pages WHERE rowid = ?", (row[:1] for row in outdated))
    database.execute(_JOIN)
    database.executescript(_INDEXES)
    return [title for _, title in outdated]


def write_titles(path: Path, rows: Iterable[Row], removed: Iterable[str] = (), relinked: Iterable[str] = ()) -> None:
    """Store the rows of `title_rows`. The `relinked` titles lose their earlier links, and the `removed` an article.

    Redirects and links belong to a title, and go when no article has it any more.
    """
    try:
        with closing(sqlite3.connect(path)) as database:
            database.executescript(_SCHEMA)
            database.executemany("DELETE FROM links WHERE title = ?", zip(relinked))
            gone = list(filter(None, [*removed, *_insert(database, rows)]))
            for statement in _REMOVE:
                database.executemany(statement, zip(gone))
            database.commit()
            if gone:
                database.execute("VACUUM")  # or else deleted rows stay in the file's free space
    except sqlite3.OperationalError as error:
        raise StorageError(f"Cannot write {path}: {error}. Mend that and run the same command to resume.") from error


def change_titles(path: Path, removed: Sequence[str], rows: Sequence[Row]) -> None:
    """In a copy, because another generation may share the file."""
    if any(removed) or rows:
        with replacing(path) as draft:
            shutil.copyfile(path, draft)
            write_titles(draft, rows, removed, {row[1] for row in rows if row[0] == "links"} & set(removed))


class Titles(Database):
    """Look-ups in the tables."""

    def link_count(self) -> int:
        """The number of links to other languages and to Wikidata."""
        return self.rows("SELECT count(*) FROM links")[0][0]

    def has_links(self) -> bool:
        return bool(self.rows("SELECT 1 FROM links LIMIT 1"))

    def articles(self, key: str) -> list[tuple[str, int]]:
        """The titles of the articles that go by this name, and whether it is a redirect to them."""
        return self.rows("SELECT title, redirect FROM names WHERE key = ? LIMIT 20", key)

    def names(self, title: str) -> list[tuple[str, int]]:
        """The names that an article goes by, its own first."""
        return self.rows("SELECT key, redirect FROM names WHERE title = ? ORDER BY redirect LIMIT 20", title)

    def links(self, title: str, lang: str) -> list[str]:
        """An article's name in another language, or its Wikidata item."""
        return [row[0] for row in self.rows("SELECT other FROM links WHERE title = ? AND lang = ?", title, lang)]

    def linking_to(self, other: str, lang: str) -> list[str]:
        """The titles of the articles that link to this name or item."""
        query = "SELECT title FROM links WHERE other = ? AND lang = ? LIMIT 20"
        return [row[0] for row in self.rows(query, other, lang)]

    def translations(self, lang: str, limit: int = -1) -> list[tuple[str, str]]:
        """The articles' names with those in another language, the oldest articles first."""
        query = "SELECT key, other FROM links JOIN names USING (title) WHERE lang = ? AND NOT redirect"
        return self.rows(f"{query} ORDER BY names.rowid LIMIT {limit:d}", lang)

    def continues(self, words: str) -> bool:
        """Whether a longer name of an article starts with these words."""
        return bool(self.rows("SELECT 1 FROM names WHERE key > ? AND key < ? LIMIT 1", *longer_keys(words)))

    def link_continues(self, words: str, lang: str) -> bool:
        """Whether a longer name that is linked to starts with these words."""
        query = "SELECT 1 FROM links WHERE other > ? AND other < ? AND lang = ? LIMIT 1"
        return bool(self.rows(query, *longer_keys(words), lang))
