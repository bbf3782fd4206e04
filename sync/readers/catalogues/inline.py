"""The text of an element of TMX or XLIFF, with its inline codes."""

import re
from collections.abc import Iterator
from itertools import count
from typing import Any

from .messages import Text

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_STANDING, _PAIRED = ("x", "ph"), ("bpt", "ept", "it", "ut", "bx", "ex", "sc", "ec")
_FORMATTING = re.compile(r"^(?:lb|pb|xlf:[lp]b|fmt|image)$|^(?:START|CLOSE|TAG)_|^LINE_BREAK|^</?\w")


def _code(element: Any, numbers: Iterator[int]) -> str:
    """A code that stands for a value becomes a placeholder, so that its loss is found. Formatting is left out."""
    signs = (*(element.get(name, "") for name in ("ctype", "type", "subType", "id", "equiv")), element.text or "")
    if any(map(_FORMATTING.search, signs)) or element.get("canDelete") == "yes":
        return " "
    name = element.get("equiv") or element.get("id") or element.get("x") or str(next(numbers))
    return "{" + re.sub(r"\W", "_", name, flags=re.ASCII) + "}"


def _inline(element: Any, numbers: Iterator[int]) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        tag = child.tag.rpartition("}")[2] if isinstance(child.tag, str) else "ut"
        if tag in _STANDING:
            yield _code(child, numbers)
        elif tag in _PAIRED:
            yield "\0"
        else:
            yield from _inline(child, numbers)
        yield child.tail or ""


def inline_text(element: Any, beside: Any) -> Text:
    if element is None:
        return Text("", (beside.sourceline,) * 2)
    text = re.sub(r"(?<=[.!?:])\0+(?=\w)", " ", "".join(_inline(element, count(1)))).replace("\0", "")
    last = max(one.sourceline for one in element.iter()) + "".join(element.itertext()).count("\n")
    return Text(" ".join(text.split()), (element.sourceline, last))
