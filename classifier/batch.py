"""Judge a whole pair file, here or on a Dask cluster."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from ..files.storage import StrPath
from ..indexer.jobs import run_jobs
from ..indexer.progress import progress
from ..matcher.matcher import current_matcher
from .comparer import Comparer, Outcome
from .models import Model
from .pair_files import PairFile
from .pairs import Pair, batches

_PAIRS_PER_JOB = 500


@dataclass(frozen=True)
class Choice:
    """The arguments of a `Comparer` besides the languages, in a form that can be sent to a worker."""

    system: str | None = None
    model: StrPath | Model | None = None
    home: StrPath | None = None
    translator: str | None = None
    nli_model: str | None = None

    def comparer(self, langs: str) -> Comparer:
        options = {"model": self.model, "translator": self.translator, "nli_model": self.nli_model}
        return Comparer(langs, self.system, matcher=current_matcher(langs, self.home), **options)


def _judge(pairs: list[Pair], choice: Choice, langs: str) -> list[Outcome]:
    return list(choice.comparer(langs).outcomes(pairs))


def classify(file: PairFile, choice: Choice, scheduler: str | None = None) -> Iterator[Outcome]:
    """Each pair with its verdict or its error, in the file's order. Memory does not grow with the file."""
    outcomes = choice.comparer(file.langs).outcomes(file.pairs)
    if scheduler:
        jobs = batches(file.pairs, _PAIRS_PER_JOB)
        parts = run_jobs(partial(_judge, choice=choice, langs=file.langs), jobs, scheduler=scheduler)
        outcomes = (outcome for part in parts for outcome in part)
    with progress("Judging", None, " pairs") as advance:
        for outcome in outcomes:
            yield outcome
            advance(1)
