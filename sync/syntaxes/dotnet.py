"""The composite format of .NET: `{0}`, `{1,-8:N2}`."""

import re
from collections.abc import Iterator

from .parts import Argument, Escape, Part, Refused, Syntax, split

_PATTERN = re.compile(
    r"\{\{|\}\}|\{(?P<place>[0-9]{1,7}) *(?:, *-?[0-9]+ *)?(?::(?P<format>[^{}]*))?\}|[{}][^\s{}]*\}?"
)
_TYPES = {"c": "currency", "p": "percent"}


def _read(found: re.Match[str]) -> Iterator[Part]:
    if found[0] in ("{{", "}}"):
        yield Escape(found[0], found[0][0])
    elif found["place"]:
        place, kind = str(int(found["place"])), _TYPES.get((found["format"] or "").lower().rstrip("0123456789"), "")
        yield Argument(found[0], place, kind, "" if found[0] == f"{{{place}}}" else f"{{{place}}}")
    else:
        raise Refused("throws FormatException", found[0])


DOTNET = Syntax(
    ".NET",
    lambda text: split(text, _PATTERN, _read),
    beyond="throws FormatException",
    mistyped="prints another kind of amount",
    needs_arguments=True,
)
