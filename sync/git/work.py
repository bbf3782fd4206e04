"""How the files on the disk differ from a commit's."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import PurePosixPath

from ..formats import LARGEST_DOCUMENT
from .moves import by_content, with_like_moves
from .repository import Blob, Change, Repository


def same_text(first: bytes, second: bytes) -> bool:
    """A checkout may have other line endings than its commits."""
    return first.replace(b"\r\n", b"\n") == second.replace(b"\r\n", b"\n")


def _readable(repository: Repository, paths: Sequence[str], endings: set[str]) -> Iterator[tuple[str, bytes]]:
    for path, file in ((one, repository.root / one) for one in paths):
        if file.suffix in endings and file.is_file() and file.stat().st_size <= LARGEST_DOCUMENT:
            yield path, file.read_bytes()


def _added(repository: Repository, paths: Sequence[str], removed: Sequence[Blob]) -> list[Change]:
    """Git sees no move that is not staged, so untracked files are held against the removed ones."""
    endings = {PurePosixPath(path).suffix for path in paths}
    gone = {blob: repository.content(blob) for blob in removed if PurePosixPath(blob.path).suffix in endings}
    origins = dict(by_content(gone, _readable(repository, paths, {PurePosixPath(blob.path).suffix for blob in gone})))
    origins |= {blob.path: blob for blob in removed}
    return [Change("", Blob(path, ""), (origins[path],) if path in origins else (), False) for path in paths]


def work_since(repository: Repository, commit: str, is_ours: Callable[[str], bool]) -> dict[str, Blob | None]:
    """What each changed path was then, under whatever name, or None if it is new. Removed paths are among them."""
    tracked = repository.changed_since(commit)
    removed = [one.old[0] for one in tracked if one.is_removal and one.old]
    changes = with_like_moves([*tracked, *_added(repository, list(filter(is_ours, repository.untracked())), removed)])
    found: dict[str, Blob | None] = {old.path: old for one in changes for old in one.old}
    return found | {one.new.path: one.old[0] if one.old else None for one in changes}
