"""Judge pairs of texts."""

import logging
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice, tee
from typing import TypeVar

from ..errors import InputError
from ..files.storage import StrPath, home_folder
from ..language.codes import language_pair
from ..language.detect import detect_pair
from ..matcher.matcher import Matcher, current_matcher
from ..matcher.memories.memory import Memory, current_memory
from ..matcher.packs.store import language_codes
from ..runtime.workers import core_count, run_jobs
from .checks.registry import CHECKS, Check
from .decision import Decision, decide
from .explaining import verdict
from .features.translators import COLUMNS, GLOSS
from .labels import BIDIRECTIONAL
from .memory.voting import Voters
from .pairs import Pair, batches
from .signals.contract import PairBatch, Resources
from .systems.models import Model, choose_model
from .verdict import Verdict

Outcome = tuple[Pair, Verdict | InputError]
Result = TypeVar("Result")
View = Callable[[Decision], Result]
"""What a caller wants of a decision. It must be one that can be sent to a worker."""
Pairs = Iterable[Pair | Sequence[str]]
_log = logging.getLogger(__name__)
_BATCH, _NEURAL_BATCH, _PAIRS_PER_JOB, _MOST_WORKERS = 200, 24, 400, 8
_BEFORE_WORKERS = 1000  # pairs; fewer are done before a worker has warmed up


@dataclass(frozen=True)
class Choice:
    """The arguments of a `Comparer` besides the languages, in a form that can be sent to a worker."""

    system: str | None = None
    model: StrPath | Model | None = None
    home: StrPath | None = None
    translator: str | None = None
    nli_model: str | None = None
    memory: str | Memory | None = None

    def comparer(self, langs: str) -> "Comparer":
        return Comparer(langs, **vars(self))


