"""A pair of texts, and what makes one fit to judge."""

import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ..errors import InputError

LONGEST_TEXT = 20_000
_SURROGATE = re.compile("[\ud800-\udfff]")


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

    def error(self, cause: str) -> InputError:
        """An error that says where the pair is."""
        return InputError(f"{self.origin}: {cause}" if self.origin else cause)

    def check(self) -> None:
        """Refuse a pair that cannot be judged."""
        if self.fault:
            raise self.error(self.fault)
        for name, text in (("T1", self.t1), ("T2", self.t2)):
            if cause := text_fault(text):
                raise self.error(f"{name} {cause}")

    def fingerprint(self) -> int:
        """The same number for the same two texts in either order."""
        return zlib.crc32("\t".join(sorted(" ".join(text.split()) for text in (self.t1, self.t2))).encode())


def text_fault(text: object) -> str | None:
    """Why a text cannot be judged, as the rest of a sentence that names it."""
    if not isinstance(text, str):
        return f"is {type(text).__name__}, not text. Give a string."
    if len(text) > LONGEST_TEXT:
        return f"has {len(text):,} characters, over the limit of {LONGEST_TEXT:,}. Use `clte diff` for documents."
    if not any(map(str.isalnum, text)):
        return "is empty: it holds no word. Give a text on each side."
    if _SURROGATE.search(text):
        return "is not valid Unicode. Give it as UTF-8."
    return None
