"""A document as prose and sentences, with the way back to its file's lines and characters."""

import bisect
import re
from array import array
from collections.abc import Iterable
from itertools import accumulate
from pathlib import Path

from ..errors import InputError
from ..files.storage import StrPath
from ..files.text import plain_suffix, read_lines
from ..language.sentences import cut
from .readers.blocks import Block
from .readers.html import html_blocks
from .readers.markdown import markdown_blocks
from .readers.text import text_paragraphs
from .readers.wikitext import wikitext_blocks

LARGEST_DOCUMENT = 20_000_000
MARKUPS = {
    "text": (".txt", ".text"),
    "markdown": (".md", ".markdown", ".mdx"),
    "html": (".html", ".htm", ".xhtml"),
    "wikitext": (".wiki", ".wikitext", ".mediawiki"),
}
_LONGEST_SENTENCE = 1500
_REACH = 3000  # characters of markup that may stand between two words
_NEAR, _ALIKE = 200, 12  # a word further off must go on alike for this many characters
_HIDDEN = re.compile(r"<[^<>]{1,1000}>|\]\([^()\s]*\)|`[^`\n]*`")
Span = tuple[int, int]


def markup_of(path: StrPath) -> str | None:
    """The key of `MARKUPS` that a file's name shows."""
    return next((name for name, suffixes in MARKUPS.items() if plain_suffix(path) in suffixes), None)


class Document:
    """`prose` is `source` without code and markup. Plain text is its own prose."""

    def __init__(self, source: str, markup: str = "text", lang: str = "en") -> None:
        if markup not in MARKUPS:
            raise InputError(f"There is no markup named {markup!r}. Use one of {', '.join(MARKUPS)}.")
        self.source, self.lang = source, lang
        self._lines = [0, *accumulate(len(line) + 1 for line in source.split("\n")[:-1])]
        self._in_prose, self._in_source = array("q", [0]), array("q", [0])
        if markup == "text":
            self.prose, self._paragraphs = source, list(text_paragraphs(source))
        else:
            readers = {"html": html_blocks, "markdown": markdown_blocks}
            self._join(readers[markup](source) if markup in readers else wikitext_blocks(source, lang))

    def _join(self, blocks: Iterable[Block]) -> None:
        """Make the prose, and find each of its words in the source, from its paragraph's line on."""
        visible = _HIDDEN.sub(lambda found: " " * len(found[0]), self.source)
        texts, self._paragraphs, size, at = [], [], 0, 0
        for line, text in blocks:
            text, start = " ".join(text.split()), self._lines[line]
            at = at if self.line(at) - 1 == line else start
            for word in re.finditer(r"\w+", text):
                found = visible.find(word[0], at, at + _REACH)
                # A word that is far off may be one that an entity or a template made, met again by chance.
                if found >= 0 and (found - at < _NEAR or visible.startswith(text[word.start() :][:_ALIKE], found)):
                    self._in_prose.append(size + word.start())
                    self._in_source.append(found)
                    at = found + len(word[0])
                elif word.start() == 0:
                    self._in_prose.append(size)
                    self._in_source.append(at)
            self._paragraphs.append((size, size + len(text)))
            texts.append(text)
            size += len(text) + 1
        self.prose = "\n".join(texts)

    def sentences(self) -> list[Span]:
        """The offsets in the prose of each sentence that has a word."""
        spans = (
            (start + a, start + b)
            for start, end in self._paragraphs
            for a, b in cut(self.prose[start:end], self.lang, lambda text: len(text) <= _LONGEST_SENTENCE)
        )
        return [span for span in spans if any(map(str.isalnum, self.prose[slice(*span)]))]

    def place(self, offset: int) -> int:
        """The offset in the source of a character of the prose."""
        word = bisect.bisect(self._in_prose, offset) - 1
        return min(self._in_source[word] + offset - self._in_prose[word], len(self.source) - 1)

    def line(self, place: int) -> int:
        """The line, from 1, of an offset in the source."""
        return bisect.bisect(self._lines, place)


def read_source(path: StrPath) -> str:
    """A document's text, with line feeds for line endings and no byte-order mark."""
    too_large = InputError(f"{path} is over the limit of {LARGEST_DOCUMENT // 10**6} MB for a document. Split it.")
    if Path(path).is_file() and Path(path).stat().st_size > LARGEST_DOCUMENT:
        raise too_large
    if plain_suffix(path) in (".pdf", ".doc", ".docx", ".odt", ".rtf"):
        raise InputError(f"{path} is not plain text, Markdown, HTML or wikitext. Export it as one of those.")
    lines, size = [], 0
    for line in read_lines(path, longest=LARGEST_DOCUMENT + 1):  # a compressed file or a pipe has no known size
        lines.append(line)
        if (size := size + len(line)) > LARGEST_DOCUMENT:
            raise too_large
    return "".join(lines)
