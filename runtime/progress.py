"""Progress on standard error. It is off unless the command line or the caller turns it on."""

import logging
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")
Advance = Callable[[int], object]
shown: ContextVar[bool] = ContextVar("clte_progress", default=False)
_listener: ContextVar[Callable[[int, int | None], object] | None] = ContextVar("clte_listener", default=None)
_log = logging.getLogger(__name__)
_SECONDS_BETWEEN_LINES = 30


def _amount(done: float, total: float | None, unit: str) -> str:
    scale, unit = (1e6, " MB") if unit == "B" else (1, unit)
    return " of ".join(f"{part / scale:,.0f}" for part in (done, total) if part is not None) + unit


@contextmanager
def _bar(task: str, total: int | None, unit: str) -> Iterator[Advance]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

    words = TextColumn("{task.description}", markup=False), TextColumn("{task.fields[amount]}")
    columns, done = (words[0], BarColumn(), words[1], TimeRemainingColumn()), 0

    def advance(amount: int) -> None:
        nonlocal done
        done += amount
        bar.update(number, completed=done, amount=_amount(done, total, unit))

    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        number = bar.add_task(task, total=total, amount="")
        yield advance


def _lines(task: str, total: int | None, unit: str) -> Advance:
    """A log file gets a line twice a minute, and none for a short task."""
    done, last = 0, time.monotonic()

    def advance(amount: int) -> None:
        nonlocal done, last
        done += amount
        if time.monotonic() - last > _SECONDS_BETWEEN_LINES:
            last = time.monotonic()
            _log.info("%s: %s", task, _amount(done, total, unit))

    return advance


@contextmanager
def progress(task: str, total: int | None, unit: str = "B") -> Iterator[Advance]:
    """A function to call with each amount done."""
    if not shown.get():
        yield lambda amount: None
    elif sys.stderr.isatty():
        with _bar(task, total, unit) as advance:
            yield advance
    else:
        yield _lines(task, total, unit)


@contextmanager
def listening(listener: Callable[[int, int | None], object]) -> Iterator[None]:
    """Meanwhile the listener hears how many of how many items are `counted`. It may raise to stop the work."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def counted(items: Iterable[Item], task: str, unit: str) -> Iterator[Item]:
    """The items, with a bar that counts them."""
    total, listener = len(items) if isinstance(items, Sized) else None, _listener.get()
    with progress(task, total, unit) as advance:
        for done, item in enumerate(items):
            if listener:
                listener(done, total)
            yield item
            advance(1)
