"""The strings of Android's resources, without those that are not translatable or only name another."""

import re
from collections.abc import Iterator
from typing import Any

from lxml import etree  # pyright: ignore[reportAttributeAccessIssue]

from ..blocks import Block, Malformed, line_starts

_ESCAPE = re.compile(r'\\u([\da-fA-F]{4})|\\(.)|"', re.DOTALL)


def _text(element: Any) -> str:
    def unescaped(found: re.Match[str]) -> str:
        return chr(int(found[1], 16)) if found[1] else " " if found[2] in ("n", "t") else found[2] or ""

    text = _ESCAPE.sub(unescaped, "".join(element.itertext()))
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def android_entries(source: str) -> Iterator[Block]:
    parser = etree.XMLParser(encoding="utf-8", resolve_entities="internal", remove_comments=True)
    try:
        root, lines = etree.fromstring(source.encode(), parser), line_starts(source)
    except etree.XMLSyntaxError as error:
        cause = error.msg.partition(", line")[0]
        raise Malformed(error.lineno, f"the XML is not well-formed ({cause}). Mend it.") from error
    if root.tag != "resources":
        raise Malformed(None, f"of XML only Android's <resources> are read, and this has <{root.tag}>.")
    for resource in root.iterchildren("string", "plurals", "string-array"):
        for at, element in enumerate([resource] if resource.tag == "string" else resource.iterchildren("item")):
            key = resource.get("name", "") + f"[{element.get('quantity', at)}]" * (element is not resource)
            start, is_reference = lines[element.sourceline - 1], (element.text or "").startswith(("@", "?"))
            if resource.get("translatable") != "false" and not is_reference:
                end = source.find(f"</{element.tag}", start)
                yield Block(start, max(start, end), _text(element), "entry", key)
