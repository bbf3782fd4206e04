"""A document as prose and sentences, with the way back to its file's lines and characters."""

import bisect
import re
from array import array
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby

import regex

from ..classifier.verdict import Words
from ..language.sentences import cut
from ..language.words.tokens import UNSPACED, Place, is_word
from .formats import markup_named
from .locating import anchors
from .readers.blocks import Block, line_starts
from .report import Excerpt, PlacedWords, Segment

_LONGEST_SENTENCE = 1500
_WRAP = regex.compile(rf"(?<=[{UNSPACED}、。，])\s*\n\s*(?=[{UNSPACED}])")
_CODE_SPAN = re.compile(r"`[^`]+`")
_SWITCH = re.compile(r"(?:(?<!`)<!--|\{/\*|^[ \t]*(?:\.\.|//|#|/\*|NOTE))\s*clte-(off|on)\b", re.MULTILINE)


def _touches(places: Sequence[Place], start: int, end: int) -> bool:
    """`places` are in order, and none lies inside another."""
    at = bisect.bisect(places, end, key=lambda place: place[0])
    return at > 0 and start <= places[at - 1][1]


class Document:
    """`prose` is `source` without markup, and `spans` has the place of each of `blocks` in it.

    Plain text is its own prose. A Word document's source is its paragraphs, one on each line.
    """

    def __init__(
        self, source: str | bytes, markup: str = "text", lang: str = "en", blocks: Iterable[Block] | None = None
    ) -> None:
        every = list(markup_named(markup).blocks(source, lang) if blocks is None else blocks)
        self.source = source if isinstance(source, str) else "\n".join(one.text for one in every if one.text)
        self.markup, self.lang, self._lines = markup, lang, line_starts(self.source)
        self.code = [block for block in every if block.role == "code"]
        self.unread = [block for block in every if block.role == "unread"]
        self.blocks = [block for block in every if block.role not in ("code", "unread") and not block.is_aside]
        self._asides = [block._replace(is_aside=False) for block in every if block.is_aside and block.text.strip()]
        self._in_prose, self._in_source, self._ends = array("q", [0]), array("q", [0]), array("q", [len(self.source)])
        if markup == "text" and blocks is None:
            self.prose, self.spans = self.source, [(block.start, block.end) for block in self.blocks]
        else:
            self._join()

    @cached_property
    def asides(self) -> "Document":
        """What stands beside the running text, as a document of its own in the same source."""
        return Document(self.source, self.markup, self.lang, [*self._asides, *self.code])

    def _join(self) -> None:
        texts, self.spans, size = [], [], 0
        for (start, end, _), group in groupby(self.blocks, lambda b: (b.start, b.end, b.role == "entry" and id(b))):
            blocks = list(group)
            own, first = [" ".join(_WRAP.sub("", block.text).split()) for block in blocks], size
            for text in own:
                self.spans.append((size, size + len(text)))
                size += len(text) + 1
            found = list(anchors("\n".join(own), self.source[start:end], blocks[0].role == "attribute")) or [(0, 0)]
            for ours, theirs in [(0, max(0, found[0][1] - found[0][0])), *found]:
                self._in_prose.append(first + ours)
                self._in_source.append(start + theirs)
                self._ends.append(max(end, start + 1))
            texts += own
        self.prose = "\n".join(texts)

    def sentences_of(self, block: int) -> list[Place]:
        """The offsets in the prose of each of a block's sentences that has a word. None ends inside code."""
        start, end = self.spans[block]
        text = _CODE_SPAN.sub(lambda found: "X" + "x" * (len(found[0]) - 1), self.prose[start:end])
        spans = ((start + a, start + b) for a, b in cut(text, self.lang, lambda one: len(one) <= _LONGEST_SENTENCE))
        return [span for span in spans if is_word(self.prose[slice(*span)])]

    def sentences(self) -> list[Place]:
        return [span for block in range(len(self.blocks)) for span in self.sentences_of(block)]

    def place(self, offset: int) -> int:
        """The offset in the source of a character of the prose. One that markup made stays by its neighbours."""
        at = bisect.bisect(self._in_prose, offset) - 1
        place, end = self._in_source[at] + offset - self._in_prose[at], self._ends[at]
        following = self._in_source[at + 1] if at + 1 < len(self._ends) and self._ends[at + 1] == end else end - 1
        return min(place, max(following, self._in_source[at]))

    def line(self, place: int) -> int:
        """The line, from 1, of an offset in the source."""
        return bisect.bisect(self._lines, place)

    def excerpt(self, start: int, end: int, score: float) -> Excerpt:
        first = self.place(start)
        last = max(first, self.place(max(start, end - 1)))
        return Excerpt(first, last + 1, self.prose[start:end], self.line(first), self.line(last), round(score, 4))

    @cached_property
    def switched_off(self) -> list[Place]:
        """The stretches of the source from a comment `clte-off` to the next `clte-on`, or to the end."""
        code = sorted((block.start, block.end) for block in self.code)
        marks = [one for one in _SWITCH.finditer(self.source) if not _touches(code, one.start() + 1, one.start() + 1)]
        ends = [*(one.start() for one in marks[1:]), len(self.source)]
        return [(one.start(), end) for one, end in zip(marks, ends) if one[1] == "off"]

    def is_off(self, start: int, end: int) -> bool:
        """Whether a stretch of the source touches one that is switched off."""
        return _touches(self.switched_off, start, end)


def with_lines(segment: Segment, documents: Sequence[Document]) -> Segment:
    """Each finding's words get their own lines, which in a wrapped sentence need not be its first."""

    def placed(words: Words | None, whole: Excerpt | None, document: Document) -> PlacedWords | None:
        if words and whole and (words.start, words.end) == (whole.start, whole.end):
            return PlacedWords(**vars(words), line=whole.line, end_line=whole.end_line)
        last = words and document.line(max(words.start, words.end - 1))
        return words and PlacedWords(**vars(words), line=document.line(words.start), end_line=last or 0)

    findings = [
        replace(one, t1=placed(one.t1, segment.t1, documents[0]), t2=placed(one.t2, segment.t2, documents[1]))
        for one in segment.findings
    ]
    return replace(segment, findings=findings) if findings else segment
