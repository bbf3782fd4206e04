"""What the checks do to a system's answer."""

import numpy as np

from ...matcher.matcher import Match
from ..labels import BIDIRECTIONAL, LABELS, NO_ENTAILMENT
from .copies import is_identical, is_untranslated
from .numbers import has_changed_number

OPEN, SAME, DIFFERENT = range(3)


def ruling(match: Match) -> int:
    """What the checks know of a pair for certain."""
    if is_identical(match):
        return SAME
    return DIFFERENT if has_changed_number(match) or is_untranslated(match) else OPEN


def overruled(probabilities: np.ndarray, rulings: np.ndarray) -> np.ndarray:
    """Where a check failed, `no_entailment` takes all that `bidirectional` had, so that no threshold hides it."""
    found, failed = probabilities.copy(), rulings == DIFFERENT
    found[failed, NO_ENTAILMENT] += found[failed, BIDIRECTIONAL]
    found[failed, BIDIRECTIONAL] = 0
    found[rulings == SAME] = np.eye(len(LABELS))[BIDIRECTIONAL]
    return found
