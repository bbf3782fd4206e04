"""What `also` compares as it stands: the targets of links, and each line of code."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from urllib.parse import unquote

from ...classifier.verdict import Words, described
from ...language.codes import same_language
from ..differ import lone_segment
from ..documents import Document
from ..report import Excerpt, Segment

ALSO = ("link", "code")
Item = tuple[str, Excerpt]
"""What is compared, and where it stands."""


def _excerpt(document: Document, text: str, start: int, end: int) -> Excerpt:
    """At the text, if the source has it there as it is."""
    if (at := document.source.find(text, start, end + len(text))) >= 0:
        start, end = at, at + len(text)
    return Excerpt(start, end, text, document.line(start), document.line(max(start, end - 1)), 1.0)


def _links(document: Document) -> Iterator[Item]:
    """A link to a page's own language is the same link. One within the page follows a translated heading."""
    for block in document.blocks:
        for target in (unquote(link) for link in block.links if not link.startswith("#")):
            parts = [one for one in re.split(r"[/.]", target) if len(one) > 7 or not same_language(one, document.lang)]
            yield "/".join(filter(None, parts)), _excerpt(document, target, block.start, block.end)


def _code(document: Document) -> Iterator[Item]:
    for block in document.code:
        start = block.start
        for line in filter(None, map(str.strip, block.text.split("\n"))):
            yield " ".join(line.split()), (found := _excerpt(document, line, start, block.end))
            start = found.end if found.end < block.end else start


def _changed(kind: str, first: Sequence[Item], second: Sequence[Item]) -> Iterator[Segment]:
    """A link may move with its words."""
    values = [[value for value, _ in side] for side in (first, second)]
    known = [set(side) for side in values]
    for tag, a, b, c, d in SequenceMatcher(None, *values, autojunk=False).get_opcodes():
        ours, theirs = (
            [excerpt for value, excerpt in side if tag != "equal" and (kind == "code" or value not in others)]
            for side, others in ((first[a:b], known[1]), (second[c:d], known[0]))
        )
        for t1, t2 in zip_longest(ours, theirs):
            if t1 and t2:
                found = described(kind, 1, *(Words(one.start, one.end, one.text) for one in (t1, t2)))
                marks = [(0, len(t1.text))], [(0, len(t2.text))]
                yield Segment("differ", 1.0, t1, t2, [t1], [t2], marks, findings=[found])
            elif whole := t1 or t2:
                yield lone_segment(int(t1 is None), whole, kind)


def verbatim_segments(documents: Sequence[Document], kinds: Sequence[str]) -> Iterator[Segment]:
    """One for each link or line of code that differs."""
    for kind, items in zip(ALSO, (_links, _code)):
        if kind in kinds:
            first, second = ([one for one in items(d) if not d.is_off(one[1].start, one[1].end)] for d in documents)
            yield from _changed(kind, first, second)
