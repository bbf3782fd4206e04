"""What a syntax makes of a message: its text, its arguments and its choices."""

import operator
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Argument:
    """A value that the program fills in. One that is known by its place has that number for a name.

    Where one directive takes several values, the further ones are not `written`, and `shown` is what to call them.
    """

    written: str
    name: str
    type: str = ""
    """What the value must be, or how it is printed. Empty where any will do."""
    shown: str = ""
    """What the judge reads, where it would take `written` for words."""
    is_optional: bool = False
    """Whether a translation may leave it out. It then stands in for no other of its name."""


@dataclass(frozen=True)
class Escape:
    """Characters that print as others, as `%%` does."""

    written: str
    prints: str
    is_slip: bool = False
    """Whether an apostrophe that was meant to be read quotes them."""


@dataclass(frozen=True)
class Choice:
    """`kind` is `plural`, `ordinal` or `select`. A plural's selectors are CLDR's categories, or exact, as `=0` is."""

    name: str
    kind: str
    branches: Mapping[str, "Parts"]
    default: str = "other"
    offset: float = 0


Part = str | Argument | Escape | Choice
Parts = tuple[Part, ...]


class Refused(Exception):
    """The runtime cannot use the message. `outcome` is what it does then, and `written` the characters at fault."""

    def __init__(self, outcome: str, written: str = "") -> None:
        super().__init__(outcome)
        self.outcome, self.written = outcome, written


@dataclass(frozen=True)
class Syntax:
    """`runtime` is the subject of each outcome: "Python" "raises KeyError". Else a finding says what is printed."""

    runtime: str
    parse: Callable[[str], Parts]
    unknown: str = ""
    """The outcome of a named argument that the program does not give."""
    beyond: str = ""
    """Of a place past the last argument."""
    unused: str = ""
    """Of a place that is left over."""
    mistyped: str = ""
    """Of an argument of another type."""
    fits: Callable[[str, str], bool] = operator.eq
    """Whether a value of the source's type may be printed as the translation's."""
    needs_arguments: bool = False
    """Whether programs show a message that has none as it stands."""
    stray: str = ""
    """A character that the runtime prints as it stands, and that `msgfmt -c` refuses."""
    gives_all: bool = False
    """Whether a translation may ask for what its source does not."""
    chooses_freely: bool = False
    """Whether each language makes its own choices, by any value and with the branches that it wants."""


def split(text: str, pattern: re.Pattern[str], read: Callable[[re.Match[str]], Iterable[Part]]) -> Parts:
    """The parts of a message in which `pattern` finds all that is not plain text."""
    parts, done = list[Part](), 0
    for found in pattern.finditer(text):
        parts += [text[done : found.start()], *read(found)]
        done = found.end()
    return tuple(filter(None, [*parts, text[done:]]))


def every_part(parts: Parts) -> Iterator[Part]:
    """With those of all branches."""
    for part in parts:
        yield part
        for branch in part.branches.values() if isinstance(part, Choice) else ():
            yield from every_part(branch)


def arguments(parts: Parts) -> list[Argument]:
    return [part for part in every_part(parts) if isinstance(part, Argument)]


def choices(parts: Parts) -> list[Choice]:
    return [part for part in every_part(parts) if isinstance(part, Choice)]


def written(parts: Parts) -> str:
    """The text of parts among which is no choice."""
    return "".join(part if isinstance(part, str) else part.written for part in parts if not isinstance(part, Choice))
