"""What a reader gives: blocks of prose, each with the stretch of the source that holds it."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate
from typing import NamedTuple

from ...errors import InputError

GLOSS = "gloss"
"""How the name starts of an aside that explains a term, as the title of an `<abbr>` does."""


class Code(NamedTuple):
    """An inline code of XLIFF or TMX. `label` is what the prose has for it, or else its tag."""

    id: str
    label: str
    native: str = ""
    equiv: str = ""
    pair: str = ""
    """What the two halves of a pair share."""
    must_stay: bool = False
    may_repeat: bool = True
    is_whole: bool = False
    """Whether it can be merged back without a counterpart in the source."""


class Block(NamedTuple):
    """Neighbours with the same `start` and `end` stand there one after the other.

    `role` is `paragraph`, `heading`, `item`, `cell` or `cue`; `title` or `description` for a page's own; `label` for
    the title of a box, which a translation may add or leave out; `entry` in a catalogue; `attribute`; or `code`
    and `unread`, which are no prose. A catalogue also has what is `locked` against translation and, with a `fault`,
    an entry that is `dropped` at run time, a `key` that is misread, a `reference` to what the file lacks, or a text
    with a bare `apostrophe`.
    """

    start: int
    end: int
    text: str
    role: str = "paragraph"
    name: str = ""
    """A heading's anchor, an entry's key, the language of code, or what it is that was not read."""
    cell: tuple[int, int] | None = None
    """A number that only this row has, and the column."""
    seconds: tuple[float, float] | None = None
    links: tuple[str, ...] = ()
    variant: str = ""
    """What tells apart the entries that have one key."""
    is_aside: bool = False
    """Whether it stands beside the running text, and is aligned only with others that do."""
    syntax: str = ""
    """Of an entry, where its format says: a name in `catalogues/choosing.py`."""
    codes: tuple[Code, ...] = ()
    may_lack: tuple[str, ...] = ()
    """What an entry can do without: a `translation`, a `source`, plural `forms`, `arguments`, or a sound `format`."""
    case: tuple[str, ...] = ()
    """When the program takes this text of an entry: its devices or widths, then a plural's argument, as `%2`."""
    fault: str = ""
    is_draft: bool = False
    """Whether it is not finished, and yet is shown to users. Only what goes wrong at run time is reported of it."""


def aside(start: int, end: int, text: str, name: str) -> Block:
    """An image's text, a tooltip, a page's footer. Those with the same `name` are paired first."""
    return Block(start, end, text, "attribute", name, is_aside=True)


def unread(what: str, start: int = 0) -> Block:
    """Something that may hold prose, and is counted as not judged."""
    return Block(start, start, "", "unread", what)


class Malformed(InputError):
    """A fault in a source. Whoever opened the file adds its name."""

    def __init__(self, line: int | None, cause: str) -> None:
        super().__init__(f"line {line}: {cause}" if line else cause)

    def named(self, path: object) -> InputError:
        return InputError(f"{path}{',' if str(self).startswith('line ') else ':'} {self}")


@contextmanager
def naming(path: object) -> Iterator[None]:
    """Add the file's name to the faults of its source."""
    try:
        yield
    except Malformed as error:
        raise error.named(path) from error
    except RecursionError as error:
        raise InputError(f"{path} is nested too deeply to be read. Flatten it.") from error


def line_starts(source: str) -> list[int]:
    """The offset of each line, and one past the last."""
    return [0, *accumulate(len(line) + 1 for line in source.split("\n"))]


def code_span(code: str) -> str:
    """Inline code stays in the prose between backticks, where the exact checks know it."""
    return f"`{code}`" if (code := " ".join(code.replace("`", "'").split())) else " "
