"""Put a new state of an index in place, and change its documents. Searches go on with the state that they opened."""

import json
import logging
import os
import shutil
import uuid
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from ..errors import NotFoundError
from ..files.storage import StrPath, flush, locked, replacing, several
from ..runtime.progress import progress
from .dumps.extract import Tally
from .dumps.formats import Article
from .dumps.shards import plan_shards
from .dumps.sources import Source, find_sources
from .index import MANIFEST, index_folder, index_info
from .reader import LuceneReader
from .revising import revised_vectors
from .titles import Row, change_titles, title_rows
from .writer import write_index

_log = logging.getLogger(__name__)
_NAMED = 5  # ids in a message


def publish(folder: Path, made: Path, manifest: Mapping[str, Any]) -> dict[str, Any]:
    """Make a folder the index's current generation, and return the manifest that names it."""
    for path in made.glob("*.*"):
        flush(path)
    manifest = {**manifest, "generation": f"generation-{uuid.uuid4().hex[:12]}"}
    current = made.rename(folder / manifest["generation"])
    with replacing(folder / MANIFEST) as draft:
        draft.write_text(json.dumps(manifest, indent=1), encoding="utf-8")
    _sweep(folder, current, "work-*")
    return manifest


def _sweep(folder: Path, current: Path, *more: str) -> None:
    for old in (one for pattern in ("generation-*", *more) for one in folder.glob(pattern) if one != current):
        shutil.rmtree(old, ignore_errors=True)
        if old.exists():  # Windows keeps what a reader holds
            _log.warning("Warning: %s still holds the earlier documents. Remove it once no program uses it.", old)


def _listed(ids: Sequence[str]) -> str:
    return ", ".join(map(repr, ids[:_NAMED])) + (f" and {len(ids) - _NAMED:,} more" if len(ids) > _NAMED else "")


def warn_of_repeats(uses: Counter[str]) -> int:
    """Returns how many documents gave way to a later one with their id."""
    if repeated := [name for name, count in uses.items() if count > 1]:
        _log.warning("Warning: the input repeats the id %s. The last document with an id is kept.", _listed(repeated))
    return uses.total() - len(uses)


def _share(source: str, target: str) -> None:
    try:
        os.link(source, target)
    except OSError:
        shutil.copyfile(source, target)


def copy_generation(old: Path, draft: Path) -> None:
    """No file of a generation is ever written again, so the next may have the same files."""
    shutil.copytree(old, draft, copy_function=_share, ignore=shutil.ignore_patterns("write.lock"))


def _articles(sources: list[Source], lang: str, uses: Counter[str], titles: list[Row]) -> Iterator[Article]:
    skipped = 0
    with progress("Indexing", sum(source.size for source in sources)) as advance:
        for shard in plan_shards(sources):
            for entry in shard.entries():
                skipped += entry is None
                titles += title_rows(entry, lang) if entry else ()
                if isinstance(entry, Article):
                    uses[entry.id] += 1
                    yield entry
            advance(shard.size)
    Tally(uses.total(), skipped).check(sources)
    warn_of_repeats(uses)


def _change(name: str, home: StrPath | None, sources: list[Source], deleted: Sequence[str]) -> dict[str, int]:
    lang, folder, uses, titles = index_info(name, home)["lang"], index_folder(name, home), Counter[str](), []
    articles = _articles(sources, lang, uses, titles) if sources else ()
    with locked(folder / ".lock", f"the index {name!r}"):
        info, draft = dict(index_info(name, home)), folder / "work-change"
        with closing(LuceneReader(old := Path(info.pop("path")))) as before:
            _sweep(folder, old.parent)  # what a change left that was killed at its end
            if (unknown := [one for one in deleted if before.number(one) is None]) == deleted and deleted:
                raise NotFoundError(f"The index {name!r} has no document {_listed(unknown)}.")
            shutil.rmtree(draft, ignore_errors=True)
            try:
                copy_generation(old.parent, draft)
                write_index(draft / "lucene", articles, lang, info["analysis_version"], deleted)
                gone = [number for number in map(before.number, [*uses, *deleted]) if number is not None]
                change_titles(draft / "titles.sqlite", [before.document(number).title for number in gone], titles)
                if gone and info["vectors"]:
                    info["vectors"] = revised_vectors(draft, info["vectors"], before, gone)
                size = before.size - len(gone) + len(uses)
                info |= {"documents": size, "changed": datetime.now(UTC).isoformat(timespec="seconds")}
                publish(folder, draft, {key: value for key, value in info.items() if key != "name"})
            finally:
                shutil.rmtree(draft, ignore_errors=True)
    if unknown:
        _log.warning("Warning: the index has no document %s.", _listed(unknown))
    replaced = len(gone) if sources else 0
    return {"added": len(uses) - replaced, "replaced": replaced, "deleted": len(gone) - replaced, "documents": size}


def add_documents(name: str, files: StrPath | Iterable[StrPath], *, home: StrPath | None = None) -> dict[str, int]:
    """Insert the documents of these files, each in the place of any with its id: all of them, or none.

    Returns the counts `added`, `replaced`, `deleted` and `documents`.
    """
    return _change(name, home, find_sources(several(files), index_info(name, home)["lang"]), [])


def delete_documents(name: str, ids: str | Iterable[str], *, home: StrPath | None = None) -> dict[str, int]:
    """Remove the documents with these ids, and return the counts as `add_documents` does."""
    return _change(name, home, [], [ids] if isinstance(ids, str) else list(dict.fromkeys(map(str, ids))))
