"""What looks like a placeholder, in a message whose syntax is not known. It is what prose is searched for."""

from functools import partial

from ...language.values.literals import literals
from .parts import Argument, Part, Parts, Syntax


def _parse(text: str, signs: str = "%{$#") -> Parts:
    """Only those that start with one of `signs`. They are found inside tags too."""
    parts, done = list[Part](), 0
    for one in literals(text.replace("<", " ")):
        if one.kind == "placeholder" and text[one.start] in signs:
            parts += [text[done : one.start], Argument(text[one.start : one.end], one.value)]
            done = one.end
    return tuple(filter(None, [*parts, text[done:]]))


PLAIN = Syntax("", _parse)
NO_PERCENT, NO_BRACES, TEXT = (Syntax("", partial(_parse, signs=signs)) for signs in ("{$#", "%$", ""))
