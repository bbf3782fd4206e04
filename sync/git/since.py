"""What has changed since a commit: the check of a pull request."""

from collections.abc import Sequence
from pathlib import Path

from ...errors import InputError
from ..checker import Files
from ..edits.earlier import NO_HISTORY, Earlier, History
from ..formats import LARGEST_MEMORY, read_content
from .checkout import Checkout
from .repository import DEEPEN, Repository
from .work import same_text


def base_of(repository: Repository, name: str) -> str:
    """Where the checkout left that commit's line, so that what others did there since is not taken for its work."""
    if not (commit := repository.commit(name)):
        remedy = f"This clone is shallow. {DEEPEN}" if repository.is_shallow else "Fetch it, or give one that it has."
        raise InputError(f"--since: git knows no commit {name!r}. {remedy}")
    if not (base := repository.fork_point(commit)):
        remedy = f"This clone is shallow. {DEEPEN}" if repository.is_shallow else "Give one that it descends from."
        raise InputError(f"--since: the checkout has no commit in common with {name!r}. {remedy}")
    return base


def _then(checkout: Checkout, place: str | Path, file: Path | None) -> tuple[bytes, bool]:
    """A file's content at the base, and whether it has changed. Line endings alone are no change."""
    then, today = checkout.was(place), read_content(file, LARGEST_MEMORY) if file else b""
    return (today, False) if same_text(then, today) else (then, True)


def has_changed(checkout: Checkout, places: Sequence[str | Path], files: Files) -> bool:
    """`places` say where each file is, or would be. One that git has no history of may have changed."""
    if not all(checkout.is_tracked(file) for file in files if file):
        return True
    return any(checkout.is_changed(place) and _then(checkout, place, file)[1] for place, file in zip(places, files))


def changes(checkout: Checkout, places: Sequence[str | Path], files: Files) -> History:
    """Of a source and its translation. Where git has no history of one, both are judged whole."""
    if not all(checkout.is_tracked(file) for file in files if file):
        return NO_HISTORY
    source, translation = (_then(checkout, *own)[0] for own in zip(places, files))
    return History([Earlier(source, translation=translation)], only_changes=True)
