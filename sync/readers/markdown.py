"""The paragraphs of Markdown, without code and markup."""

import re
from collections.abc import Iterator

from .blocks import Block
from .html import html_blocks

_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)\n(?=\w+ ?[:=]).*?\n\1\n", re.DOTALL)


def markdown_blocks(source: str) -> Iterator[Block]:
    from markdown_it import MarkdownIt

    source, line = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), source), 0
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    for token in parser.parse(source.replace("\xa0", " ")):
        line = token.map[0] if token.map else line
        if token.type in ("inline", "html_block"):
            rendered = parser.renderer.render([token], parser.options, {})
            yield from ((line + offset, text) for offset, text in html_blocks(rendered))
