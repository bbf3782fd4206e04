"""Date patterns, as C, Python and Ruby have them. A language may order and spell the fields as it likes."""

import re
from collections.abc import Iterator

from .parts import Argument, Escape, Part, Refused, Syntax, split

_PATTERN = re.compile(r"%(?:[-_0^#:]*+[0-9]?[EO]?(?P<letter>[A-Za-z+%]))?")
_FIELDS = {
    "year": "YyGgFDxcsv+",
    "month": "mbBhFDxcsv+j",
    "day": "deFDxcsv+j",
    "hour": "HIklTRrXcs+",
    "minute": "MTRrXcs+",
}
_OTHERS = "aACLNpPSuUVwWzZ"
_SURE = re.compile(
    r"%[-_0^]?[YyBHIM](?![A-Za-z]{2}|[0-9])|%[-_0^]?[bma]\b\W{1,3}%-?[de]\b|%-?[de]\b\W{1,3}%[-_0^]?[bm]\b"
)


def _read(found: re.Match[str]) -> Iterator[Part]:
    letter = found["letter"] or "?"
    if letter in "%nt":
        yield Escape(found[0], "%" if letter == "%" else " ")
    elif names := [name for name, letters in _FIELDS.items() if letter in letters]:
        yield Argument(found[0], names[0], shown=f"{{{names[0]}}}")
        yield from (Argument("", name, shown=found[0]) for name in names[1:])
    elif letter in _OTHERS:
        yield Argument(found[0], found[0], shown=" ", is_optional=True)
    else:
        raise Refused("has no such field", found[0])


def is_date_pattern(text: str) -> bool:
    """Whether it has a field that printf lacks, or a month beside a day."""
    return bool(_SURE.search(text)) and "%s" not in text and "://" not in text


STRFTIME = Syntax("strftime", lambda text: split(text, _PATTERN, _read), needs_arguments=True, gives_all=True)
