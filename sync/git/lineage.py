"""The versions of each file, through renames and merges, from one reading of the log."""

import bisect
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from .moves import with_like_moves
from .repository import Blob, Change, Repository


class Version(NamedTuple):
    """What a commit made of a file. `parents` are the places, in its lineage, of the versions that it was made from."""

    commit: str
    blob: Blob
    parents: tuple[int, ...]


def is_within(path: str, folders: Sequence[str]) -> bool:
    return any(folder in (".", path) or path.startswith(f"{folder}/") for folder in folders)


def widened(folders: Sequence[str], paths: Iterable[str]) -> list[str]:
    """With the top folder of each path that lies outside them."""
    return [*folders, *sorted({path.partition("/")[0] for path in paths if not is_within(path, folders)})]


def _log(repository: Repository, folders: Sequence[str], since: str | None) -> list[Change]:
    """A file that was moved into the folders has its earlier history outside them."""
    commits = groupby(repository.log(folders, since), lambda change: change.commit)
    changes = [change for _, own in commits for change in with_like_moves(list(own))]
    moves = ((old.path, one.new.path) for one in changes for old in one.old if old.path != one.new.path)
    wider = widened(folders, (old for old, new in moves if is_within(new, folders)))
    return _log(repository, wider, since) if len(wider) > len(folders) else changes


class Lineages:
    """Of the files in these folders, back to the commit `since` if there is one."""

    def __init__(self, repository: Repository, folders: Sequence[str], since: str | None = None) -> None:
        self._changes, self._making = _log(repository, folders, since), defaultdict[Blob, list[int]](list)
        for at, change in enumerate(self._changes):
            self._making[change.new].append(at)

    def _made(self, blobs: Sequence[Blob], after: int) -> list[int]:
        """For each, the next change in the log that gave it."""
        places = (self._making.get(blob, []) for blob in blobs)
        return [at for own in places for at in own[bisect.bisect(own, after) :][:1]]

    def _parents(self, at: int) -> list[int]:
        """A file that comes back goes on from where it was removed."""
        change = self._changes[at]
        for removal in () if change.old else self._made([Blob(change.new.path, "0" * len(change.new.id))], at):
            return self._made(self._changes[removal].old, removal)
        return self._made(change.old, at)

    def of(self, blob: Blob) -> list[Version]:
        """A committed file's versions, its own first. None comes after one that it was made from."""
        parents, waiting = dict[int, list[int]](), self._made([blob], -1)
        while waiting:
            if (at := waiting.pop()) not in parents:
                parents[at] = self._parents(at)
                waiting += parents[at]
        places = {at: place for place, at in enumerate(sorted(parents))}
        return [
            Version(self._changes[at].commit, self._changes[at].new, tuple(places[one] for one in parents[at]))
            for at in places
        ]
