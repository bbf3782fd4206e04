"""The blocks of Markdown and MDX."""

import re
from collections.abc import Iterator, Sequence
from html import escape

from markdown_it.token import Token

from ..blocks import Block, line_starts
from .dialects import markdown_parser
from .front_matter import FRONT_MATTER, front_matter_blocks
from .html import html_blocks

_ROLES = {"heading": "heading", "list_item": "item", "dt": "item", "dd": "item", "th": "cell", "td": "cell"}
_ROLES |= {"admonition_title": "label"}
_CODE = ("fence", "code_block", "math_block", "math_block_label")
_IMPORT = re.compile(r"^import .* from ['\"]@(?:theme|site|docusaurus)", re.MULTILINE)
_TAB = re.compile(r'^( *)===[!+]* (?=")', re.MULTILINE)
_TEMPLATED_TARGET = re.compile(r"(?<=\]\()\{\{.*?\}\}|(?<=\]: )\{\{.*?\}\}")


def _as_html(tokens: Sequence[Token]) -> Iterator[str]:
    for token in tokens:
        if token.type == "text":
            yield escape(token.content.replace("**", ""))  # beside Chinese and Japanese marks, bold is not parsed
        elif token.type.startswith(("code_inline", "math_inline")):
            yield f"<code>{escape(token.content)}</code>"
        elif token.type in ("link_open", "image"):
            yield f'<a href="{escape(str(token.attrGet("href") or token.attrGet("src")))}">'
        elif token.type == "html_inline":
            yield token.content
        elif token.type.endswith("break"):
            yield "\n"


def _prepared(source: str) -> str:
    """With the same lines. A tab is read as an admonition is."""
    source = _TEMPLATED_TARGET.sub(lambda found: re.sub(r"[\s<>\"]", "", found[0]), source)
    return _TAB.sub(r"\1!!! tab ", source).replace("\xa0", " ")


def _prose(token: Token, place: Block) -> Iterator[Block]:
    children = token.children or ()
    anchor = next((child.content for child in children if child.type == "anchor"), "")
    for block in html_blocks("".join(_as_html(children)) if token.type == "inline" else token.content):
        if block.role == "paragraph":
            yield place._replace(text=block.text, name=anchor, links=block.links)
        else:
            cell = block.cell and (place.start + block.cell[0], block.cell[1])
            yield block._replace(start=place.start, end=place.end, cell=cell)


def markdown_blocks(source: str, is_mdx: bool = False) -> Iterator[Block]:
    lines, roles, place, column = line_starts(source), ["paragraph"], (0, 0), 0
    if front := FRONT_MATTER.match(source):
        yield from front_matter_blocks(front)
    body = "\n" * front[0].count("\n") + source[front.end() :] if front else source
    for token in markdown_parser(is_mdx or bool(_IMPORT.search(body))).parse(_prepared(body)):
        place = (lines[token.map[0]], lines[max(token.map[1], token.map[0] + 1)] - 1) if token.map else place
        if role := _ROLES.get(token.type.rpartition("_")[0]):
            roles.append(role) if token.nesting > 0 else roles.pop()
        column = 0 if token.type == "tr_open" else column + (token.type in ("th_open", "td_open"))
        role = token.info or roles[-1]
        if token.type in _CODE:
            yield Block(*place, token.content, "code")
        elif roles[-1] == "label" and '"' not in source[slice(*place)]:
            continue  # the parser made this title from the kind of the box
        elif token.type in ("inline", "html_block"):
            yield from _prose(token, Block(*place, "", role, cell=(place[0], column) if role == "cell" else None))


def mdx_blocks(source: str) -> Iterator[Block]:
    return markdown_blocks(source, is_mdx=True)
