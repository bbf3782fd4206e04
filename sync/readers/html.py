"""The paragraphs of HTML, without code and markup."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser

from .blocks import Block

_SKIPPED = frozenset("script style pre code kbd samp template svg math textarea noscript".split())
_INLINE = frozenset(
    "a abbr b bdi bdo big br cite code data del dfn em font i img ins kbd mark math q s samp small span strike "
    "strong sub sup time tt u var wbr".split()
)
_NOT_PROSE = re.compile(r"https?://\S+|\{\{[^{}\n]*\}\}|\{%[^{}\n]*%\}|\{#[\w-]+\}")  # addresses and site templates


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
