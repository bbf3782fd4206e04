"""`clte gaps --all`: every article of one index against its counterpart in another, ranked by what they lack."""

import json
import logging
import tempfile
import weakref
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any, NamedTuple

from ...classifier.comparer import Choice
from ...classifier.systems.models import Model
from ...errors import InputError, StorageError
from ...files.storage import StrPath, home_folder
from ...retrieval.evidence.answers import Answer
from ...retrieval.evidence.conflicts import Conflict
from ...runtime.progress import progress, shown
from ...runtime.workers import run_jobs
from ..project.cache import Cache, digest, judge_digest
from .comparing import of_stored, opened, stored_articles
from .judging import gaps_of, judged
from .report import Gaps
from .wikis import Wikis, name_of

_log = logging.getLogger(__name__)
_PER_JOB, _PER_LOOKUP = 4, 1000  # articles
Outcome = dict[str, Any]
"""As JSON keeps it. It is empty for an article without a counterpart, and has a `fault` for one that was not judged."""


class Row(NamedTuple):
    """A pair of articles, without its sentences."""

    names: tuple[str, str]
    lacks: tuple[int, int]
    conflicts: int
    number: int
    """Of A in its index."""
    place: tuple[int, int]
    """Where its outcome is kept."""


@dataclass(frozen=True)
class _Task:
    names: tuple[str, str]
    generations: tuple[str, ...]
    choice: Choice


def _generations(wikis: Wikis) -> tuple[str, ...]:
    return tuple(index.info["generation"] for index in wikis.indexes)


@lru_cache(maxsize=1)
def _wikis(names: tuple[str, str], generations: tuple[str, ...], home: StrPath | None) -> Wikis:
    if _generations(wikis := Wikis(names, home)) != generations:
        raise StorageError("An index was changed during the run. Run the same command again.")
    return wikis


def _outcome(wikis: Wikis, choice: Choice, number: int) -> Outcome:
    first = wikis.indexes[0].reader.document(number)
    if not (found := wikis.counterpart(first)):
        return {}
    both, comparer = (first, found[0]), choice.comparer(wikis.langs)
    names = name_of(first), name_of(found[0])
    try:
        articles = stored_articles(wikis, both)
        answers = judged(comparer, articles, list(map(repr, names)))
    except InputError as error:
        return {"fault": str(error).partition(". ")[0]}
    gaps = gaps_of(comparer, articles, names, answers)
    row = gaps.names, gaps.lacks, len(gaps.conflicts)
    return {"id": found[0].id, "found_by": found[1], "answers": answers, "row": row}


def _job(numbers: list[int], task: _Task) -> dict[int, Outcome]:
    wikis, token = _wikis(task.names, task.generations, task.choice.home), shown.set(False)
    try:
        return {number: _outcome(wikis, task.choice, number) for number in numbers}
    finally:
        shown.reset(token)


def _answer(row: list[Any]) -> Answer:
    answer = Answer(*row)
    return answer._replace(conflicts=[Conflict(*one) for one in answer.conflicts])


class Ranking:
    """Iterating gives each pair's `Gaps`, first that in which one article lacks most. Their sentences wait on disk."""

    def __init__(self, wikis: Wikis, choice: Choice) -> None:
        self.langs, self.indexes = wikis.langs, wikis.names
        self._wikis, self._comparer = wikis, choice.comparer(wikis.langs)
        self.rows: list[Row] = []
        self.alone = self.skipped = 0
        """The first index's articles that have no counterpart, and those that could not be judged."""
        self._spool = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._spool.close)

    def add(self, number: int, outcome: Outcome) -> None:
        if not outcome:
            self.alone += 1
        elif "fault" in outcome:
            self.skipped += 1
            _log.warning("Warning: %s, and is left out.", outcome["fault"])
        else:
            (names, lacks, conflicts), start = outcome["row"], self._spool.tell()
            size = self._spool.write(zlib.compress(json.dumps(outcome).encode(), 1))
            self.rows.append(Row(tuple(names), tuple(lacks), conflicts, number, (start, size)))

    def gaps(self, row: Row) -> Gaps:
        self._spool.seek(row.place[0])
        outcome, (ours, theirs) = json.loads(zlib.decompress(self._spool.read(row.place[1]))), self._wikis.indexes
        both = ours.reader.document(row.number), theirs.reader.document(theirs.reader.number(outcome["id"]) or 0)
        answers = [list(map(_answer, side)) for side in outcome["answers"]]
        return of_stored(self._wikis, self._comparer, both, outcome["found_by"], answers)

    def __iter__(self) -> Iterator[Gaps]:
        return map(self.gaps, self.rows)

    def __len__(self) -> int:
        return len(self.rows)


def all_gaps(
    indexes: str | Sequence[str] | None,
    langs: str | None = None,
    system: str | None = None,
    *,
    model: StrPath | Model | None = None,
    home: StrPath | None = None,
    nli_model: str | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
) -> Ranking:
    """What is judged is kept in the cache, so after any failure the same call resumes."""
    choice, wikis = Choice(system, model, home_folder(home), nli_model=nli_model), opened(indexes, langs, home)
    ranking, cache, reader = Ranking(wikis, choice), Cache(), wikis.indexes[0].reader
    key = partial(digest, "gaps", judge_digest(choice, wikis.codes), wikis.names, _generations(wikis))
    waiting: list[int] = []
    for start in range(0, reader.numbers, _PER_LOOKUP):
        keys = {n: key(n) for n in reader.live(range(start, min(start + _PER_LOOKUP, reader.numbers)))}
        kept = cache.get(keys.values())
        waiting += [number for number, own in keys.items() if own not in kept]
        for number in (number for number, own in keys.items() if own in kept):
            ranking.add(number, kept[keys[number]])
    if 0 < len(waiting) < reader.size:
        _log.info("Resuming: %d articles are done.", reader.size - len(waiting))
    jobs = (waiting[at : at + _PER_JOB] for at in range(0, len(waiting), _PER_JOB))
    workers = workers or (1 if choice.comparer(wikis.langs).model.system.is_neural else None)
    with progress("Judging", len(waiting), " articles") as advance:
        for found in run_jobs(
            partial(_job, task=_Task(wikis.names, _generations(wikis), choice)), jobs, workers, scheduler
        ):
            cache.put({key(number): outcome for number, outcome in found.items()})
            for one in found.items():
                ranking.add(*one)
            advance(len(found))
    ranking.rows.sort(key=lambda row: (-max(row.lacks), -row.conflicts, row.number))
    return ranking
