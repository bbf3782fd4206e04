"""The blocks of a Word document with its notes, as it reads with its tracked changes accepted."""

import io
import zipfile
from collections.abc import Iterator
from typing import Any

import docx
from docx.opc.exceptions import OpcError
from docx.oxml import parse_xml
from docx.oxml.ns import qn

from ..blocks import Block, Malformed

_LARGEST_XML = 200_000_000
_NOTES = ("/word/footnotes.xml", "/word/endnotes.xml")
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


def docx_blocks(content: bytes) -> list[Block]:
    """Their places are those in a text with one of them on each line."""
    try:
        parts = zipfile.ZipFile(io.BytesIO(content)).infolist()
        if sum(part.file_size for part in parts if part.filename.endswith(".xml")) > _LARGEST_XML:
            raise Malformed(None, f"it unpacks to over {_LARGEST_XML // 10**6} MB of XML. Split it.")
        document = docx.Document(io.BytesIO(content))
        notes = [parse_xml(part.blob) for part in document.part.related_parts.values() if part.partname in _NOTES]
    except Malformed:
        raise
    except (zipfile.BadZipFile, OpcError, KeyError, ValueError, SyntaxError) as error:
        raise Malformed(None, "it is not a Word document, or has a password. Save it again as .docx.") from error
    styles = {style.style_id: (style.name or "").lower() for style in document.styles}
    return list(_blocks([document.element, *notes], styles))
