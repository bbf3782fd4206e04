"""Sift a parallel corpus: each row is kept, or rejected with a reason."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, islice, tee
from typing import IO, NamedTuple

from ..errors import InputError
from ..files.storage import StrPath, home_folder
from ..indexer.aligned import Entry
from ..language.codes import language_pair
from ..language.detect import detect_pair
from ..matcher.memories.memory import Memory, passing_memory
from ..matcher.memories.store import sound
from ..runtime.progress import counted
from .comparer import Choice
from .decision import Decision
from .findings import findings
from .formats.corpora import Row, corpus_rows, file_name
from .screen.doubts import Scored
from .screen.stages import Task, screened
from .systems.models import choose_model

DEFAULT_THRESHOLD = 0.1
BINS = 10
LEARNT_ROWS = 200_000
_SAMPLE = 30


class Sifted(NamedTuple):
    """`score` is the probability that the texts say the same. `reason` starts with a kind; a kept row has none."""

    row: Row
    score: float
    reason: str | None


@dataclass
class Tally:
    """The rows by the tenth that their score is in, and the rejected ones by their kind."""

    threshold: float
    scores: list[int] = field(default_factory=lambda: [0] * BINS)
    reasons: Counter[str] = field(default_factory=Counter)


def _scored(decision: Decision, threshold: float) -> Scored:
    """Only a row that is rejected needs its findings."""
    if (score := round(1 - decision.difference, 4)) >= threshold:
        return score, None
    return score, str(findings(decision)[0])


def sift(
    rows: Iterable[Row], langs: str, choice: Choice, threshold: float, workers: int | None, scheduler: str | None
) -> Iterator[Sifted]:
    """In the rows' order, and in flat memory. The screen is fitted to stand before the shipped `lexical` alone."""
    (given, sent), comparer = tee(rows), choice.comparer(langs)
    pairs = (row.pair for row in sent)
    if comparer.system == "lexical" and not (choice.model or choice.memory) and len({*comparer.matcher.langs}) > 1:
        found = screened(pairs, Task(comparer.langs, home_folder(choice.home), threshold), workers, scheduler)
    else:
        found = comparer.viewed(partial(_scored, threshold=threshold), pairs, workers, scheduler)
    for row, result in zip(given, found):
        if isinstance(result, InputError):
            yield Sifted(row, 0.0, f"bad_row: {str(result).removeprefix(f'{row.pair.origin}: ')}")
        else:
            yield Sifted(row, *result)


def _as_tsv(row: Row) -> bytes:
    """A tab in a text of two files would start a column."""
    return (
        b"\t".join(line.removesuffix(b"\r").replace(b"\t", b" ") for line in row.lines)
        if row.lines[1:]
        else row.lines[0]
    )


def _learnt(rows: Iterable[Row], langs: str) -> Memory | None:
    memory = passing_memory(sound((langs, Entry(row.pair.t1, row.pair.t2)) for row in rows if not row.pair.fault))
    return memory if memory.sizes else None


def filter_corpus(
    paths: Sequence[StrPath],
    kept: Sequence[IO[bytes]],
    rejected: IO[bytes] | None = None,
    langs: str | None = None,
    *,
    choice: Choice | None = None,
    threshold: float = DEFAULT_THRESHOLD,
    columns: Sequence[int] = (1, 2),
    workers: int | None = None,
    scheduler: str | None = None,
    learn: bool = False,
) -> Tally:
    """`kept` is one TSV, or a file for each of two `paths`. `rejected` also gets each row's score and reason.

    With `learn`, the corpus's first rows are the memory for all.
    """
    choice = choice or Choice("lexical")
    if learn and (choice.memory or scheduler):
        raise InputError(
            "--learn makes a memory on this machine. For --memory or --scheduler, use `clte memory build`."
        )
    if not 0 <= threshold <= 1:
        raise InputError(f"The threshold is a probability. Give one from 0 to 1, not {threshold}.")
    rows, tally = corpus_rows(paths, columns), Tally(threshold)
    head = list(islice(rows, _SAMPLE))
    if head and head[0].is_header:
        header = head.pop(0).lines[0]
        kept[0].write(header + b"\n")
        if rejected:
            rejected.write(header.removesuffix(b"\r") + b"\tscore\treason\n")
    if not head:
        raise InputError(f"{file_name(paths[0])}: the file holds no pairs. Give rows with two texts.")
    if all(row.pair.fault for row in head):
        head[0].pair.check()
    if not langs:
        langs = "-".join(detect_pair(" ".join(row.pair.t1 for row in head), " ".join(row.pair.t2 for row in head)))
    if learn:
        choose_model(choice.system, choice.model, choice.home).system.check_options(None, None, learn)
        head += islice(rows, LEARNT_ROWS - len(head))
        choice = replace(choice, memory=_learnt(head, "-".join(language_pair(langs))))
    sifted = sift(chain(head, rows), langs, choice, threshold, workers, scheduler)
    for one in counted(sifted, "Sifting", " rows"):
        tally.scores[min(int(one.score * BINS), BINS - 1)] += 1
        if one.reason is None:
            for file, line in zip(kept, one.row.lines if kept[1:] else [_as_tsv(one.row)]):
                file.write(line + b"\n")
        else:
            tally.reasons[one.reason.partition(":")[0]] += 1
            if rejected:
                reason = " ".join(one.reason.split())
                rejected.write(_as_tsv(one.row).removesuffix(b"\r") + f"\t{one.score:.4f}\t{reason}\n".encode())
    return tally
