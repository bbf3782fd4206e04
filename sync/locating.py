"""Find where in a source the characters of its prose stand."""

import re
from collections.abc import Iterator, Sequence

import regex
from rapidfuzz.distance import Levenshtein

from ..language.words.tokens import UNSPACED
from .readers.blocks import Block

_TOKEN = regex.compile(rf"[^\W_{UNSPACED}]++|\S")
_HIDDEN = re.compile(r"(`[^`]+`)|</?[A-Za-z][^<>]{0,1000}>|<!--.*?-->|(?<=\])\([^()\s]*\)|\{\{[<%].*?[>%]\}\}", re.S)
_LONGEST_GAP = 5000  # characters, within which words that markup has cut are matched letter by letter
Anchor = tuple[int, int]
"""An offset in the prose, and the same character's in the source. The characters after it follow suit."""


def blanked(found: re.Match[str] | regex.Match[str]) -> str:
    """Spaces for a match, but for its line breaks."""
    return re.sub(r".", " ", found[0])


def anchors(prose: str, source: str, is_in_markup: bool = False) -> Iterator[Anchor]:
    """By the cheapest edit of the one's words into the other's. Tags are passed over, unless the prose is in one."""
    source = source if is_in_markup else _HIDDEN.sub(lambda found: found[1] or blanked(found), source)
    if source.count(prose) == 1:
        yield 0, source.index(prose)
        return
    ours, theirs = (list(_TOKEN.finditer(text)) for text in (prose, source))
    done = 0, 0
    for a, b, size in Levenshtein.opcodes([t[0] for t in ours], [t[0] for t in theirs]).as_matching_blocks():
        gaps = prose[done[0] : ours[a].start() if size else None], source[done[1] : theirs[b].start() if size else None]
        if gaps[0].strip() and max(map(len, gaps)) <= _LONGEST_GAP:
            letters = Levenshtein.opcodes(*gaps).as_matching_blocks()
            yield from ((done[0] + i, done[1] + j) for i, j, length in letters if gaps[0][i : i + length].strip())
        yield from ((ours[a + n].start(), theirs[b + n].start()) for n in range(size))
        done = (ours[a + size - 1].end(), theirs[b + size - 1].end()) if size else done


def placed(blocks: Sequence[Block], source: str) -> Iterator[Block]:
    """For a parser that keeps no positions: each block gets the stretch in which its words are found."""
    found, start, at = list(anchors("\n".join(block.text for block in blocks), source)), 0, 0
    for block in blocks:
        while at + 1 < len(found) and found[at + 1][0] <= start:
            at += 1
        first = last = at + (
            at + 1 < len(found) and found[at][0] < start and found[at + 1][0] < start + len(block.text)
        )
        while last + 1 < len(found) and found[last + 1][0] < start + len(block.text):
            last += 1
        ends = (found[n][1] + offset - found[n][0] for n, offset in ((first, start), (last, start + len(block.text))))
        begin, end = (min(max(one, 0), len(source)) for one in ends) if found else (0, 0)
        yield block._replace(start=begin, end=max(begin, end))
        start += len(block.text) + 1
