"""Run jobs in this process, in spawned workers or on a Dask cluster, and yield their results in order."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from itertools import chain, islice
from typing import TypeVar

from ..errors import UnavailableError

_OBJECTS_BETWEEN_COLLECTIONS, _AHEAD = 100_000, 10
Job = TypeVar("Job")
Result = TypeVar("Result")


def core_count() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def collect_seldom() -> None:
    """For a process of our own. A batch makes many objects and no cycles, and looking for those costs a fifth."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end when it ends, however it ends."""
    collect_seldom()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = multiprocessing.parent_process()
    assert parent
    threading.Thread(target=lambda: (parent.join(), os._exit(1)), daemon=True).start()


def process_pool(workers: int) -> Executor:
    """Workers that end with this process. They are spawned, because a forked JVM breaks."""
    return ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _follow_parent)


@contextmanager
def _processes(workers: int) -> Iterator[tuple[Executor, int]]:
    pool = process_pool(workers)
    try:
        yield pool, workers
    except BrokenProcessPool as error:
        raise UnavailableError(
            "A worker process died. If memory ran out, run the command again with fewer --workers. "
            'A Python script must make this call under `if __name__ == "__main__":`.'
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise UnavailableError("--scheduler needs Dask. Install clte with its `cluster` extra.") from error
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UnavailableError(f"No Dask scheduler answers at {address}. Check the address.") from error
    with client:
        try:
            yield client.get_executor(pure=False), max(2, sum(client.nthreads().values()))  # pyright: ignore
        except KilledWorker as error:
            raise UnavailableError("One job killed several Dask workers. Give the workers more memory.") from error


def _in_order(executor: Executor, work: Callable[[Job], Result], jobs: Iterable[Job], ahead: int) -> Iterator[Result]:
    pending: deque[Future[Result]] = deque()
    for job in jobs:
        pending.append(executor.submit(work, job))
        if len(pending) > ahead:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def run_aside(work: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
    """`map(work, jobs)` in one other process, while this one makes the next jobs."""
    with _processes(1) as (executor, _):
        yield from _in_order(executor, work, jobs, _AHEAD)


def run_jobs(
    work: Callable[[Job], Result], jobs: Iterable[Job], workers: int | None = None, scheduler: str | None = None
) -> Iterator[Result]:
    """`map(work, jobs)`, taking only a few jobs ahead of the results so that memory stays bounded."""
    workers, jobs = workers or core_count(), iter(jobs)
    first = list(islice(jobs, 2))
    if not scheduler and (workers == 1 or len(first) < 2):
        yield from map(work, chain(first, jobs))
        return
    with _cluster(scheduler) if scheduler else _processes(workers) as (executor, slots):
        yield from _in_order(executor, work, chain(first, jobs), 2 * slots)
