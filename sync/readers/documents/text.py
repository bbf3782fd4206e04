"""The paragraphs of plain text."""

import re
from collections.abc import Iterator
from itertools import pairwise

import regex

from ..blocks import Block

_NARROWEST_WRAP, _WIDEST_WRAP, _FULL = 30, 132, 0.9
_STOP = regex.compile(r"[\p{Sentence_Terminal}:]")


def text_blocks(source: str) -> Iterator[Block]:
    """A line ends a paragraph, unless the text is wrapped at a fixed width and the line is full."""
    lines = [found.span() for found in re.finditer(r"\S(?:.*\S)?", source)]
    width = max((end - start for start, end in lines), default=0)

    def breaks_a_sentence(start: int, end: int, after: int) -> bool:
        """A script without capitals shows that only by a full line without a stop."""
        is_caseless = source[after].isalpha() and source[after].lower() == source[after].upper()
        runs_on = source[after].islower() or (is_caseless and width >= _NARROWEST_WRAP and end - start >= _FULL * width)
        return runs_on and not _STOP.match(source[end - 1])

    wrapped = width <= _WIDEST_WRAP and any(breaks_a_sentence(*line, after) for line, (after, _) in pairwise(lines))

    def goes_on(start: int, end: int, after: int) -> bool:
        is_full = end - start + len(source[after : after + 40].split()[0]) >= _FULL * width
        joins = source[after].islower() or (wrapped and source[after].isalnum() and is_full)
        return joins and source.count("\n", end, after) == 1

    first = None
    for (start, end), following in zip(lines, [*lines[1:], None]):
        first = start if first is None else first
        if following and goes_on(start, end, following[0]):
            continue
        yield Block(first, end, source[first:end])
        first = None
