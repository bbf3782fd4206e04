"""Rows go through the screen, and the doubted ones through `lexical`, on the cores that there are."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain, islice, tee
from pathlib import Path
from threading import get_ident
from typing import TYPE_CHECKING

from threadpoolctl import threadpool_limits

from ...errors import InputError
from ...matcher.matcher import Matcher, current_matcher
from ...runtime.workers import core_count, run_aside, run_jobs
from ..comparer import Comparer
from ..pairs import Pair, batches, pair_fault
from .doubts import Doubted, Scored, settled

if TYPE_CHECKING:
    from .screening import Screen

_PER_JOB, _STAGES, _MOST_WORKERS = 2000, 2, 8
_BEFORE_WORKERS = 200_000  # rows; fewer are done before each worker has learnt their words
Job = list[tuple[str, str] | str]
"""A row that could not be read comes as its fault."""
Outcome = Scored | InputError


@dataclass(frozen=True)
class Task:
    langs: str
    home: Path
    threshold: float


@lru_cache(maxsize=2)
def _screen(matcher: Matcher, threshold: float, _thread: int) -> "Screen":
    from .screening import Screen

    return Screen(matcher, threshold)


def _looked(job: Job, task: Task) -> list[Outcome | Doubted]:
    faults = [one if isinstance(one, str) else pair_fault(*one) for one in job]
    sound = [one for one, fault in zip(job, faults) if not fault and not isinstance(one, str)]
    found = iter(_screen(current_matcher(task.langs, task.home), task.threshold, get_ident()).looked(sound))
    return [InputError(fault) if fault else next(found) for fault in faults]


def _doubted(rows: Iterable[Outcome | Doubted]) -> list[Doubted]:
    return [one for one in rows if isinstance(one, Doubted)]


def _settled(rows: list[Doubted], task: Task) -> list[Scored]:
    decisions = Comparer(task.langs, "lexical", home=task.home).decide(Pair(*one.texts) for one in rows)
    with threadpool_limits(1, "blas"):  # its threads would spin on the core of the other stage
        return [settled(*one, task.threshold) for one in zip(rows, decisions)]


def _merged(rows: list[Outcome | Doubted], scores: list[Scored]) -> list[Outcome]:
    each = iter(scores)
    return [next(each) if isinstance(one, Doubted) else one for one in rows]


def _both(job: Job, task: Task) -> list[Outcome]:
    return _merged(rows := _looked(job, task), _settled(_doubted(rows), task))


def _jobs(pairs: Iterable[Pair]) -> Iterator[Job]:
    return ([one.fault or (one.t1, one.t2) for one in batch] for batch in batches(pairs, _PER_JOB))


def _staged(jobs: Iterator[Job], task: Task) -> Iterator[list[Outcome]]:
    """One process takes each stage, so that neither learns a word that the other needs."""
    if len(first := list(islice(jobs, 2))) < 2:
        return (_both(job, task) for job in first)
    looked, sent = tee(_looked(job, task) for job in chain(first, jobs))
    doubted = chain([[]], map(_doubted, sent))  # the empty job starts the other process at once
    scores = run_aside(partial(_settled, task=task), doubted)
    return (_merged(rows, own) for own, rows in zip(islice(scores, 1, None), looked))


def screened(pairs: Iterator[Pair], task: Task, workers: int | None, scheduler: str | None) -> Iterator[Outcome]:
    workers = workers or min(core_count(), _MOST_WORKERS)
    staged = 0 if workers == 1 or scheduler else None if workers == _STAGES else _BEFORE_WORKERS
    first = _staged(_jobs(islice(pairs, staged)), task)
    return chain.from_iterable(chain(first, run_jobs(partial(_both, task=task), _jobs(pairs), workers, scheduler)))
