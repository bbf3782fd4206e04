"""A string with its translation, as translators' files hold them."""

from typing import NamedTuple

from ....errors import LanguageError
from ....language.codes import language_code
from ..blocks import Block, Code

Lines = tuple[int, int]
"""The first line and the last, from 1."""


class Text(NamedTuple):
    text: str
    lines: Lines
    codes: tuple[Code, ...] = ()


class Message(NamedTuple):
    """`sources` are the singular and any plural, and `targets` the translation's forms."""

    id: str
    sources: list[Text]
    targets: list[Text]
    langs: str | None
    """As the file declares them."""
    key: str = ""
    """What tells it from the file's other messages, and stays when they move."""
    is_fuzzy: bool = False
    numbers: tuple[list[int], ...] = ()
    """For each form that the language has, some of the numbers that take it."""
    notes: tuple[tuple[str, str], ...] = ()
    syntax: str = ""
    """As a `Block`'s, or a PO entry's format flags."""
    blocks: tuple[list[Block], list[Block]] | None = None
    """The sources and the targets as a catalogue's entries, where forms go by their names and not by their order."""
    is_shipped: bool = False
    """Whether the program shows it even while it is fuzzy."""
    skipped: str = ""
    """What it is, if it cannot be judged and is only counted."""
    previous: tuple[str, ...] = ()
    """The sources that a fuzzy one was translated from."""


def declared_code(name: str) -> str:
    """A language that is not known is refused only if it comes to be used."""
    try:
        return language_code(name)
    except LanguageError:
        return name
