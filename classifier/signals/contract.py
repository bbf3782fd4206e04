"""What a signal is given, what it gives, and how the signals are found."""

import pkgutil
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from pathlib import Path

import numpy as np

from ...errors import StorageError
from ...matcher.matcher import Matcher
from ...matcher.memories.evidence import Evidence
from ...matcher.memories.memory import Bitext
from ...matcher.sentences.groups import SentenceGroups
from ..features.columns import REFIT, Table
from ..features.profiles import Profiles
from ..features.translators import COLUMNS, GLOSS, Translator, given_translations, make_translator
from ..marks import Mark
from ..memory.voting import Doubts, Voters
from ..neural.base import DEFAULT_MODEL
from ..pairs import Pair
from ..systems.models import Model
from ..verdict import KINDS

NAMES = [one.name for one in pkgutil.iter_modules([str(Path(__file__).parent)]) if one.name != "contract"]


@dataclass(frozen=True)
class Signal:
    """What one signal saw in a batch of pairs. It gives those of these that it has."""

    columns: Table = field(default_factory=dict)
    """By name, a number for each pair; or two, for T1 and for T2."""
    marks: Sequence[Sequence[Mark]] = ()
    """For each pair. The strongest in each text is also its column `marked`."""
    lacking: np.ndarray | None = None
    """For each word of the batch, the probability that the other text lacks what it says."""
    replaced: np.ndarray | None = None
    """For each word, if it is lacking, the probability that the other text has something else in its place."""
    contradiction: np.ndarray | None = None
    """For each pair, a probability."""
    support: np.ndarray | None = None
    surprise: np.ndarray | None = None
    """For each word, what a memory has `Seen` of it."""

    def check(self, name: str, pairs: int) -> "Signal":
        """Tell the author of a signal what is wrong with it."""
        if wrong := [key for key, values in self.columns.items() if values.shape not in ((pairs,), (pairs, 2))]:
            raise ValueError(f"The column {name}.{wrong[0]} needs the shape (pairs,) or (pairs, 2).")
        is_sound = all(isinstance(one, Mark) and one.kind in KINDS for own in self.marks for one in own)
        if not is_sound or len(self.marks) not in (0, pairs):
            raise ValueError(f"The marks of {name} need a list for each pair, and the kinds {', '.join(KINDS)}.")
        return self


class Resources:
    """What signals work with. A translator or an entailment model is loaded when it is first needed."""

    def __init__(self, matcher: Matcher, translator: str | None = None, nli_model: str | None = None) -> None:
        self.matcher, self.translator, self.nli_model = matcher, translator or GLOSS, nli_model or DEFAULT_MODEL
        self.bitext: Bitext | None = None
        self.voters: Voters | None = None
        self.doubts: Doubts | None = None

    @cached_property
    def translators(self) -> list[Translator]:
        return [make_translator(self.translator, self.matcher, side) for side in (0, 1)]

    def check(self, pair: Pair) -> None:
        """Refuse a pair that cannot be judged."""
        pair.check()
        if self.translator == COLUMNS:
            given_translations(pair)


class PairBatch:
    """Sound pairs, and a `Match` for each. `words` has all their words in one row, each T1 before its T2."""

    def __init__(self, resources: Resources, pairs: Sequence[Pair]) -> None:
        self.resources, self.pairs, self._seen = resources, pairs, {}
        self.matched = resources.matcher.match_many((pair.t1, pair.t2) for pair in pairs)
        self.matches, self.words = list(self.matched), self.matched.batch
        self.sentences = [SentenceGroups(resources.matcher, match) for match in self.matches]

    @cached_property
    def profiles(self) -> Profiles:
        return Profiles(self.matched)

    @property
    def source(self) -> int:
        """The side that a memory has as the source."""
        return self.resources.bitext.source if self.resources.bitext else 0

    @cached_property
    def evidence(self) -> list[Evidence]:
        bitext, written = self.resources.bitext, [pair.as_written for pair in self.pairs]
        return bitext.evidence([(pair.t1, pair.t2) for pair in self.pairs], written) if bitext else []

    def signal(self, name: str, model: Model) -> Signal:
        """Models that have the same word model and judge share it."""
        if name not in NAMES:
            raise StorageError(f"The model needs the signal {name!r}, which this clte lacks. {REFIT}")
        if (key := (name, model.words, model.judge)) not in self._seen:
            self._seen[key] = import_module(f".{name}", __package__).signal(self, model).check(name, len(self.pairs))
        return self._seen[key]


def signals_of(system: str) -> list[str]:
    """Those that a new model of this system is fitted on. A fitted one runs those that its columns name."""
    return [name for name in NAMES if system in import_module(f".{name}", __package__).SYSTEMS]