class Comparer:
    """One system for one pair of languages. Threads may share it.

    `model` is a file from `clte train`. `translator` (for the BUAP systems) and `nli_model` (for
    `hybrid`) replace those that the model was fitted with. `matcher` replaces the home folder's.
    `memory` is the project's own translations, or their name.
    """

    def __init__(
        self,
        langs: str,
        system: str | None = None,
        *,
        model: StrPath | Model | None = None,
        home: StrPath | None = None,
        translator: str | None = None,
        nli_model: str | None = None,
        matcher: Matcher | None = None,
        memory: str | Memory | None = None,
    ) -> None:
        self.langs = "-".join(language_pair(langs))
        self.model = choose_model(system, model, home)
        self.system = self.model.system.name
        self.model.system.check_options(translator, nli_model, memory)
        opened = current_memory(memory, home) if memory else None
        self._choice = Choice(None, self.model, home_folder(home), translator, nli_model, opened)
        if matcher and "-".join(matcher.langs) != self.langs:
            raise InputError(f"The matcher is for {'-'.join(matcher.langs)}. Give one for {self.langs}.")
        self._has_own_matcher = matcher is not None
        self.matcher = matcher or current_matcher(langs, home)
        self.resources = Resources(self.matcher, translator or self.model.translator, nli_model or self.model.nli_model)
        self._is_slow = self.model.system.is_neural or self.resources.translator not in (GLOSS, COLUMNS)
        self._batch = _NEURAL_BATCH if self._is_slow else _BATCH
        if opened:
            self.resources.bitext = bitext = opened.between(self.langs)
            self.resources.doubts = self._doubts
            self.resources.voters = Voters(bitext, language_codes(home), self._doubts) if bitext.others else None

    def _doubts(self, langs: str, pairs: Sequence[Pair]) -> Iterator[float]:
        comparer = replace(self._choice, memory=None).comparer(langs)
        return (1 - float(one.fitted[BIDIRECTIONAL]) for one in comparer.decide(pairs, ()))

    def compare(self, t1: str, t2: str) -> Verdict:
        """The verdict on one pair, with the evidence on each word."""
        found = next(self.compare_many([Pair(t1, t2)], words=True))
        for warning in found.warnings or ():
            _log.warning("Warning: %s", warning)
        return found

    def compare_many(self, pairs: Pairs, *, words: bool = False, workers: int | None = 1) -> Iterator[Verdict]:
        """A verdict for each `Pair` or `(t1, t2)`, as they come. A bad pair raises when its turn comes."""
        return _verdicts(self.outcomes(pairs, words=words, workers=workers))

    def outcomes(
        self, pairs: Pairs, *, words: bool = False, workers: int | None = 1, scheduler: str | None = None
    ) -> Iterator[Outcome]:
        """Each pair with its verdict, or with the error that says why it has none. Memory stays flat.

        A long stream is shared between `workers` processes, or sent to a Dask `scheduler`. With None the
        workers are as many as help: the entailment model and a translation model use every core as it is.
        """
        if isinstance(pairs, str | os.PathLike):
            raise InputError("Give pairs of texts. `clte.read_pairs(path).pairs` has those of a file.")
        given, sent = tee(map(_as_pair, pairs))
        return zip(given, self.viewed(partial(verdict, words=words), sent, workers, scheduler))

    def viewed(
        self, view: View[Result], pairs: Iterable[Pair], workers: int | None = 1, scheduler: str | None = None
    ) -> Iterator[Result | InputError]:
        """As `outcomes`, for a caller that needs less than a verdict."""
        workers = workers or (1 if self._has_own_matcher or self._is_slow else min(core_count(), _MOST_WORKERS))
        if (workers > 1 or scheduler) and self._has_own_matcher:
            raise InputError("A matcher of your own cannot be sent to workers. Leave out `workers` or `matcher`.")
        pairs, job = iter(pairs), partial(_judge_elsewhere, choice=self._choice, langs=self.langs, view=view)
        first = batches(islice(pairs, 0 if scheduler else None if workers == 1 else _BEFORE_WORKERS), self._batch)
        elsewhere = run_jobs(job, batches(pairs, _PAIRS_PER_JOB), workers, scheduler)
        return chain.from_iterable(chain((self._viewed(view, batch) for batch in first), elsewhere))

    def _viewed(self, view: View[Result], batch: Sequence[Pair]) -> list[Result | InputError]:
        faults = [self._fault(pair) for pair in batch]
        decisions = self.decide(pair for pair, fault in zip(batch, faults) if not fault)
        return [fault or view(next(decisions)) for fault in faults]

    def _fault(self, pair: Pair) -> InputError | None:
        try:
            self.resources.check(pair)
        except InputError as error:
            return error
        return None

    def decide(self, pairs: Iterable[Pair], checks: Sequence[Check] = CHECKS) -> Iterator[Decision]:
        """What stands behind every command, route and function. The pairs must be sound."""
        for batch in batches(pairs, self._batch):
            yield from decide(PairBatch(self.resources, batch), self.model, checks)


def _verdicts(outcomes: Iterator[Outcome]) -> Iterator[Verdict]:
    for _, result in outcomes:
        if isinstance(result, InputError):
            raise result
        yield result


def _judge_elsewhere(pairs: list[Pair], choice: Choice, langs: str, view: View[Result]) -> list[Result | InputError]:
    return list(choice.comparer(langs).viewed(view, pairs))


def _as_pair(item: Pair | Sequence[str]) -> Pair:
    if isinstance(item, Pair):
        return item
    if isinstance(item, str | dict) or not hasattr(item, "__len__") or len(item) != 2:
        return Pair("", "", fault="A pair is two texts. Give (t1, t2) or a clte.Pair.")
    first, second = item
    return Pair(first, second)


def compare(
    t1: str,
    t2: str,
    langs: str | None = None,
    system: str | None = None,
    *,
    model: StrPath | Model | None = None,
    home: StrPath | None = None,
    translator: str | None = None,
    nli_model: str | None = None,
    memory: str | Memory | None = None,
) -> Verdict:
    """The verdict on one pair. Without `langs` the languages are detected. See `Comparer` for the rest."""
    Pair(t1, t2).check()
    langs = langs or "-".join(detect_pair(t1, t2))
    return Choice(system, model, home, translator, nli_model, memory).comparer(langs).compare(t1, t2)
