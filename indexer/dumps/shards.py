"""Cut the input into shards that any worker can read alone. The cuts do not depend on the workers."""

import gzip
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from . import bzip
from .formats import Entry
from .sources import DAMAGE, Source, unreadable

LARGEST_PAGE = 4_000_000
SHARD_BYTES = 16 << 20
_CHUNK = 1 << 20
_SHRINKAGE = {"plain": 1, "bz2": 4, "gz": 3}

Record = tuple[bytes | None, bool]
"""A record's bytes (None if it is too large), and whether it is the last of its file."""


@dataclass(frozen=True)
class Piece:
    """The records that start in a range of a file's bytes. A gz file cannot be entered in the middle,
    so its pieces carry their records."""

    source: Source
    start: int
    end: int
    records: tuple[Record, ...] | None = None


@dataclass(frozen=True)
class Shard:
    """One job's input."""

    number: int
    pieces: tuple[Piece, ...]

    @property
    def size(self) -> int:
        """Bytes of the input files."""
        return sum(piece.end - piece.start for piece in self.pieces)

    def entries(self) -> Iterator[Entry | None]:
        """What the shard holds, with None for each page that is too large."""
        for piece in self.pieces:
            record = None
            try:
                for record, last in _records(piece) if piece.records is None else piece.records:
                    yield from [None] if record is None else piece.source.format.read(record, last)
                    record = None
            except DAMAGE as error:
                line = f", line {piece.source.line_of(record)}" if record else ""
                raise unreadable(f"{piece.source.path}{line}", error) from error


def _split(chunks: Iterable[tuple[bytes, bool]], marker: bytes) -> Iterator[Record]:
    """The records that start in the chunks marked as owned. Later chunks only complete the last one."""
    buffer, owned_until, inside, too_large = b"", 0, False, False
    for chunk, owned in chunks:
        buffer, position = buffer + chunk, 0
        owned_until = len(buffer) if owned else owned_until
        while (found := buffer.find(marker, position + inside)) >= 0:
            if inside:
                yield None if too_large or found - position > LARGEST_PAGE else buffer[position:found], False
            if found >= owned_until:
                return
            position, inside, too_large = found, True, False
        if not inside or too_large or len(buffer) - position > LARGEST_PAGE:
            position, too_large = max(0, len(buffer) - len(marker)), inside
        if not inside and not owned and position >= owned_until:
            return
        buffer, owned_until = buffer[position:], owned_until - position
    if inside:
        yield None if too_large else buffer, True


def _records(piece: Piece) -> Iterator[Record]:
    with piece.source.path.open("rb") as file:
        if piece.source.codec == "bz2":
            chunks = ((data, offset < piece.end) for offset, data in bzip.blocks(file, piece.start))
        else:
            file.seek(piece.start)
            owned = iter(lambda: file.read(min(_CHUNK, piece.end - file.tell())), b"")
            later = iter(lambda: file.read(_CHUNK // 16), b"")
            chunks = chain(((data, True) for data in owned), ((data, False) for data in later))
        # A line's marker is the line feed before it, which the first line lacks.
        yield from _split(chain([(b"" if piece.start else b"\n", True)], chunks), piece.source.format.marker)


def _gzip_pieces(source: Source, shard_bytes: int) -> Iterator[Piece]:
    with source.path.open("rb") as raw, gzip.open(raw) as file:
        chunks = ((data, True) for data in chain([b"\n"], iter(lambda: file.read(_CHUNK), b"")))
        records, size, start = [], 0, 0
        try:
            for record in _split(chunks, source.format.marker):
                records.append(record)
                size += len(record[0] or b"")
                if size >= shard_bytes:
                    yield Piece(source, start, (start := raw.tell()), tuple(records))
                    records, size = [], 0
        except DAMAGE as error:
            raise unreadable(source.path, error) from error
        yield Piece(source, start, source.size, tuple(records))


def _pieces(source: Source, shard_bytes: int) -> Iterator[Piece]:
    if source.codec == "gz":
        return _gzip_pieces(source, shard_bytes)
    step = max(8, shard_bytes // _SHRINKAGE[source.codec])
    return (Piece(source, start, min(start + step, source.size)) for start in range(0, source.size, step))


def plan_shards(sources: Iterable[Source], shard_bytes: int = SHARD_BYTES) -> Iterator[Shard]:
    """Shards of about `shard_bytes` of decompressed input. Small files share one."""
    number, pieces, size = 0, [], 0
    for piece in chain.from_iterable(_pieces(source, shard_bytes) for source in sources):
        pieces.append(piece)
        if piece.records is None:
            size += (piece.end - piece.start) * _SHRINKAGE[piece.source.codec]
        else:
            size += sum(len(record or b"") for record, _ in piece.records)
        if size >= shard_bytes * 0.75:
            yield Shard(number, tuple(pieces))
            number, pieces, size = number + 1, [], 0
    if pieces:
        yield Shard(number, tuple(pieces))
