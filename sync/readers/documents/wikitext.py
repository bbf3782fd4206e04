"""The blocks of wikitext: its prose as an index reads it, and beside that its tables and its images' texts."""

import re
from collections.abc import Iterable, Iterator

from ....indexer.dumps.wikitext import Cleaner
from ....language.words.tokens import Place
from ...locating import blanked, placed
from ..blocks import Block, aside, unread
from .attributes import image_name
from .html import html_blocks

_TAGS = "ref|gallery|syntaxhighlight|source|pre|nowiki|math"
_TAGGED = re.compile(rf"(?si)<!--.*?(?:-->|\Z)|<({_TAGS})\b([^<>]*+)(?<!/)>((?:[^<]++|<(?!/?\1\b))*+)</\1\s*>")
_HTML_TABLE = re.compile(r"(?si)<table\b[^<>]*+>.*?(?:(</table\s*>)|\Z)")
_BRACKETS = re.compile(r"\{\{|\}\}|\[\[|\]\]")
_LABELLED = re.compile(r"(?<=\[\[)[^\[\]|\n]*+\|")
_FILE = re.compile(r"[^|\[\]\n]*\.(?:jpe?g|png|svg|gif|tiff?|webp|og[gv]|webm|wav|mp3|pdf) *(?=\|)", re.IGNORECASE)
_OPTION = re.compile(r"(?:x?\d[\dx]*\s*(?:px|пкс|像素)|[\w\s]+=.*|)", re.DOTALL)
_ALT = re.compile(r"\s*(?:alt\w*|альт|替代|代替文)\s*=")
_LAYOUT = frozenset(
    "thumb thumbnail frame framed frameless border left right center centre none upright baseline middle top bottom "
    "mini miniatur gerahmt rahmenlos links rechts zentriert hochkant vignette cadre gauche droite redresse miniatura "
    "miniaturadeimagen izquierda derecha centro direita esquerda destra sinistra мини миниатюра справа слева".split()
)
_CELL = re.compile(
    r"(?m)^[ \t:]*+(?:(?P<open>\{\|).*|(?P<close>\|\})|(?P<row>\|-|==).*|(?P<caption>\|\+)|[|!])|\|\||!!"
)
"""A heading ends a row, as what follows it is read as running text."""
_ROLES = {"=": "heading", "*": "item", "#": "item", ";": "item"}


def _without_tag(found: re.Match[str]) -> str:
    """With the same offsets. What `nowiki` holds is shown, but marks nothing."""
    return re.sub(r"[|!{}\[\]]", " ", found[0]) if found[1] == "nowiki" else blanked(found)


def _outermost(text: str) -> Iterator[Place]:
    """The templates and links that lie in no other. A mark without a partner is passed over."""
    opened, found = [], []
    for mark in _BRACKETS.finditer(text):
        if mark[0] in ("{{", "[["):
            opened.append(mark)
        elif opened and opened[-1][0] == {"}}": "{{", "]]": "[["}[mark[0]]:
            start = opened.pop().start()
            while found and found[-1][0] > start:
                found.pop()
            found.append((start, mark.end()))
    return iter(found)


def _covered(text: str, places: Iterable[Place], mark: str) -> str:
    """With this mark for each character in these places, which are in order."""
    parts, done = [], 0
    for start, end in places:
        parts += text[done:start], mark * (end - start)
        done = end
    return "".join(parts) + text[done:]


def _image_texts(body: str, offset: int) -> Iterator[Block]:
    """Of `File:A.png|thumb|alt=Text|Caption`. The caption is the last part that is no option."""
    if not (file := _FILE.match(body)):
        return
    name, caption = image_name(file[0].partition(":")[2] or file[0]), None
    for part in re.finditer(r"(?<=\|)[^|]*", _covered(body, _outermost(body), "#")):
        start, end = part.span()
        if alt := _ALT.match(part[0]):
            yield aside(offset + start + alt.end(), offset + end, body[start + alt.end() : end], name)
        elif not _OPTION.fullmatch(part[0].strip()) and part[0].strip().lower() not in _LAYOUT:
            caption = aside(offset + start, offset + end, body[start:end], f"caption {name}")
    yield from filter(None, [caption])


def _cells(masked: str) -> Iterator[tuple[Place, tuple[int, int] | None]]:
    """Each cell's content without its attributes, and its row and column; a caption has none."""
    marks, depth, row, column = list(_CELL.finditer(masked)), 0, 0, 0
    for mark, end in zip(marks, [*(one.start() for one in marks[1:]), len(masked)]):
        if mark.lastgroup in ("open", "close", "row"):
            depth = max(0, depth + {"open": 1, "close": -1, "row": 0}[mark.lastgroup])
            row, column = mark.start(), 0
        elif depth:
            attributes = re.compile(r"[^|\n]*\|").match(masked, mark.end(), end)
            column += not mark["caption"]
            yield (attributes.end() if attributes else mark.end(), end), None if mark["caption"] else (row, column)


def _tagged(source: str) -> Iterator[Block]:
    for found in (one for one in _TAGGED.finditer(source) if one[1]):
        if (tag := found[1].lower()) in ("syntaxhighlight", "source", "pre"):
            yield Block(*found.span(3), found[3], "code", "".join(re.findall(r"lang=\W?([\w+#]+)", found[2])[:1]))
        elif tag == "ref":
            yield unread("reference", found.start())
        elif tag == "gallery":
            for line in re.finditer(r".+", found[3]):
                yield from _image_texts(line[0], found.start(3) + line.start())


def _html_cells(table: re.Match[str]) -> Iterator[Block]:
    for block in html_blocks(table[0]):
        cell = block.cell and (table.start() + block.cell[0], block.cell[1])
        start, end = table.start() + block.start, table.start() + block.end
        yield block._replace(start=start, end=end, cell=cell, is_aside=bool(block.text) and block.role != "code")


def _beside(source: str, plain: str, nested: list[Place], cleaner: Cleaner) -> Iterator[Block]:
    """With their markup still in them."""
    yield from _tagged(source)
    for start, end in nested:
        if plain[start] == "[":
            yield from _image_texts(source[start + 2 : end - 2], start + 2)
        elif "|" in plain[start:end] and not cleaner.clean(plain[start:end])[0]:
            yield unread("template", start)
    tables = [one for one in _HTML_TABLE.finditer(plain) if one[1]]
    yield from (block for table in tables for block in _html_cells(table))
    masked = _covered(_covered(plain, nested, "#"), (table.span() for table in tables), "#")
    for (start, end), cell in _cells(masked):
        block = aside(start, end, source[start:end], "table")
        yield block._replace(role="cell", cell=cell) if cell else block


def wikitext_blocks(source: str, lang: str) -> Iterator[Block]:
    cleaner, plain = Cleaner(lang), _TAGGED.sub(_without_tag, source)
    nested = list(_outermost(plain))
    beside = list(_beside(source, plain, nested, cleaner))
    alone = (one for one in nested if _stands_alone(plain, *one))
    shown = _covered(_TAGGED.sub(lambda one: one[0] if one[1] == "nowiki" else blanked(one), source), alone, " ")
    shown = _HTML_TABLE.sub(lambda table: blanked(table) if table[1] else table[0], shown)
    shown = _covered(shown, [(one.start, one.end) for one in beside if one.name == "table"], " ")
    paragraphs = [Block(0, 0, text) for text in cleaner.clean(source)[0].splitlines()]
    for block in placed(paragraphs, _LABELLED.sub(blanked, shown)):
        line = source.rfind("\n", 0, block.start) + 1
        yield block._replace(role=_ROLES.get(source[line : line + 1], "paragraph"))
    for block in sorted(beside, key=lambda one: one.start):
        yield block._replace(text=cleaner.clean(block.text)[0] or _bare(block.text)) if block.is_aside else block


def _stands_alone(text: str, start: int, end: int) -> bool:
    """Whether it is a template, or a link with a prefix, on lines of its own. Its words are then not in the prose."""
    is_hidden = text[start] == "{" or re.compile(r"\[\[\w++:").match(text, start)
    return bool(is_hidden and text[start - 1 : start] in ("", "\n") and re.compile(r" *+$", re.M).match(text, end))


def _bare(text: str) -> str:
    """A tick or a cross, which is no prose for an index."""
    return text if len(text.strip()) <= 2 else ""
