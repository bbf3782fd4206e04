"""Write the prose of dumps as JSON lines."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import IO

from ..errors import InputError
from ..language.table import language_code
from ..progress import progress
from ..storage import StrPath
from .formats import Article
from .jobs import run_jobs
from .shards import Shard, plan_shards
from .sources import Source, find_sources


@dataclass(frozen=True)
class Tally:
    """Articles read, and pages skipped for their size."""

    documents: int = 0
    skipped: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.documents + other.documents, self.skipped + other.skipped)

    def require_articles(self, sources: list[Source]) -> None:
        """Refuse input that held no article."""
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
            row = {"id": entry.id, "title": entry.title, "contents": entry.text}
            lines.append(json.dumps(row, ensure_ascii=False).encode() + b"\n")
    return b"".join(lines), Tally(len(lines), skipped), shard.size


def extract(
    lang: str, files: Iterable[StrPath], out: IO[bytes], *, workers: int | None = None, scheduler: str | None = None
) -> Tally:
    """Write each article to `out` as `{"id", "title", "contents"}`, in the order of the input."""
    sources, total = find_sources(files, language_code(lang)), Tally()
    with progress("Extracting", sum(source.size for source in sources)) as advance:
        for lines, tally, size in run_jobs(_extract_shard, plan_shards(sources), workers, scheduler):
            out.write(lines)
            total += tally
            advance(size)
    total.require_articles(sources)
    return total
