"""The registry: each system is a set of features and an estimator."""

from dataclasses import dataclass, replace

from ...errors import InputError
from ..checks.overruling import Further
from . import buap
from .celi import NaiveBayes, PerDirection
from .hybrid import Hybrid
from .learners import Learner
from .lexical import Lexical
from .two_passes import TwoPasses


@dataclass(frozen=True)
class System:
    """`features` names the blocks of columns that it takes from `Evidence`, in order."""

    name: str
    features: tuple[str, ...]
    learner: Learner
    summary: str

    @property
    def is_neural(self) -> bool:
        return not {"neural", "judge"}.isdisjoint(self.features)

    @property
    def further_check(self) -> Further:
        """The papers' systems stay as they were published, and a neural model weighs a negation for itself."""
        return "opposites" if self.is_neural else "negations" if self.features == ("lexical",) else None

    @property
    def translates(self) -> bool:
        return "ngrams" in self.features

    def check_options(self, translator: str | None, nli_model: str | None) -> None:
        """Refuse an option that would have no effect."""
        if translator and not self.translates:
            raise InputError(f"{self.name} uses no translator. Leave out --translator, or choose a buap system.")
        if nli_model and not self.is_neural:
            raise InputError(f"{self.name} uses no entailment model. Leave out --nli-model, or choose hybrid.")


_ALL = (
    System("celi-1", ("scores",), PerDirection(), "a yes or no for each direction's match score"),
    System("celi-2", ("scores", "surface"), NaiveBayes(), "both match scores and eight surface measures"),
    System("celi-3", ("scores",), NaiveBayes(), "both match scores"),
    System("celi-4", ("surface",), NaiveBayes(), "eight surface measures"),
    System("buap-1", ("ngrams",), buap.APPROACH_1, "n-gram differences"),
    System("buap-2", ("ngrams",), buap.APPROACH_2, "n-gram differences and intersections"),
    System("buap-3", ("ngrams",), buap.APPROACH_3, "a decision tree over eleven classifiers"),
    System("buap-4", ("ngrams",), buap.APPROACH_4, "n-grams and distances"),
    System("buap-5", ("ngrams",), buap.Vote(), "a vote of the other four"),
    System("lexical", ("lexical",), Lexical(), "fast, and needs no download"),
    System("hybrid", ("lexical", "judge"), Hybrid(), "the most accurate"),
)
SYSTEMS = {system.name: system for system in _ALL}
DEFAULT_SYSTEM = "hybrid"
TWO_PASSES = replace(SYSTEMS["hybrid"], features=("lexical", "neural"), learner=TwoPasses())
"""The `hybrid` of models that were stored without a judge."""


def system_named(name: str) -> System:
    """A system of the registry."""
    if name.lower() not in SYSTEMS:
        raise InputError(f"There is no system named {name!r}. Use one of {', '.join(SYSTEMS)}.")
    return SYSTEMS[name.lower()]
