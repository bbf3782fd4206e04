"""The text of an element of TMX or XLIFF, with its inline codes."""

import re
from collections.abc import Iterator
from itertools import count
from typing import Any

from ..blocks import Code
from .messages import Text

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_STANDING, _CLOSING, _ENCLOSING = ("x", "ph"), ("ept", "ex", "ec"), ("g", "pc")
_PAIRED = ("bpt", "it", "ut", "bx", "sc", *_CLOSING)
_FORMATTING = re.compile(r"(?:lb|pb|xlf:(?:[lp]b|[biu])|fmt|image|LINE_BREAK(?:_\d+)?)$|</?\w")
_HALF = re.compile(r"(START|CLOSE)_(\w+?)(?:_\d+)?")  # Angular's names for the two ends of an element
_LINK = re.compile(r"(?:link|x-a|START_LINK(?:_\d+)?)$|<a\s")
_KINDS = ("ctype", "type", "subType", "id", "equiv")


def _tag(element: Any) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else "ut"


def _shown(element: Any, numbers: Iterator[int]) -> str:
    """What the prose has for a code. Baselines hold that prose, so this does not say which codes must stay."""
    signs = (*(element.get(name, "") for name in _KINDS), element.text or "")
    is_hidden = any(_FORMATTING.match(one) or one.startswith(("START_", "CLOSE_", "TAG_")) for one in signs)
    if is_hidden or element.get("canDelete") == "yes":
        return " "
    name = element.get("equiv") or element.get("id") or element.get("x") or str(next(numbers))
    return "{" + re.sub(r"\W", "_", name, flags=re.ASCII) + "}"


def _native(element: Any) -> str:
    """Without the text of its `<sub>`, which is translated. XLIFF 2 keeps it apart, in the unit."""
    if name := element.get("dataRef") or element.get("dataRefStart"):
        data = (one for unit in element.iterancestors("{*}unit") for one in unit.iterfind("{*}originalData/{*}data"))
        return next((one.text or "" for one in data if one.get("id") == name), "")
    return "" if _tag(element) in _ENCLOSING else (element.text or "") + "".join(one.tail or "" for one in element)


def _code(element: Any, shown: str, halves: set[tuple[str, str]]) -> Code:
    """A value or a link must stay, unless `canDelete` says otherwise. Formatting may go, if both its halves do."""
    tag, native, equiv = _tag(element), _native(element), element.get("equiv") or element.get("equivStart", "")
    own = next(filter(None, map(element.get, ("copyOf", "id", "startRef", "x"))), "")
    signs = [native, *(element.get(name, "") for name in (*_KINDS, "equiv-text", "disp", "equivStart"))]
    half, pair = _HALF.fullmatch(equiv or own), "" if tag in _STANDING else element.get("rid", own)
    if half and {("START", half[2]), ("CLOSE", half[2])} <= halves:
        pair = half[2]
    is_value = tag in _STANDING and not pair and not any(map(_FORMATTING.match, signs))
    must_stay = {"yes": False, "no": True}.get(element.get("canDelete"), is_value or any(map(_LINK.match, signs)))
    label = shown.strip() or (f'<{tag} id="{own}">' if own else native or f"<{tag}>")
    is_whole = bool(native) or not own or element.get("subType", "").startswith("xlf:")
    name = own or (native if is_value else "".join(native.split()[:1])) or label
    may_repeat = "no" not in (element.get("canCopy"), element.get("clone"))
    return Code(f"/{name}" if tag in _CLOSING else name, label, native, equiv, pair, must_stay, may_repeat, is_whole)


def _inline(element: Any, numbers: Iterator[int]) -> Iterator[tuple[str, Any]]:
    """Each piece of the prose, with the code that it stands for."""
    yield element.text or "", None
    for child in element:
        if (tag := _tag(child)) in _STANDING:
            yield _shown(child, numbers), child
        elif tag in _PAIRED:
            yield "\0", child if isinstance(child.tag, str) else None
        else:
            yield "", child if tag in _ENCLOSING else None
            yield from _inline(child, numbers)
        yield child.tail or "", None


def inline_text(element: Any, beside: Any) -> Text:
    if element is None:
        return Text("", (beside.sourceline,) * 2)
    pieces = list(_inline(element, count(1)))
    text = re.sub(r"(?<=[.!?:])\0+(?=\w)", " ", "".join(piece for piece, _ in pieces)).replace("\0", "")
    last = max(one.sourceline for one in element.iter()) + "".join(element.itertext()).count("\n")
    codes = [(code, piece.strip("\0")) for piece, code in pieces if code is not None]
    names = (_HALF.fullmatch(code.get("equiv") or code.get("id", "")) for code, _ in codes)
    halves = {(found[1], found[2]) for found in names if found}
    return Text(" ".join(text.split()), (element.sourceline, last), tuple(_code(*one, halves) for one in codes))


def sub_texts(source: Any, target: Any) -> Iterator[tuple[str, Text, Text]]:
    """Each `<sub>`, which is a text inside a native code, by that code's id and with its translation."""

    def named(element: Any) -> dict[str, Any]:
        found = () if element is None else element.iter("{*}sub")
        return {f"{one.getparent().get('id', '')}.{one.getparent().index(one) + 1}": one for one in found}

    theirs = named(target)
    for name, sub in named(source).items():
        yield name, inline_text(sub, sub), inline_text(theirs.get(name), sub)
