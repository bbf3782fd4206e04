"""Pair two documents' blocks of code, and make one segment of each whose commands or values differ."""

import bisect
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from rapidfuzz.distance import Indel

from ...classifier.verdict import Words, described
from ..differ import lone_segment
from ..documents import Document
from ..readers.blocks import Block, line_starts
from ..report import Excerpt, Segment
from .changes import Both, changes, hunks, tokens_of
from .pieces import Piece, pieces

# Chosen on the sites in benchmarks/code_blocks.py.
_FACING, _MOVED = 0.3, 0.6  # the share of tokens in common that pairs two blocks in one place, and in any two
_NEAR = 12  # blocks that are tried on either side
_BREAK, _FAR = " ⏎ ", 5000  # between the lines of a segment; characters of markup between two in a file


class _Code(NamedTuple):
    block: Block
    pieces: list[Piece]
    tokens: list[str]


Couple = tuple[_Code | None, _Code | None]


def _read(document: Document) -> list[_Code]:
    found = ((block, list(pieces(block.text, block.name))) for block in document.code if block.name != "comment")
    return [_Code(block, own, tokens_of(own)) for block, own in found if own]


def _likeliest(ours: list[_Code], theirs: list[_Code], is_facing: bool) -> tuple[list[Couple], list[list[_Code]]]:
    """Couples, the most alike first, and each side's other blocks. Those that face each other need less in common."""
    first, second, found = dict(enumerate(ours)), dict(enumerate(theirs)), []
    near = ((a, a * len(theirs) // len(ours) + step) for a in first for step in range(-_NEAR, _NEAR))
    alike = ((Indel.normalized_similarity(ours[a].tokens, theirs[b].tokens), a, b) for a, b in near if b in second)
    for share, a, b in sorted(alike, key=lambda one: -one[0]):
        may_face = is_facing and (share >= _FACING or ours[a].block.name == theirs[b].block.name)
        if a in first and b in second and (may_face or share >= _MOVED):
            found.append((first.pop(a), second.pop(b)))
    return found, [list(first.values()), list(second.values())]


def _paired(sides: Sequence[list[_Code]]) -> Iterator[Couple]:
    """The blocks that are not the same. One that only moved is left out."""
    texts, lone = [[" ".join(one.tokens) for one in side] for side in sides], ([], [])
    found = list(hunks(*texts))
    moved = set.intersection(*({texts[side][at] for runs in found for at in runs[side]} for side in (0, 1)))
    for runs in found:
        ours, theirs = ([sides[s][at] for at in runs[s] if texts[s][at] not in moved] for s in (0, 1))
        couples, rest = (zip(ours, theirs), ([], [])) if len(ours) == len(theirs) else _likeliest(ours, theirs, True)
        yield from couples
        for own, more in zip(lone, rest):
            own += more
    couples, (ours, theirs) = _likeliest(*lone, False)
    yield from (*couples, *((one, None) for one in ours), *((None, one) for one in theirs))


def _lines(document: Document, block: Block, own: Sequence[Piece]) -> list[Excerpt]:
    """Those that hold these pieces. Where markup has changed a line, it stands after the one before it."""
    starts, found, done = line_starts(block.text), [], block.start
    wanted = {n for one in own for n in range(bisect.bisect(starts, one.start), bisect.bisect(starts, one.end - 1) + 1)}
    for number, line in enumerate(map(str.strip, block.text.split("\n")), start=1):
        start = document.source.find(line, done, min(block.end, done + _FAR) + len(line))
        start, done = (start, start + len(line)) if start >= 0 else (done, done)
        if number in wanted and line:
            found.append(Excerpt(start, max(done, start + 1), line, document.line(start), document.line(start), 1.0))
    return found


def _whole(lines: Sequence[Excerpt]) -> Excerpt:
    return replace(lines[0], end=lines[-1].end, end_line=lines[-1].line, text=_BREAK.join(one.text for one in lines))


def _segment(documents: Sequence[Document], codes: Sequence[_Code], runs: Sequence[Both]) -> Segment:
    """Its texts are all the lines that differ, so a baseline lapses with any of them. Its finding names the first."""
    every = [_lines(documents[s], codes[s].block, [one for run in runs for one in run[s]]) for s in (0, 1)]
    firsts = (Words(own[0].start, own[0].end, own[0].text) if run else None for own, run in zip(every, runs[0]))
    found = described("code", 1, *firsts)
    if more := max(map(len, every)) - 1:
        found = replace(found, message=f"{found.message}, and {more} more line{'s' if more > 1 else ''}")
    t1, t2 = (_whole(every[s] or _lines(documents[s], codes[s].block, codes[s].pieces[:1])) for s in (0, 1))
    first, second = ([(0, len(whole.text))] if own else [] for whole, own in zip((t1, t2), every))
    return Segment("differ", 1.0, t1, t2, every[0], every[1], (first, second), findings=[found])


def code_segments(documents: Sequence[Document]) -> Iterator[Segment]:
    """One for each block that differs, or that has no counterpart."""
    for first, second in _paired([_read(document) for document in documents]):
        if any(one and its.is_off(one.block.start, one.block.end) for one, its in zip((first, second), documents)):
            continue
        if first and second:
            if runs := list(changes((first.pieces, second.pieces), [one.lang for one in documents])):
                yield _segment(documents, (first, second), runs)
        elif lone := first or second:
            side = int(first is None)
            yield lone_segment(side, _whole(_lines(documents[side], lone.block, lone.pieces)), "code")
