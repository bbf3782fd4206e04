"""Qt's `%1` and `%n`. Any other percent sign is text."""

import re

from .parts import Argument, Part, Syntax, split

_PATTERN = re.compile(r"%L?(n|[0-9][0-9]?+(?!0))")  # Turkish writes 100% as %100


def _read(found: re.Match[str]) -> list[Part]:
    name = found[1].lstrip("0") or "0"
    return [Argument(found[0], name, shown=f"{{{name}}}")]


QT = Syntax("Qt", lambda text: split(text, _PATTERN, _read), needs_arguments=True)
