"""The paragraphs of wikitext."""

import bisect
import re
from collections.abc import Iterator

from ...indexer.dumps.wikitext import Cleaner
from .blocks import Block

_WORD = re.compile(r"\w+")
_WORDS_SOUGHT, _LINES_AHEAD = 12, 10


def wikitext_blocks(source: str, lang: str) -> Iterator[Block]:
    """The cleaner keeps no positions, so a paragraph is placed on the next line that has most of its words."""
    lines_with: dict[str, list[int]] = {}
    for number, text in enumerate(source.split("\n")):
        for word in set(_WORD.findall(text)):
            lines_with.setdefault(word, []).append(number)
    line = -1
    for paragraph in Cleaner(lang).clean(source)[0].splitlines():
        places = (lines_with.get(word, []) for word in set(_WORD.findall(paragraph)[:_WORDS_SOUGHT]))
        firsts = ((lines, bisect.bisect(lines, line)) for lines in places)
        ahead = [number for lines, first in firsts for number in lines[first : first + _LINES_AHEAD]]
        line = min(ahead, key=lambda n: (-ahead.count(n), n), default=line)
        yield max(line, 0), paragraph
