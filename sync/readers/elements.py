"""XML that is read whole, with the places of its elements."""

import re
from typing import Any

from lxml import etree  # pyright: ignore[reportAttributeAccessIssue]

from .blocks import Malformed

_PASSED = r"<!--.*?-->|<!\[CDATA\[.*?\]\]>|<\?.*?\?>"
_ATTRIBUTES = r"""(?=[\s/>])(?:[^<>"']|"[^"]*+"|'[^']*+')*+"""
Places = dict[Any, tuple[int, int]]


def xml_root(source: str) -> Any:
    parser = etree.XMLParser(encoding="utf-8", resolve_entities="internal", remove_comments=True, remove_pis=True)
    try:
        return etree.fromstring(source.encode(), parser)
    except etree.XMLSyntaxError as error:
        cause = error.msg.partition(", line")[0]
        raise Malformed(error.lineno, f"the XML is not well-formed ({cause}). Mend it.") from error


def content_places(source: str, root: Any, *names: str) -> Places:
    """Where the content stands of each element of these names. The parser keeps only lines."""
    tags = re.finditer(rf"{_PASSED}|<({'|'.join(names)}){_ATTRIBUTES}>", source, re.DOTALL)
    found: Places = dict.fromkeys(root.iter(*names), (0, 0))
    for element, tag in zip(found, (tag for tag in tags if tag[1])):
        end = source.find(f"</{element.tag}", tag.end()) if element.text or len(element) else 0
        found[element] = tag.end(), max(tag.end(), end)
    return found
