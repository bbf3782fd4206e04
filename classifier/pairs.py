"""A pair of texts, and what makes one fit to judge."""

import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from ..errors import InputError
from ..language.words.tokens import text_fault

_CHARACTERS_PER_PAIR, _CELLS_PER_CHARACTER = 500, 300  # a table grows with the product of two lengths


def pair_fault(t1: object, t2: object) -> str | None:
    """Why two texts cannot be judged."""
    if cause := text_fault(t1):
        return f"T1 {cause}"
    return (cause := text_fault(t2)) and f"T2 {cause}"


@dataclass(frozen=True)
class Pair:
    """Two texts. `t3` translates T1 and `t4` translates T2, where a file has them.

    `origin` is the file and line; `columns` the file's other columns; `fault` why its row could not be read.
    """

    t1: str
    t2: str
    id: str | None = None
    label: str | None = None
    group: str | None = None
    t3: str | None = None
    t4: str | None = None
    origin: str | None = None
    columns: Mapping[str, Any] = field(default_factory=dict)
    fault: str | None = None
    written: tuple[str, str] | None = None
    """The texts of its file, if these were made from them."""

    @property
    def as_written(self) -> tuple[str, str]:
        """The entry that a memory leaves out."""
        return self.written or (self.t1, self.t2)

    def reworded(self, t1: str, t2: str) -> "Pair":
        return Pair(t1, t2, written=self.as_written)

    def error(self, cause: str) -> InputError:
        """An error that says where the pair is."""
        return InputError(f"{self.origin}: {cause}" if self.origin else cause)

    def check(self) -> None:
        """Refuse a pair that cannot be judged."""
        if cause := self.fault or pair_fault(self.t1, self.t2):
            raise self.error(cause)

    def fingerprint(self) -> int:
        """The same number for the same two texts in either order."""
        return zlib.crc32("\t".join(sorted(" ".join(text.split()) for text in (self.t1, self.t2))).encode())


class Rewritten(NamedTuple):
    """A text, and for each of its characters the offsets that it stands for in the original."""

    text: str
    starts: np.ndarray
    ends: np.ndarray


def rewritten(text: str, changes: Mapping[tuple[int, int], str], part: tuple[int, int] | None = None) -> Rewritten:
    """A text or a part of it, with other words at some places. Of two places that overlap, the first is changed."""
    (at, last), pieces, starts, ends = part or (0, len(text)), [], [], []
    for (start, end), new in (*sorted(changes.items()), ((last, last), "")):
        if at <= start and end <= last:
            pieces += [text[at:start], new]
            starts += [*range(at, start), *[start] * len(new)]
            ends += [*range(at + 1, start + 1), *[end] * len(new)]
            at = end
    return Rewritten("".join(pieces), np.array(starts), np.array(ends))


def batches(pairs: Iterable[Pair], size: int) -> Iterator[list[Pair]]:
    """Runs of `size` pairs; fewer where the texts are long, which bounds the memory of a batch."""
    batch, characters = [], 0
    for pair in pairs:
        batch.append(pair)
        if isinstance(pair.t1, str) and isinstance(pair.t2, str):
            characters += len(pair.t1) + len(pair.t2) + len(pair.t1) * len(pair.t2) // _CELLS_PER_CHARACTER
        if len(batch) == size or characters > size * _CHARACTERS_PER_PAIR:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch
