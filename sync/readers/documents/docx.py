"""The blocks of a Word document with its notes and headers, as it reads with its tracked changes accepted."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import Any

import docx
from docx.opc.exceptions import OpcError
from docx.oxml import parse_xml
from docx.oxml.ns import qn

from ..blocks import Block, Malformed, aside, unread

_LARGEST = 200_000_000
_NOTES = ("/word/footnotes.xml", "/word/endnotes.xml")
_BESIDE = re.compile(r"/word/(?:(header|footer)|(diagram)s/data|charts/(chart))\d*\.xml")
_COUNTS = re.compile(r"\s*(?:PAGE|NUMPAGES|SECTIONPAGES|(?:PRINT|SAVE)?DATE|TIME)\b", re.IGNORECASE)
_DESCRIBED = "{*}docPr", "{*}shape", qn("w:tblCaption"), qn("w:tblDescription")
_MARKS = {qn("w:tab"): " ", qn("w:br"): " ", qn("w:cr"): " ", qn("w:noBreakHyphen"): "-"}
_UNSEEN = (qn("w:moveFrom"), "{*}Fallback")


def _text(paragraph: Any) -> str:
    """A text box inside it is a paragraph of its own."""
    own = (one for one in paragraph.iter(qn("w:t"), *_MARKS) if next(one.iterancestors(qn("w:p"))) is paragraph)
    seen = (one for one in own if next(one.iterancestors(*_UNSEEN), None) is None)
    return " ".join("".join(_MARKS.get(one.tag, one.text or "") for one in seen).split())


def _blocks(roots: list[Any], styles: dict[str, str]) -> Iterator[Block]:
    start, rows = 0, {}
    for paragraph in (one for root in roots for one in root.iter(qn("w:p"))):
        if text := _text(paragraph):
            style, cell, place = styles.get(paragraph.style, ""), next(paragraph.iterancestors(qn("w:tc")), None), None
            role = "item" if style.startswith("list") or paragraph.xpath("w:pPr/w:numPr") else "paragraph"
            role = "heading" if style.startswith(("heading", "title")) else role
            if cell is not None:
                column = len(cell.xpath("preceding-sibling::w:tc"))
                role, place = "cell", (rows.setdefault(cell.getparent(), start), column)
            yield Block(start, start + len(text), text, role, cell=place)
            start += len(text) + 1


def _without_counts(root: Any) -> None:
    """A page's number or today's date is what Word last put there, and differs between any two files."""
    is_count = False
    for one in root.iter(qn("w:instrText"), qn("w:fldChar"), qn("w:t")):
        if one.tag == qn("w:instrText"):
            is_count = is_count or bool(_COUNTS.match(one.text or ""))
        elif one.tag == qn("w:fldChar"):
            is_count = is_count and one.get(qn("w:fldCharType")) != "end"
        elif is_count or any(_COUNTS.match(up.get(qn("w:instr"), "")) for up in one.iterancestors(qn("w:fldSimple"))):
            one.text = ""


def _beside(roots: list[Any], parts: list[tuple[str, Any]]) -> Iterator[tuple[str, str]]:
    """The kind and text of each header, footer, label of a diagram or chart, and description of an image or table."""
    for kind, root in parts:
        _without_counts(root)
        texts = [*map(_text, root.iter(qn("w:p"))), *("".join(one.itertext(qn("a:t"))) for one in root.iter(qn("a:p")))]
        yield from ((kind, text) for text in texts)
    for one in (one for root in (*roots, *(root for _, root in parts)) for one in root.iter(*_DESCRIBED)):
        if next(one.iterancestors(*_UNSEEN), None) is None:
            yield from (("alt", one.get(name, "")) for name in ("title", "descr", "alt", qn("w:val")))


def docx_blocks(content: bytes) -> list[Block]:
    """Their places are those in a text with one of them on each line."""
    try:
        parts = zipfile.ZipFile(io.BytesIO(content)).infolist()
        if sum(part.file_size for part in parts) > _LARGEST:
            raise Malformed(None, f"it unpacks to over {_LARGEST // 10**6} MB. Split it.")
        document = docx.Document(io.BytesIO(content))
        notes = [parse_xml(part.blob) for part in document.part.related_parts.values() if part.partname in _NOTES]
        named = sorted((part.partname, part.blob) for part in document.part.related_parts.values())
        others = [(kind[kind.lastindex or 0], parse_xml(xml)) for name, xml in named if (kind := _BESIDE.match(name))]
        comments = [one for name, xml in named if name == "/word/comments.xml" for one in parse_xml(xml)]
    except Malformed:
        raise
    except (zipfile.BadZipFile, OpcError, KeyError, ValueError, SyntaxError) as error:
        raise Malformed(None, "it is not a Word document, or has a password. Save it again as .docx.") from error
    styles = {style.style_id: (style.name or "").lower() for style in document.styles}
    blocks = list(_blocks([document.element, *notes], styles))
    for kind, words in dict.fromkeys(_beside([document.element, *notes], others)):  # sections repeat their headers
        if text := " ".join(words.split()):
            start = blocks[-1].end + 1 if blocks else 0
            blocks.append(aside(start, start + len(text), text, kind))
    return [*blocks, *(unread("comment") for _ in comments)]
