"""Read a bz2 file from any offset, so that workers can share even a single stream.

A stream is a row of independent blocks. Each starts with a 48-bit mark, at any bit position, and then
its checksum. One block wrapped in a header and an end mark is a valid stream of its own.
"""

import bz2
from collections.abc import Iterator
from typing import BinaryIO

_BLOCK, _END = 0x314159265359, 0x177245385090
_LONGEST_BLOCK = 1 << 20  # bytes; 900 kB of input never compresses to more
_PATTERNS = [
    (mark, shift, (mark << 8 - shift).to_bytes(7, "big")[1:6]) for mark in (_BLOCK, _END) for shift in range(8)
]


def _bits(data: bytes, start: int, end: int) -> int:
    number = int.from_bytes(data[start // 8 : (end + 7) // 8], "big")
    return (number >> -end % 8) & ((1 << end - start) - 1)


def _marks(file: BinaryIO, offset: int) -> Iterator[tuple[int, int]]:
    """The bit position and kind of each mark from the byte `offset` on."""
    while True:
        file.seek(offset)
        data, found = file.read(_LONGEST_BLOCK + 7), []
        for mark, shift, whole_bytes in _PATTERNS:
            at = data.find(whole_bytes, 1)
            while 0 < at <= _LONGEST_BLOCK:
                bit = (at - 1) * 8 + shift
                if bit + 48 <= len(data) * 8 and _bits(data, bit, bit + 48) == mark:
                    found.append((offset * 8 + bit, mark))
                at = data.find(whole_bytes, at + 1)
        yield from sorted(found)
        if len(data) <= _LONGEST_BLOCK:
            return
        offset += _LONGEST_BLOCK


def _decompress(file: BinaryIO, start: int, end: int) -> bytes | None:
    """The block between two bit positions, or None if they do not enclose one."""
    size = end - start
    if not 80 < size <= 16 * _LONGEST_BLOCK:
        return None
    file.seek(start // 8)
    block = _bits(file.read(size // 8 + 2), start % 8, start % 8 + size)
    checksum = block >> size - 80 & 0xFFFFFFFF
    stream = ((block << 48 | _END) << 32 | checksum) << -size % 8
    try:
        return bz2.decompress(b"BZh9" + stream.to_bytes((size + 87) // 8, "big"))
    except (OSError, ValueError, EOFError):
        return None


def _is_inside_block(file: BinaryIO, bit: int, end: int) -> bool:
    """Whether a mark is only a chance pattern in a block's data, as in one English dump of a thousand."""
    marks = _marks(file, max(0, bit // 8 - _LONGEST_BLOCK))
    before = None
    while (position := next(marks)[0]) < bit:
        before = position
    return before is not None and _decompress(file, before, end) is not None


def blocks(file: BinaryIO, offset: int) -> Iterator[tuple[int, bytes]]:
    """The byte offset and content of each block that starts at `offset` or later.

    Raises EOFError if the file is cut short, and ValueError if it is damaged.
    """
    marks = _marks(file, offset)
    start, kind = next(marks, (0, _END))
    for end, following in marks:
        if kind == _BLOCK:
            data = _decompress(file, start, end)
            if data is None and not _is_inside_block(file, start, end):
                end, following = next(marks, (end, following))
                data = _decompress(file, start, end)
                if data is None:
                    raise ValueError(f"the compressed block at byte {start // 8:,} is damaged")
            yield start // 8, data or b""
        elif end - start > 120:  # between streams lie only a checksum, padding and a header
            raise ValueError(f"the compressed data after byte {start // 8:,} is damaged")
        start, kind = end, following
    if kind == _BLOCK:
        raise EOFError
