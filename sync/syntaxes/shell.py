"""The variables that gettext's `eval_gettext` fills in: `$NAME` and `${NAME}`."""

import re

from .parts import Argument, Part, Refused, Syntax, split

_PATTERN = re.compile(r"\$(?:([A-Za-z_]\w*)|\{([A-Za-z_]\w*)\}|\S?)", re.ASCII)


def _read(found: re.Match[str]) -> list[Part]:
    if not (name := found[1] or found[2]):
        raise Refused("takes a dollar sign only before a variable's name", found[0])
    return [Argument(found[0], name, shown=f"${{{name}}}")]


SHELL = Syntax("gettext", lambda text: split(text, _PATTERN, _read), needs_arguments=True)
