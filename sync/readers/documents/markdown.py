"""The blocks of Markdown and MDX."""

import re
from collections.abc import Iterator, Sequence
from html import escape

from markdown_it.token import Token

from ..blocks import GLOSS, Block, Malformed, aside, line_starts, unread
from .attributes import attribute_blocks, image_name
from .dialects import DEEPEST, markdown_parser
from .front_matter import FRONT_MATTER, front_matter_blocks
from .html import html_blocks, html_text

_ROLES = {"heading": "heading", "list_item": "item", "dt": "item", "dd": "item", "th": "cell", "td": "cell"}
_ROLES |= {"admonition_title": "label"}
_CODE = ("fence", "code_block", "math_block", "math_block_label")
_IMPORT = re.compile(r"^import .* from ['\"]@(?:theme|site|docusaurus)", re.MULTILINE)
_TAB = re.compile(r'^( *)===[!+]* (?=")', re.MULTILINE)
_TEMPLATED_TARGET = re.compile(r"(?<=\]\()\{\{.*?\}\}|(?<=\]: )\{\{.*?\}\}")
_TAG = re.compile(
    r"\{/\*.*?\*/\}|(?<=>)\s*(?=<[A-Z])|(?<=\}\})\s*(?=\{\{)", re.DOTALL
)  # a comment, or between two tags
_ABBREVIATION = re.compile(r"\*\[([^\]\n]+)\]:(.*)")
_INCLUDE = re.compile(r"\{[*!]|-+8<-|\{(?:\{[<%]|%-?)\s*(?:include|readfile)")
_OPENERS = ('="', "![", '"', "'", "")
_FAR = 20_000  # characters between two asides of one paragraph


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


def _beside(tokens: Sequence[Token]) -> Iterator[Block]:
    """What images, links, components and shortcodes show beside the running text."""
    for token in tokens:
        if token.type == "image":
            yield aside(0, 0, html_text("".join(_as_html(token.children or ()))), image_name(str(token.attrGet("src"))))
        if token.type in ("image", "link_open"):
            yield aside(0, 0, str(token.attrGet("title") or ""), "title")
        elif token.type == "tags" and (found := _ABBREVIATION.match(token.content)):
            yield aside(0, 0, found[2], f"{GLOSS} {found[1]}")
        elif token.type == "tags":
            yield from (block for tag in _TAG.split(token.content) for block in attribute_blocks(tag))


def _sought(blocks: Sequence[Block], source: str, place: Block) -> Iterator[Block]:
    """The parser keeps only lines. An aside that does not stand in them as it reads gets those around it."""
    done = place.start
    for block in blocks:
        text, last = block.text.strip(), min(place.end, done + _FAR)
        since = max(place.start, done - _FAR)
        places = ((source.find(mark + text, first, last), mark) for first in (done, since) for mark in _OPENERS)
        if (start := next((at + len(mark) for at, mark in places if at >= 0), None)) is None:
            yield block._replace(start=since, end=last)
        else:
            yield block._replace(start=start, end=(done := start + len(text)))


def _prose(token: Token, source: str, place: Block) -> Iterator[Block]:
    children = [token] if token.type == "tags" else token.children or ()
    anchor = next((child.content for child in children if child.type == "anchor"), "")
    blocks = list(html_blocks(token.content if token.type == "html_block" else "".join(_as_html(children))))
    for block in (one for one in blocks if not one.is_aside):
        if block.role == "paragraph":
            yield place._replace(text=block.text, name=anchor, links=block.links)
        else:
            cell = block.cell and (place.start + block.cell[0], block.cell[1])
            yield block._replace(start=place.start, end=place.end, cell=cell)
    others = [one for one in (*blocks, *_beside(children)) if one.is_aside and one.text.strip()]
    yield from sorted(_sought(others, source, place), key=lambda one: one.start)
    if any(one.type == "tags" and _INCLUDE.match(one.content) for one in children):
        yield unread("included file", place.start)


def markdown_blocks(source: str, is_mdx: bool = False) -> Iterator[Block]:
    lines, roles, place, column = line_starts(source), ["paragraph"], (0, 0), 0
    if front := FRONT_MATTER.match(source):
        yield from front_matter_blocks(front)
    body = "\n" * front[0].count("\n") + source[front.end() :] if front else source
    for token in markdown_parser(is_mdx or bool(_IMPORT.search(body))).parse(_prepared(body)):
        place = (lines[token.map[0]], lines[max(token.map[1], token.map[0] + 1)] - 1) if token.map else place
        if token.level + token.nesting >= DEEPEST:
            raise Malformed(source.count("\n", 0, place[0]) + 1, "it is nested too deeply to be read. Flatten it.")
        if role := _ROLES.get(token.type.rpartition("_")[0]):
            roles.append(role) if token.nesting > 0 else roles.pop()
        column = 0 if token.type == "tr_open" else column + (token.type in ("th_open", "td_open"))
        role = token.info or roles[-1]
        if token.type in _CODE:
            yield Block(*place, token.content, "code", re.split(r"[^\w+#-]", token.info.lstrip(" {."))[0])
            if token.type != "fence" and _INCLUDE.match(token.content):
                yield unread("included file", place[0])
        elif roles[-1] == "label" and '"' not in source[slice(*place)]:
            continue  # the parser made this title from the kind of the box
        elif token.type in ("inline", "html_block", "tags"):
            yield from _prose(
                token, source, Block(*place, "", role, cell=(place[0], column) if role == "cell" else None)
            )


def mdx_blocks(source: str) -> Iterator[Block]:
    return markdown_blocks(source, is_mdx=True)
