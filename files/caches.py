"""Files in the cache folder, which can be made again."""

import contextlib
import os
import zlib
from collections.abc import Callable
from typing import TypeVar

from .storage import cache_folder, replacing

Value = TypeVar("Value")


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(4)


def cached_file(name: str, make: Callable[[], bytes], read: Callable[[bytes], Value]) -> Value:
    """What `read` makes of the cached content. A missing or damaged file is made again."""
    path = cache_folder() / name
    with contextlib.suppress(OSError):
        stored = path.read_bytes()
        if stored[:4] == _checksum(content := stored[4:]):
            return read(content)
    content = make()
    with contextlib.suppress(OSError), replacing(path) as draft:  # a read-only cache only costs time
        draft.write_bytes(_checksum(content) + content)
    return read(content)


def is_first_need(name: str) -> bool:
    """Whether no run has asked for this file yet. One that is slow to make is not worth it in a cache that is new
    for each run, as on many CI servers."""
    path = cache_folder() / name
    mark = path.with_name(f"{path.name}.needed")
    if os.path.exists(path) or os.path.exists(mark):
        return False
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        mark.touch()
    return True
