"""The score over which a segment is a difference, unless the user gives one."""

from ..classifier.labels import BACKWARD, NO_ENTAILMENT
from ..classifier.systems.models import Model
from ..errors import InputError

# Chosen on the fitting half of the news in benchmarks/documents.py, to flag under one true translation in twenty.
_BY_WORDS, _TWO_PASSES = 0.92, 0.9
# Chosen on the tuning parts of benchmarks/errors.py, sites.py and catalogues.py, to flag the most errors at under two
# true translations in a hundred.
_JUDGE = 0.6
_SAYS_MORE = 0.8  # translators spell out what the source implies
_IN_A_CATALOGUE = 0.85  # they see the screen that a string is on, and word it freely


def default_threshold(model: Model, label: int = NO_ENTAILMENT, in_catalogue: bool = False) -> float:
    """`label` is the one that the segment has if it differs."""
    if not model.judge:
        return _TWO_PASSES if model.system.is_neural else _BY_WORDS
    return _IN_A_CATALOGUE if in_catalogue else _SAYS_MORE if label == BACKWARD else _JUDGE


def check_threshold(threshold: float | None) -> None:
    if threshold is not None and not 0 <= threshold <= 1:
        raise InputError(f"The threshold is a probability. Give one from 0 to 1, not {threshold}.")
