"""Judge pairs of texts."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from ..errors import InputError
from ..files.storage import StrPath
from ..language.detect import detect_pair
from ..language.table import language_pair
from ..matcher.matcher import Matcher, current_matcher
from .evidence import Analyser, Evidence
from .explanation import explain
from .hybrid import contradiction
from .models import Model, choose_model
from .pairs import Pair, batches
from .verdict import Verdict

Outcome = tuple[Pair, Verdict | InputError]


class Comparer:
    """One system for one pair of languages. Threads may share it.

    `model` is a file from `clte train`. `translator` (for the BUAP systems) and `nli_model` (for
    `hybrid`) replace those that the model was fitted with. `matcher` replaces the home folder's.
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
    ) -> None:
        self.langs = "-".join(language_pair(langs))
        self.model = choose_model(system, model)
        self.system = self.model.system.name
        self.model.system.check_options(translator, nli_model)
        self.matcher = matcher or Matcher(langs, home)
        self.analyser = Analyser(self.matcher, translator or self.model.translator, nli_model or self.model.nli_model)

    def compare(self, t1: str, t2: str) -> Verdict:
        """The verdict on one pair, with the evidence on each word."""
        return next(self.compare_many([Pair(t1, t2)], words=True))

    def compare_many(self, pairs: Iterable[Pair | Sequence[str]], *, words: bool = False) -> Iterator[Verdict]:
        """A verdict for each `Pair` or `(t1, t2)`, as they come. A bad pair raises when its turn comes."""
        for _, result in self.outcomes(pairs, words=words):
            if isinstance(result, InputError):
                raise result
            yield result

    def outcomes(self, pairs: Iterable[Pair | Sequence[str]], *, words: bool = False) -> Iterator[Outcome]:
        """Each pair with its verdict, or with the error that says why it has none."""
        for batch in batches(map(_as_pair, pairs), 16 if self.model.system.is_neural else 64):
            faults = [self._fault(pair) for pair in batch]
            sound = [pair for pair, fault in zip(batch, faults) if not fault]
            verdicts = iter(self._verdicts(self.analyser.evidence(sound), words) if sound else ())
            yield from ((pair, fault or next(verdicts)) for pair, fault in zip(batch, faults))

    def _fault(self, pair: Pair) -> InputError | None:
        try:
            self.analyser.check(pair)
        except InputError as error:
            return error
        return None

    def probabilities(self, evidence: Evidence) -> np.ndarray:
        """For each pair of a batch, the probability of each label."""
        system, fitted = self.model.system, self.model.fitted
        return system.learner.predict(fitted, evidence.features(system, fitted))

    def _verdicts(self, evidence: Evidence, words: bool) -> list[Verdict]:
        system, probabilities = self.model.system, self.probabilities(evidence)
        nothing = [None] * len(probabilities)
        coverages = evidence.coverages if "coverage" in system.features else nothing
        conflicts = contradiction(evidence.entailment, probabilities).tolist() if system.is_neural else nothing
        shared = {"system": system.name, "weights": dict(self.matcher.weights)}
        return [
            explain(match, coverage, row, words, id=pair.id, contradiction=conflict, **shared)
            for pair, match, coverage, row, conflict in zip(
                evidence.pairs, evidence.matches, coverages, probabilities, conflicts
            )
        ]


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
) -> Verdict:
    """The verdict on one pair. Without `langs` the languages are detected. See `Comparer` for the rest."""
    Pair(t1, t2).check()
    langs = langs or "-".join(detect_pair(t1, t2))
    matcher = current_matcher(langs, home)
    return Comparer(langs, system, model=model, translator=translator, nli_model=nli_model, matcher=matcher).compare(
        t1, t2
    )
