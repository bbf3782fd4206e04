"""The moves that git takes for one file removed and another added."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product

from rapidfuzz.distance import Postfix, Prefix

from .repository import Blob, Change

_KEPT = 0.5  # the share of its lines that a moved file keeps, as git has it
_COMMON = 50  # files; a line that more of them have tells none from another
_MOST_PAIRS = 100_000  # of a removed and an added file, in one commit


def _renaming(old: str, new: str) -> tuple[str, str]:
    """What is left of two paths without the start and the end that they share."""
    start = Prefix.similarity(old, new)
    end = Postfix.similarity(old[start:], new[start:])
    return old[start : len(old) - end], new[start : len(new) - end]


def with_like_moves(changes: Sequence[Change]) -> Sequence[Change]:
    """A page that was rewritten as it moved is known by its translations, which moved in the same way."""
    known = {_renaming(old.path, one.new.path) for one in changes for old in one.old if old.path != one.new.path}
    removed = [one.old[0] for one in changes if one.is_removal and one.old]
    added = [one for one in changes if not one.old]
    if not known or len(removed) * len(added) > _MOST_PAIRS:
        return changes
    origins = {one: old for one, old in product(added, removed) if _renaming(old.path, one.new.path) in known}
    return [one._replace(old=(origins[one],)) if one in origins else one for one in changes]


def by_content(gone: Mapping[Blob, bytes], new: Iterable[tuple[str, bytes]]) -> Iterator[tuple[str, Blob]]:
    """For each new file that has most of a removed one's lines, that one."""
    old, holders = {blob: {*content.splitlines()} - {b""} for blob, content in gone.items()}, defaultdict(list)
    for blob, lines in old.items():
        for line in lines:
            holders[line].append(blob)
    for path, content in new:
        lines = {*content.splitlines()} - {b""}
        near = {blob for line in lines if len(own := holders.get(line, ())) <= _COMMON for blob in own}
        shares = [(len(lines & old[one]) / max(len(lines), len(old[one])), one) for one in near]
        if shares and max(shares)[0] >= _KEPT:
            yield path, max(shares)[1]
