"""Give a generation its vectors, and take out of them what a removed document put in."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Any

from .reader import CONTENTS, LuceneReader
from .vectors import Vectors, VectorSettings, write_vectors

DEFAULT_MEMORY_MB = 2500
_MOST_REMADE = 2_000_000  # words of an index whose vectors are made again, which takes seconds
_BATCH = 10_000


def _remove_vectors(folder: Path) -> None:
    """They are never written over, because an earlier generation may share the files."""
    for name in ("words.txt", "vectors.npy"):
        (folder / name).unlink(missing_ok=True)


def make_vectors(folder: Path, settings: VectorSettings | None, memory_mb: int) -> dict[str, Any] | None:
    """From the folder's Lucene index. Returns what the manifest says of them."""
    _remove_vectors(folder)
    if settings is None:
        return None
    from .random_indexing import build_vectors

    with closing(LuceneReader(folder / "lucene")) as reader:
        words = build_vectors(reader, folder, settings, memory_mb)
    return {"words": words, **asdict(settings)} if words else None


def revised_vectors(
    folder: Path, facts: Mapping[str, Any], before: LuceneReader, gone: Sequence[int]
) -> dict[str, Any] | None:
    """For an index that has lost the documents which had these numbers `before`.

    A sum cannot give back one document's part. So a large index drops the words that those documents mostly made.
    """
    settings = VectorSettings(**{name: value for name, value in facts.items() if name != "words"})
    with closing(LuceneReader(folder / "lucene")) as after:
        if after.occurrences() <= _MOST_REMADE:
            return make_vectors(folder, settings, DEFAULT_MEMORY_MB)
        old = Vectors(before.path.parent)
        theirs = {word for text in before.stored(gone, CONTENTS) for word in text.split() if old.get(word) is not None}
        dropped = {word for word in theirs if 2 * after.occurrences(word) <= before.occurrences(word)}
    if not dropped:
        return dict(facts)
    _remove_vectors(folder)
    if not (rows := [row for row, word in enumerate(old.words) if word not in dropped]):
        return None
    batches = (old.matrix[rows[at : at + _BATCH]] for at in range(0, len(rows), _BATCH))
    write_vectors(folder, [old.words[row] for row in rows], batches, settings.dimensions)
    return {**facts, "words": len(rows)}
