"""The paragraphs of Markdown, HTML and wikitext, without code and markup, and the line that each starts on."""

import bisect
import re
from collections.abc import Iterator
from html.parser import HTMLParser
from itertools import accumulate

from ..indexer.dumps.wikitext import Cleaner

Block = tuple[int, str]
"""A line number from 0, and prose."""
_SKIPPED = frozenset("script style pre code kbd samp template svg math textarea noscript".split())
_INLINE = frozenset(
    "a abbr b bdi bdo big br cite code data del dfn em font i img ins kbd mark math q s samp small span strike "
    "strong sub sup time tt u var wbr".split()
)
_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)\n(?=\w+ ?[:=]).*?\n\1\n", re.DOTALL)
_NOT_PROSE = re.compile(r"https?://\S+|\{\{[^{}\n]*\}\}|\{%[^{}\n]*%\}|\{#[\w-]+\}")  # addresses and site templates
_WORD = re.compile(r"\w+")


class _HtmlText(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.blocks: list[tuple[int, list[str]]] = []
        self._skipping: list[str] = []
        self._open = False

    def _edge(self, tag: str) -> None:
        if tag not in _INLINE:
            self._open = False
        elif self._open and (tag == "br" or tag in _SKIPPED):
            self.blocks[-1][1].append(" ")

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._edge(tag)
        if tag in _SKIPPED:
            self._skipping.append(tag)

    def handle_endtag(self, tag: str) -> None:
        self._edge(tag)
        if tag in self._skipping:
            del self._skipping[self._skipping.index(tag) :]
        elif tag not in _INLINE and _INLINE.issuperset(self._skipping):  # a paragraph's end closes its <code>
            self._skipping.clear()

    def handle_data(self, data: str) -> None:
        if not self._skipping and (self._open or data.strip()):
            if not self._open:
                self.blocks.append((self.getpos()[0] - 1, []))
            self._open = True
            self.blocks[-1][1].append(data)


def html_blocks(source: str) -> Iterator[Block]:
    parser = _HtmlText()
    parser.feed(source.replace("<![", "<!-"))  # the parser raises on marked sections that it does not know
    parser.close()
    return ((line, _NOT_PROSE.sub(" ", "".join(parts))) for line, parts in parser.blocks)


def markdown_blocks(source: str) -> Iterator[Block]:
    from markdown_it import MarkdownIt

    source, line = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), source), 0
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    for token in parser.parse(source.replace("\xa0", " ")):
        line = token.map[0] if token.map else line
        if token.type in ("inline", "html_block"):
            rendered = parser.renderer.render([token], parser.options, {})
            yield from ((line + offset, text) for offset, text in html_blocks(rendered))


def wikitext_blocks(source: str, lang: str) -> Iterator[Block]:
    """The cleaner keeps no positions, so a paragraph is placed on the next line that has most of its words."""
    lines_with: dict[str, list[int]] = {}
    for number, text in enumerate(source.split("\n")):
        for word in set(_WORD.findall(text)):
            lines_with.setdefault(word, []).append(number)
    line = -1
    for paragraph in Cleaner(lang).clean(source)[0].splitlines():
        places = (lines_with.get(word, []) for word in set(_WORD.findall(paragraph)[:12]))
        firsts = ((lines, bisect.bisect(lines, line)) for lines in places)
        ahead = [number for lines, first in firsts for number in lines[first : first + 10]]
        line = min(ahead, key=lambda n: (-ahead.count(n), n), default=line)
        yield max(line, 0), paragraph


def line_starts(source: str) -> list[int]:
    """The offset of each line."""
    return [0, *accumulate(len(line) + 1 for line in source.split("\n")[:-1])]
