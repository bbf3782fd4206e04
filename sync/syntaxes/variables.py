"""Names that are replaced as text: Symfony's `%name%`, a browser extension's `$NAME$`, `eval_gettext`'s `${NAME}`."""

import re

from .parts import Argument, Part, Refused, Syntax, split

WITH_PERCENT = r"%(?:[A-Za-z_][A-Za-z\d_.]++|[1-9n])%|(?<![\w%])%[a-z][a-z_]{3,}+"
"""Boost numbers them, and Drupal has no second sign."""
_PERCENT, _DOLLAR = re.compile(WITH_PERCENT, re.ASCII), re.compile(r"\$\$|\$(\w+)\$|\$([1-9])", re.ASCII)
_SHELL = re.compile(r"\$(?:([A-Za-z_]\w*)|\{([A-Za-z_]\w*)\}|\S?)", re.ASCII)


def _shell(found: re.Match[str]) -> list[Part]:
    if not (name := found[1] or found[2]):
        raise Refused("takes a dollar sign only before a variable's name", found[0])
    return [Argument(found[0], name, shown=f"${{{name}}}")]


def _percent(found: re.Match[str]) -> list[Part]:
    name = found[0].strip("%")
    return [Argument(found[0], name, "enclosed" if found[0][-1] == "%" else "", f"{{{name}}}")]


def _dollar(found: re.Match[str]) -> list[Part]:
    """Capitals make no difference."""
    name = (found[1] or found[2] or "").lower()
    return [Argument(found[0], name, shown=f"{{{name}}}") if name else found[0]]


SHELL = Syntax("gettext", lambda text: split(text, _SHELL, _shell), needs_arguments=True)
PERCENT = Syntax(
    "the program", lambda text: split(text, _PERCENT, _percent), mistyped="does not replace it", needs_arguments=True
)
EXTENSION = Syntax(
    "the browser", lambda text: split(text, _DOLLAR, _dollar), unknown="has no such placeholder", needs_arguments=True
)
