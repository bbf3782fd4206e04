"""Progress bars on standard error. They are off unless the command line or the caller turns them on."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")
shown: ContextVar[bool] = ContextVar("clte_progress", default=False)


@contextmanager
def progress(task: str, total: int | None, unit: str = "B") -> Iterator[Callable[[int], object]]:
    """A function to call with each amount done. The bar shows the rate and the time left."""
    if not shown.get():
        yield lambda amount: None
        return
    from tqdm import tqdm

    # A log file gets a line twice a minute, and none for a short task.
    pace = {"delay": 0.5} if sys.stderr.isatty() else {"delay": 10, "mininterval": 30, "maxinterval": 60}
    with tqdm(desc=task, total=total, unit=unit, unit_scale=True, smoothing=0.05, **pace) as bar:  # pyright: ignore
        yield bar.update


def counted(items: Iterable[Item], task: str, unit: str) -> Iterator[Item]:
    """The items, with a bar that counts them."""
    with progress(task, len(items) if isinstance(items, Sized) else None, unit) as advance:
        for item in items:
            yield item
            advance(1)
