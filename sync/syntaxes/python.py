"""Python's `str.format`, by Python's own parser."""

import re
from collections.abc import Iterator
from itertools import count
from string import Formatter

from .parts import Argument, Escape, Part, Parts, Refused, Syntax, arguments, split

_BRACE = re.compile(r"[{}]")


def _takes(value: object, spec: str) -> bool:
    try:
        format(value, re.sub(r"(?<=\d\d)\d+", "", spec))  # a width may ask for gigabytes
    except ValueError:
        return False
    return True


def _type(spec: str) -> str:
    if "{" in spec or (_takes("", spec) and _takes(1, spec)):
        return ""
    if spec.endswith("%") and _takes(1.0, spec):
        return "percent"
    kinds = (kind for kind, value in (("text", ""), ("number", 1.0), ("integer", 1)) if _takes(value, spec))
    return next(kinds, "date" if "%" in spec else spec)


def _parts(text: str, places: Iterator[int]) -> Iterator[Part]:
    at = 0
    for literal, field, spec, conversion in Formatter().parse(text):
        yield from split(literal, _BRACE, lambda found: [Escape(found[0] * 2, found[0])])
        at += len(literal) + len(_BRACE.findall(literal))
        if field is not None:
            end = text.index("}", at + 1 + len(field) + (2 if conversion else 0) + (len(spec) + 1 if spec else 0)) + 1
            if conversion not in (None, "r", "s", "a"):
                raise Refused("raises ValueError", text[at:end])
            name = field if re.match(r"[^.\[]", field) else f"{next(places)}{field}"
            yield Argument(text[at:end], name, _type(spec or ""))
            yield from (Argument("", one.name, "", one.written) for one in arguments(tuple(_parts(spec or "", places))))
            at = end


def _parse(text: str) -> Parts:
    try:
        parts = tuple(_parts(text, count()))
    except ValueError as error:
        raise Refused(f"raises ValueError ({error})") from error
    labels = [one.written or one.shown for one in arguments(parts)]
    if any(re.match(r"\{\d+[}.\[:!]", one) for one in labels) and any(one[1] in "}.[:!" for one in labels):
        raise Refused("raises ValueError, as some fields are numbered and some are not")
    return parts


BRACES = Syntax(
    "Python",
    _parse,
    unknown="raises KeyError",
    beyond="raises IndexError",
    mistyped="raises ValueError or misprints",
    fits=lambda given, wanted: given == wanted or {given, wanted} <= {"", "number", "integer"},
    needs_arguments=True,
)
