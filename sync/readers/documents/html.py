"""The blocks of HTML. The readers of other markup come through here too."""

import re
from collections import Counter
from collections.abc import Iterator
from html.parser import HTMLParser

from ..blocks import Block, aside, code_span, line_starts, unread
from .attributes import TEMPLATE, attribute_blocks

_SKIPPED = frozenset("script style pre template svg math textarea noscript rt rp".split())
_CODE = frozenset(("code", "samp", "tt"))
_INLINE = _CODE | frozenset(
    "a abbr b bdi bdo big br cite data del dfn em font i img ins kbd mark math q rb rp rt ruby s small span strike "
    "strong sub sup time u var wbr".split()
)
_EMPTY = frozenset("area base br col embed hr img input link meta source track wbr".split())
_ROLES = {"title": "title", "li": "item", "dt": "item", "dd": "item", "td": "cell", "th": "cell"}
_ROLES |= {f"h{level}": "heading" for level in range(1, 7)}
_CONTAINERS = frozenset(("ul", "ol", "dl", "table"))
_BESIDE = frozenset(("svg", "textarea", "noscript", "template"))  # skipped in the running text, and read as asides
_LANGUAGE = re.compile(r"\b(?:language|lang|highlight)-([\w+#]+)")


class _Reader(HTMLParser):
    def __init__(self, source: str) -> None:
        super().__init__()
        self.blocks: list[Block] = []
        self._lines, self._start, self._row, self._column = line_starts(source), 0, 0, 0
        self._parts: list[str] = []
        self._links: list[str] = []
        self._open: list[tuple[str, str]] = []  # the tags that give a role or end one, with their ids
        self._apart: list[str] = []  # the tag whose content is no prose, as often as it is open
        self._held: list[str] = []
        self._depths = Counter[str]()  # of the tags in `_open`
        self._is_code, self._is_hidden, self._held_from, self._language = False, False, 0, ""

    def _offset(self) -> int:
        line, column = self.getpos()
        return self._lines[line - 1] + column

    def _add(self, text: str) -> None:
        if self._parts or text.strip():
            self._start = self._start if self._parts else self._offset()
            self._parts.append(text)

    def flush(self) -> None:
        if text := TEMPLATE.sub(lambda found: found[1] or " ", "".join(self._parts)).strip():
            tag, anchor = self._open[-1] if self._open else ("", "")
            role = _ROLES.get(tag, "paragraph")
            cell, name = (self._row, self._column) if role == "cell" else None, anchor if role == "heading" else ""
            self.blocks.append(Block(self._start, self._offset(), text, role, name, cell, links=tuple(self._links)))
        self._parts, self._links = [], []

    def _flush_aside(self) -> None:
        if not self._is_hidden:
            text = TEMPLATE.sub(lambda found: found[1] or " ", "".join(self._held))
            self.blocks.append(aside(self._held_from, self._offset(), text, self._apart[0]))
        self._held = []

    def _tag_apart(self, tag: str, is_start: bool) -> None:
        if self._apart[0] in _BESIDE and tag not in _INLINE and tag != "tspan":
            self._flush_aside()
            self._is_hidden = is_start and tag in ("script", "style", "metadata")

    def _end_apart(self) -> None:
        if self._apart[0] == "pre":
            self.blocks.append(Block(self._start, self._offset(), "".join(self._held), "code", self._language))
        elif self._apart[0] in _BESIDE:
            self._flush_aside()
        elif self._is_code:
            self._parts.append(code_span("".join(self._held)))
        self._apart, self._held = [], []

    def _begin_apart(self, tag: str) -> None:
        self._apart, self._is_code = [tag], tag in _INLINE and tag not in _SKIPPED
        self._is_hidden, self._language = False, ""
        self._start = self._start if self._parts else self._offset()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        facts = {name: value or "" for name, value in attrs}
        is_kept = facts.get("translate") == "no" or "notranslate" in facts.get("class", "").split()
        if attrs and not is_kept and (not self._apart or self._apart[0] in _BESIDE):
            self.blocks += attribute_blocks(self.get_starttag_text() or "", self._offset())
        if self._apart:
            self._tag_apart(tag, True)
            if tag == self._apart[0]:
                self._apart.append(tag)
        else:
            self._start_tag(tag, facts, is_kept)
        if tag in ("pre", "code") and (named := _LANGUAGE.search(facts.get("class", ""))):
            self._language = named[1]

    def _start_tag(self, tag: str, facts: dict[str, str], is_kept: bool) -> None:
        if tag not in _INLINE:
            self.flush()
        self._links += filter(None, [facts.get("href") if tag == "a" else facts.get("src") if tag == "img" else None])
        if tag in _SKIPPED or tag in _CODE or (is_kept and tag not in (*_EMPTY, "html", "body")):
            self._begin_apart(tag)
            if tag not in _SKIPPED and tag not in _INLINE:
                self.blocks.append(unread("untranslatable element", self._offset()))
        elif tag == "br":
            self._add(" ")
        elif tag == "meta" and facts.get("name") == "description":
            end = self._offset() + len(self.get_starttag_text() or "")
            self.blocks.append(Block(self._offset(), end, facts.get("content", ""), "description"))
        elif tag == "tr":
            self._row, self._column = self._offset(), 0
        elif tag in _ROLES or tag in _CONTAINERS:
            self._open.append((tag, facts.get("id", "")))
            self._depths[tag] += 1
            self._column += tag in ("td", "th")

    def handle_endtag(self, tag: str) -> None:
        if self._apart:
            self._tag_apart(tag, False)
            if len(self._apart) > 1 and tag == self._apart[0]:
                self._apart.pop()
            elif tag == self._apart[0] or (self._is_code and tag not in _INLINE):  # a paragraph's end closes <code>
                self._end_apart()
        if not self._apart and tag not in _INLINE:
            self.flush()
            closed = None
            while self._depths[tag] and closed != tag:
                self._depths[closed := self._open.pop()[0]] -= 1

    def handle_data(self, data: str) -> None:
        if self._apart:
            self._held_from = self._held_from if self._held else self._offset()
            self._held.append(data)
        else:
            self._add(data)

    def close(self) -> None:
        super().close()
        if self._apart:
            self._end_apart()
        self.flush()


def html_blocks(source: str) -> Iterator[Block]:
    parser = _Reader(source)
    parser.feed(source.replace("<![", "<!-"))  # the parser raises on marked sections that it does not know
    parser.close()
    return (block for block in parser.blocks if not block.is_aside or block.text.strip())


def html_text(source: str) -> str:
    """The running text, on one line."""
    return " ".join(one.text for one in html_blocks(source) if one.text and not one.is_aside)
