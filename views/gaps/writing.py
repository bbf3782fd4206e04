"""Write gaps in one of their formats."""

import codecs
import sys
from typing import IO

from ...sync.gaps.ranking import Ranking
from ...sync.gaps.report import Gaps
from ..console import json_line
from ..terminal import show
from .page import gaps_page, ranking_page
from .text import gaps_text, ranking_text

FORMATS = "text", "jsonl", "html"
ON_A_PAGE = 100
"""The pairs that a page has, unless it is told. A browser cannot hold a Wikipedia."""


def write_gaps(found: Gaps | Ranking, kind: str, file: IO[bytes], limit: int | None = None) -> None:
    writer = codecs.getwriter("utf-8")(file, "backslashreplace")
    rows = [] if isinstance(found, Gaps) else found.rows[: limit or (ON_A_PAGE if kind == "html" else None)]
    if kind == "text":
        parts = gaps_text(found) if isinstance(found, Gaps) else ranking_text(found, rows)
        return show(parts, None if file is sys.stdout.buffer else writer, soft_wrap=isinstance(found, Gaps))
    if kind == "html":
        pieces = gaps_page(found) if isinstance(found, Gaps) else ranking_page(found, rows)
    else:
        pieces = (json_line(one.to_dict()) for one in ([found] if isinstance(found, Gaps) else map(found.gaps, rows)))
    for piece in pieces:
        writer.write(piece)
