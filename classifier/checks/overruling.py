"""What the checks do to a system's answer."""

import numpy as np

from ...matcher.matcher import Match
from ..labels import BIDIRECTIONAL, NO_ENTAILMENT
from .copies import is_untranslated
from .numbers import has_changed_number


def fails_a_check(match: Match) -> bool:
    return has_changed_number(match) or is_untranslated(match)


def overruled(probabilities: np.ndarray, failed: np.ndarray) -> np.ndarray:
    """Where a check failed, `no_entailment` takes all that `bidirectional` had, so that no threshold hides it."""
    found = probabilities.copy()
    found[failed, NO_ENTAILMENT] += found[failed, BIDIRECTIONAL]
    found[failed, BIDIRECTIONAL] = 0
    return found
