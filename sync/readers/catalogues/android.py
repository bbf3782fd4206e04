"""The strings of Android's resources, without those that are not translatable or only name another."""

import re
from collections.abc import Iterator
from typing import Any

from lxml import etree  # pyright: ignore[reportAttributeAccessIssue]

from ..blocks import Block, Malformed

_ESCAPE = re.compile(r'\\u([\da-fA-F]{4})|\\(.)|"', re.DOTALL)
_TAG = re.compile(r"""<!--.*?-->|<!\[CDATA\[.*?\]\]>|<(string|item)(?=[\s/>])(?:[^<>"']|"[^"]*+"|'[^']*+')*+>""", re.S)
_VARIANTS = ("product", "{http://schemas.android.com/apk/res/android}featureFlag")


def _text(element: Any) -> str:
    def unescaped(found: re.Match[str]) -> str:
        return chr(int(found[1], 16)) if found[1] else " " if found[2] in ("n", "t") else found[2] or ""

    text = _ESCAPE.sub(unescaped, "".join(element.itertext()))
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _root(source: str) -> Any:
    parser = etree.XMLParser(encoding="utf-8", resolve_entities="internal", remove_comments=True)
    try:
        root = etree.fromstring(source.encode(), parser)
    except etree.XMLSyntaxError as error:
        cause = error.msg.partition(", line")[0]
        raise Malformed(error.lineno, f"the XML is not well-formed ({cause}). Mend it.") from error
    if root.tag != "resources":
        raise Malformed(None, f"of XML only Android's <resources> are read, and this has <{root.tag}>.")
    return root


def android_entries(source: str) -> Iterator[Block]:
    """The strings for several products, or behind a flag, share a name."""
    root, tags = _root(source), (tag for tag in _TAG.finditer(source) if tag[1])
    places = dict(zip(root.iter("string", "item"), tags))
    for resource in root.iterchildren("string", "plurals", "string-array", "item"):
        kind = resource.get("type") if resource.tag == "item" else resource.tag
        variant = "".join(value for value in map(resource.get, _VARIANTS) if value not in (None, "default"))
        for at, element in enumerate([resource] if kind == "string" else resource.iterchildren("item")):
            key = resource.get("name", "") + ("" if element is resource else f"[{element.get('quantity', at)}]")
            if resource.get("translatable") != "false" and not (element.text or "").startswith(("@", "?")):
                start = places[element].end() if element in places else 0
                end = source.find(f"</{element.tag}", start) if element.text or len(element) else start
                yield Block(start, max(start, end), _text(element), "entry", key, variant=variant)
