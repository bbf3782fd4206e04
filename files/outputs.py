"""The files that users ask for. Those of one run take their places together, or none does."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from .ledger import check_ledger
from .storage import StrPath, beside, drafting, finish

_waiting: ContextVar[tuple[ExitStack, dict[Path, Path]] | None] = ContextVar("clte_outputs", default=None)


@contextmanager
def together() -> Iterator[None]:
    """Hold back every `output_file` of the block until the outermost such block has succeeded."""
    if _waiting.get():
        yield
        return
    with ExitStack() as stack:
        token = _waiting.set((stack, drafts := {}))
        try:
            yield
        finally:
            _waiting.reset(token)
        check_ledger()
        _put_in_place(drafts)


@contextmanager
def output_file(path: StrPath) -> Iterator[Path]:
    """A path to write to, as `replacing` gives."""
    with together():
        waiting = _waiting.get()
        assert waiting
        draft, target = waiting[0].enter_context(drafting(path))
        yield draft
        if draft != target:
            finish(draft, target)
            waiting[1][target] = draft


def _set_aside(target: Path) -> Path | None:
    if not target.exists():
        return None
    earlier = beside(target, "old")
    try:
        os.link(target, earlier)
    except OSError:  # a file system without links
        target.rename(earlier)
    return earlier


def _put_in_place(drafts: dict[Path, Path]) -> None:
    """If one rename fails, the files that were there come back."""
    earlier: dict[Path, Path | None] = {}
    try:
        for target, draft in drafts.items():
            if len(drafts) > 1:
                earlier[target] = _set_aside(target)
            draft.replace(target)
    except BaseException:
        for target, kept in earlier.items():
            with suppress(OSError):  # then the earlier file stays beside it
                kept.replace(target) if kept else target.unlink()
                if kept:
                    kept.unlink()  # a rename between two links to one file leaves both
        raise
    for kept in filter(None, earlier.values()):
        kept.unlink()
