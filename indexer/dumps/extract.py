"""Write the prose of dumps as JSON lines."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass
from typing import IO

from ...errors import InputError
from ...files.storage import StrPath
from ...language.codes import language_code
from ...runtime.progress import progress
from ...runtime.workers import run_jobs
from .choice import downloaded_dump
from .formats import Article
from .shards import Shard, plan_shards
from .sources import Source, find_sources


@dataclass(frozen=True)
class Tally:
    """Articles read, and pages skipped for their size."""

    documents: int = 0
    skipped: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.documents + other.documents, self.skipped + other.skipped)

    def check(self, sources: list[Source]) -> None:
        """Report the skipped pages, and refuse input that held no article."""
        if self.skipped:
            logging.getLogger(__name__).warning("Pages over 4 MB were skipped: %d.", self.skipped)
        if not self.documents:
            names = ", ".join(str(source.path) for source in sources[:3])
            raise InputError(
                f"{names}: no articles were found, only redirects, other namespaces or pages over 4 MB. "
                "Give a pages-articles dump."
            )


def _extract_shard(shard: Shard) -> tuple[bytes, Tally, int]:
    lines, skipped = [], 0
    for entry in shard.entries():
        skipped += entry is None
        if isinstance(entry, Article):
            lines.append(entry.as_json().encode() + b"\n")
    return b"".join(lines), Tally(len(lines), skipped), shard.size


def extract(
    lang: str,
    files: Iterable[StrPath] | None,
    out: IO[bytes],
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    home: StrPath | None = None,
) -> Tally:
    """Write each article to `out` as `{"id", "title", "contents"}` and its other fields, in the order of the input."""
    sources, total = find_sources(files or [downloaded_dump(lang, home)], language_code(lang)), Tally()
    with progress("Extracting", sum(source.size for source in sources)) as advance:
        for lines, tally, size in run_jobs(_extract_shard, plan_shards(sources), workers, scheduler):
            out.write(lines)
            total += tally
            advance(size)
    total.check(sources)
    return total
