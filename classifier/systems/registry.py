"""The registry: each system is an estimator, of the signals that name it."""

from dataclasses import dataclass

from ...errors import InputError
from . import buap
from .celi import NaiveBayes, PerDirection
from .learners import Learner
from .logistic import Logistic


@dataclass(frozen=True)
class System:
    name: str
    learner: Learner
    summary: str

    @property
    def is_neural(self) -> bool:
        return self.name == "hybrid"

    @property
    def translates(self) -> bool:
        return self.name.startswith("buap")

    @property
    def remembers(self) -> bool:
        return isinstance(self.learner, Logistic)

    def check_options(self, translator: str | None, nli_model: str | None, memory: object = None) -> None:
        """Refuse an option that would have no effect."""
        if memory and not self.remembers:
            raise InputError(f"{self.name} uses no memory. Leave out --memory, or choose hybrid or lexical.")
        if translator and not self.translates:
            raise InputError(f"{self.name} uses no translator. Leave out --translator, or choose a buap system.")
        if nli_model and not self.is_neural:
            raise InputError(f"{self.name} uses no entailment model. Leave out --nli-model, or choose hybrid.")


# Chosen, with the strengths, in cross-validation on the pairs of tools/fit_models.py.
_TRUST = {"coverage": 0.2, "words": 0.5, "judge": 3, "negation": 3, "opposites": 10}
_ALL = (
    System("celi-1", PerDirection(), "a yes or no for each direction's match score"),
    System("celi-2", NaiveBayes(), "both match scores and eight surface measures"),
    System("celi-3", NaiveBayes(), "both match scores"),
    System("celi-4", NaiveBayes(), "eight surface measures"),
    System("buap-1", buap.APPROACH_1, "n-gram differences"),
    System("buap-2", buap.APPROACH_2, "n-gram differences and intersections"),
    System("buap-3", buap.APPROACH_3, "a decision tree over eleven classifiers"),
    System("buap-4", buap.APPROACH_4, "n-grams and distances"),
    System("buap-5", buap.Vote(), "a vote of the other four"),
    System("lexical", Logistic(0.05, {"negation": 10}), "fast, and needs no download"),
    System("hybrid", Logistic(0.01, _TRUST), "the most accurate"),
)
SYSTEMS = {system.name: system for system in _ALL}
DEFAULT_SYSTEM = "hybrid"


def system_named(name: str) -> System:
    """A system of the registry."""
    if name.lower() not in SYSTEMS:
        raise InputError(f"There is no system named {name!r}. Use one of {', '.join(SYSTEMS)}.")
    return SYSTEMS[name.lower()]
