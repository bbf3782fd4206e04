"""The strings of Android's resources, without those that are not translatable."""

import re
from collections.abc import Iterator
from typing import Any

from ..blocks import Block, Malformed
from ..elements import content_places, xml_root

_ESCAPE = re.compile(r'\\u([\da-fA-F]{4})|\\(.)|"', re.DOTALL)
_QUOTED = re.compile(r'\\.|"(?:[^"\\]|\\.)*+"?', re.DOTALL)
_VARIANTS = ("product", "{http://schemas.android.com/apk/res/android}featureFlag")
_LINT = {
    "MissingTranslation": "translation",
    "ExtraTranslation": "source",
    "MissingQuantity": "forms",
    **dict.fromkeys(("ImpliedQuantity", "StringFormatCount"), "arguments"),
    **dict.fromkeys(("StringFormatInvalid", "StringFormatMatches"), "format"),
}
"""What a string may lack where a check is switched off."""
_IGNORE = "{http://schemas.android.com/tools}ignore"


def _text(element: Any) -> str:
    def unescaped(found: re.Match[str]) -> str:
        return chr(int(found[1], 16)) if found[1] else " " if found[2] in ("n", "t") else found[2] or ""

    text = _ESCAPE.sub(unescaped, "".join(element.itertext()))
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _ignores(element: Any, check: str) -> bool:
    """Whether it, or an element around it, switches this check of Android's lint off."""
    listed = " ".join(one.get(_IGNORE, "") for one in (element, *element.iterancestors()))
    return not {"all", check.lower()}.isdisjoint(re.findall(r"\w+", listed.lower()))


def _is_translatable(element: Any) -> bool:
    return not any(one.get("translatable") == "false" for one in (element, *element.iterancestors()))


def _links(element: Any) -> Iterator[str]:
    """The program finds an annotation by its attributes."""
    yield from filter(None, (one.get("href") for one in element.iter("a")))
    yield from (f'<annotation {name}="{value}">' for one in element.iter("annotation") for name, value in one.items())


def _blocks(element: Any, block: Block) -> Iterator[Block]:
    """A string that only names another is held against nothing."""
    if (element.text or "").lstrip().startswith(("@", "?")):
        yield block._replace(role="locked", may_lack=("translation",))
        return
    waived = tuple(lack for check, lack in _LINT.items() if _ignores(element, check))
    yield block._replace(links=tuple(_links(element)), syntax="android", may_lack=waived)
    if "'" in _QUOTED.sub("", "".join(element.itertext())):
        yield block._replace(role="apostrophe", fault="Android's compiler refuses a bare apostrophe. Write it as \\'")


def android_entries(source: str) -> Iterator[Block]:
    """The strings for several products, or behind a flag, share a name."""
    if (root := xml_root(source)).tag != "resources":
        raise Malformed(None, f"of XML only Android's <resources> are read, and this has <{root.tag}>.")
    places = content_places(source, root, "string", "item")
    for resource in root.iterchildren("string", "plurals", "string-array", "item"):
        kind = resource.get("type") if resource.tag == "item" else resource.tag
        variant = "".join(value for value in map(resource.get, _VARIANTS) if value not in (None, "default"))
        for at, element in enumerate([resource] if kind == "string" else resource.iterchildren("item")):
            key = resource.get("name", "") + ("" if element is resource else f"[{element.get('quantity', at)}]")
            if _is_translatable(element):
                yield from _blocks(element, Block(*places[element], _text(element), "entry", key, variant=variant))
