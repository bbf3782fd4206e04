"""The interpolation of Ruby's I18n, which Rails uses: `%{name}` and `%<name>d`. A lone percent sign is text."""

import re

from .parts import Argument, Escape, Part, Syntax, split

_PATTERN = re.compile(r"%%|%\{([\w|]+)\}|%<(\w+)>[-+ #0]*[0-9]*\.?[0-9]*([bBdiouxXeEfgGcps])")


def _read(found: re.Match[str]) -> list[Part]:
    if found[0] == "%%":
        return [Escape("%%", "%")]
    kind = "" if found[1] or found[3] in "ps" else "number"
    return [Argument(found[0], found[1] or found[2], kind, "" if found[1] else f"%{{{found[2]}}}")]


RUBY = Syntax(
    "Ruby",
    lambda text: split(text, _PATTERN, _read),
    unknown="raises an error for the missing argument",
    mistyped="raises ArgumentError unless it is a number",
    fits=lambda given, wanted: wanted in (given, ""),
)
