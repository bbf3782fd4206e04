"""Build an index: shards, then one Lucene index, titles and vectors, then one atomic switch.

indexes/NAME/manifest.json     names the current generation
indexes/NAME/GENERATION/       lucene/, titles.sqlite, words.txt, vectors.npy
indexes/NAME/work-DIGEST/      finished shards of a build that has not ended
"""

import hashlib
import json
import logging
import shutil
import uuid
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from datetime import UTC, datetime
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import InputError
from ..files.storage import StrPath, flush, locked, new_manifest
from ..language.codes import BUILT_IN, language_code, language_name
from ..language.terms import ANALYSIS_VERSION
from ..runtime.progress import progress
from ..runtime.workers import core_count, run_jobs
from .dumps.choice import downloaded_dump
from .dumps.extract import Tally
from .dumps.formats import Article
from .dumps.shards import SHARD_BYTES, Shard, plan_shards
from .dumps.sources import Source, find_sources
from .generations import publish, warn_of_repeats
from .index import index_folder
from .revising import DEFAULT_MEMORY_MB, make_vectors
from .titles import Row, title_rows, write_titles
from .vectors import VectorSettings
from .writer import merge_indexes, write_index

_log = logging.getLogger(__name__)
_SHARD_VERSION = 3
WORKER_MB = 500
DEFAULT_VECTORS = VectorSettings()


def _make_once(folder: Path, fill: Callable[[Path], object]) -> None:
    """Make a folder whole or not at all, unless it is there. A job that Dask runs twice does no harm."""
    if folder.exists():
        return
    draft = folder.with_name(f"draft-{uuid.uuid4().hex}")
    draft.mkdir()
    try:
        fill(draft)
        for path in draft.glob("*.*"):
            flush(path)
        if not folder.exists():
            draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _fill_shard(folder: Path, shard: Shard, lang: str) -> None:
    rows: list[Row] = []
    ids: list[str] = []
    counts = {"documents": 0, "skipped": 0}

    def articles() -> Iterator[Article]:
        for entry in shard.entries():
            if entry is None:
                counts["skipped"] += 1
                continue
            rows.extend(title_rows(entry, lang))
            if isinstance(entry, Article):
                counts["documents"] += 1
                ids.append(entry.id)
                yield entry

    write_index(folder / "lucene", articles(), lang)
    (folder / "titles.json").write_text(json.dumps(rows))
    (folder / "ids.json").write_text(json.dumps(ids))
    (folder / "tally.json").write_text(json.dumps(counts))


def _index_shard(shard: Shard, work: Path, lang: str) -> tuple[Path, int]:
    if not work.is_dir():
        raise InputError(f"A worker cannot see {work}. The home folder and the dumps must be on shared storage.")
    folder = work / f"shard-{shard.number:06}"
    _make_once(folder, partial(_fill_shard, shard=shard, lang=lang))
    return folder, shard.size


def _work_folder(folder: Path, sources: list[Source], lang: str, shard_bytes: int) -> Path:
    """The folder for this input's shards. Shards of other input, and half-written ones, are removed."""
    files = [(str(source.path), source.size, source.path.stat().st_mtime_ns) for source in sources]
    digest = hashlib.sha256(repr((files, lang, shard_bytes, ANALYSIS_VERSION, _SHARD_VERSION)).encode()).hexdigest()
    work = folder / f"work-{digest[:16]}"
    for stale in [*folder.glob("work-*"), *work.glob("draft-*")]:
        if stale != work:
            shutil.rmtree(stale, ignore_errors=True)
    if finished := len(list(work.glob("shard-*"))):
        _log.info("Resuming: %d finished shards are kept.", finished)
    work.mkdir(exist_ok=True)
    return work


def _repeated(shards: list[Path]) -> dict[Path, list[str]]:
    """For each shard, its ids that may stand more than once in the input. Only their hashes are held together."""

    def ids(shard: Path) -> list[str]:
        return json.loads((shard / "ids.json").read_text())

    hashes, counts = np.unique(
        np.concatenate([np.array([*map(hash, ids(one))], int) for one in shards]), return_counts=True
    )
    twice = set(hashes[counts > 1].tolist())
    return {shard / "lucene": [name for name in ids(shard) if hash(name) in twice] if twice else [] for shard in shards}


def _merge(folder: Path, shards: list[Path], repeated: dict[Path, list[str]]) -> None:
    with progress("Merging", len(shards), " shards") as advance:
        merge_indexes(folder / "lucene", repeated, advance)
    rows = (row for shard in shards for row in json.loads((shard / "titles.json").read_text()))
    write_titles(folder / "titles.sqlite", rows)


def build_index(
    lang: str,
    files: Iterable[StrPath] | None = None,
    *,
    name: str | None = None,
    home: StrPath | None = None,
    vectors: VectorSettings | None = DEFAULT_VECTORS,
    workers: int | None = None,
    scheduler: str | None = None,
    memory_mb: int = DEFAULT_MEMORY_MB,
    shard_bytes: int = SHARD_BYTES,
) -> dict[str, Any]:
    """Index dumps or JSON lines under `name` (by default the language), and return the manifest.

    Without `files` it reads the downloaded dump. An index of that name stays whole until the new one is.
    After any failure the same call resumes.
    """
    wiki, lang = lang, language_code(lang)
    name = name or lang
    if name in BUILT_IN and name != lang:
        raise InputError(f"The name {name!r} is kept for the {language_name(name)} index. Choose another --name.")
    folder, sources = index_folder(name, home), find_sources(files or [downloaded_dump(wiki, home)], lang)
    workers = workers or max(1, min(core_count(), memory_mb // WORKER_MB - 1))
    with locked(folder / ".lock", f"the index {name!r}"):
        work, shards, tally = _work_folder(folder, sources, lang, shard_bytes), [], Tally()
        job = partial(_index_shard, work=work, lang=lang)
        with progress("Indexing", sum(source.size for source in sources)) as advance:
            for shard, size in run_jobs(job, plan_shards(sources, shard_bytes), workers, scheduler):
                shards.append(shard)
                tally += Tally(**json.loads((shard / "tally.json").read_text()))
                advance(size)
        tally.check(sources)
        repeated = _repeated(shards)
        tally += Tally(-warn_of_repeats(Counter(chain.from_iterable(repeated.values()))))
        _make_once(work / "merged", partial(_merge, shards=shards, repeated=repeated))
        manifest = new_manifest(
            "index",
            lang=lang,
            **asdict(tally),
            analysis_version=ANALYSIS_VERSION,
            vectors=make_vectors(work / "merged", vectors, memory_mb),
            sources=[{"file": source.path.name, "bytes": source.size} for source in sources],
            built=datetime.now(UTC).isoformat(timespec="seconds"),
        )
        return publish(folder, work / "merged", manifest)
