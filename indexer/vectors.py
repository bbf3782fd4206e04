"""Stored word vectors: `words.txt`, commonest first, and their unit rows in `vectors.npy`."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from pathlib import Path

import numpy as np

from ..errors import InputError


@dataclass(frozen=True)
class VectorSettings:
    """How vectors are made. `contexts` is `windows` (of `window` words each way) or `documents`."""

    contexts: str = "windows"
    window: int = 5
    vocabulary: int = 500_000
    dimensions: int = 200
    signature_size: int = 2048
    nonzeros: int = 4

    def __post_init__(self) -> None:
        if self.contexts not in ("windows", "documents"):
            raise InputError(f"Contexts are windows or documents, not {self.contexts!r}.")
        if not 1 <= self.window <= 50 or self.vocabulary < 1 or not 1 <= self.dimensions <= self.signature_size:
            raise InputError("The window must be 1 to 50 words, and the dimensions 1 to the signature's size.")


def write_vectors(folder: Path, words: list[str], rows: Iterable[np.ndarray], dimensions: int) -> None:
    """Store the words and, batch by batch, their vectors."""
    (folder / "words.txt").write_text("\n".join(words), encoding="utf-8")
    with (folder / "vectors.npy").open("wb") as file:
        header = {"descr": "<f4", "fortran_order": False, "shape": (len(words), dimensions)}
        np.lib.format.write_array_header_1_0(file, header)
        for batch in rows:
            file.write(batch.astype("<f4").tobytes())


class Vectors:
    """Memory-mapped word vectors. Their words are sorted out on first need, which a search seldom has."""

    def __init__(self, folder: Path) -> None:
        self._listed = (folder / "words.txt").read_text(encoding="utf-8")
        self.matrix = np.asarray(np.load(folder / "vectors.npy", mmap_mode="r"))

    @cached_property
    def words(self) -> list[str]:
        return self._listed.split("\n")

    @cached_property
    def _rows(self) -> dict[str, int]:
        return dict(zip(self.words, count()))

    def get(self, term: str) -> np.ndarray | None:
        """A term's unit vector, if it has one."""
        row = self._rows.get(term)
        return None if row is None else self.matrix[row]

    def neighbours(self, term: str, limit: int = 10, among: int | None = None) -> list[tuple[str, float]]:
        """The nearest terms with their cosines, of all terms or of the `among` commonest."""
        row = self._rows.get(term)
        if row is None:
            return []
        cosines = self.matrix[:among] @ self.matrix[row]
        best = np.argpartition(-cosines, min(limit, len(cosines) - 1))[: limit + 1]
        ranked = sorted((-float(cosines[other]), self.words[other]) for other in best if other != row)
        return [(word, min(1.0, -cosine)) for cosine, word in ranked[:limit] if cosine < 0]
