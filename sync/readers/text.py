"""The paragraphs of plain text."""

import re
from collections.abc import Iterator
from itertools import pairwise

_WIDEST_WRAP, _FULL = 132, 0.9


def text_paragraphs(source: str) -> Iterator[tuple[int, int]]:
    """A line ends a paragraph, unless the text is wrapped at a fixed width and the line is full."""
    lines = [found.span() for found in re.finditer(r"\S(?:.*\S)?", source)]
    width = max((end - start for start, end in lines), default=0)
    wrapped = width <= _WIDEST_WRAP and any(
        source[after].islower() and source[end - 1] not in ".!?:" for (_, end), (after, _) in pairwise(lines)
    )
    first = None
    for (start, end), following in zip(lines, [*lines[1:], None]):
        first = start if first is None else first
        if following and source.count("\n", end, following[0]) == 1:
            word = source[following[0] : following[0] + 40].split()[0]
            if word[0].islower() or (wrapped and word[0].isalnum() and end - start + len(word) >= _FULL * width):
                continue
        yield first, end
        first = None
