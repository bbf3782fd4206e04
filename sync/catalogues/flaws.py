"""What a reader found wrong with a catalogue's entries, and which of them are left to compare."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...classifier.verdict import Severity
from ..readers.blocks import Block
from .cases import entry_name, matched_cases

_UNUSABLE = ("dropped", "key")


class Flaw(NamedTuple):
    """`side` is 0 in the source and 1 in the translation."""

    side: int
    block: Block
    kind: str = "missing"
    severity: Severity = "error"


def _whole(block: Block) -> tuple[str, str]:
    """A message of Fluent stands or falls with its attributes."""
    return block.name.partition(".")[0] if block.syntax == "fluent" else entry_name(block), block.variant


def comparable(sources: Sequence[Block], targets: Sequence[Block]) -> tuple[Sequence[Block], Sequence[Block]]:
    """The entries to pair: not those that either file locks, or has in a form that the program drops."""
    gone = {(one.name, one.variant) for one in (*sources, *targets) if one.role in ("locked", "dropped")}
    first, second = ([b for b in side if b.role == "entry" and _whole(b) not in gone] for side in (sources, targets))
    return matched_cases(first, second)


def flaws(sources: Sequence[Block], targets: Sequence[Block]) -> Iterator[Flaw]:
    """One that both files have is the translation's.

    A reference to what the file lacks is sound if the source makes it too. Where the source refers to other files, it
    may be sound all the same. A source with a bare apostrophe is for Compose, and not for Android's compiler.
    """
    outside = {one.text for one in sources if one.role == "reference"}
    is_compiled = not any(one.role == "apostrophe" for one in sources)
    own = {one.name for one in targets if one.role in _UNUSABLE}
    yield from (Flaw(0, one) for one in sources if one.role in _UNUSABLE and one.name not in own)
    for block in targets:
        if block.role in _UNUSABLE:
            yield Flaw(1, block)
        elif block.role == "reference" and block.text not in outside:
            yield Flaw(1, block, "placeholder", "warning" if outside else "error")
        elif block.role == "apostrophe" and is_compiled:
            yield Flaw(1, block, "placeholder")
