"""A row that the screen cannot settle, and what `lexical` makes of it."""

from typing import NamedTuple

import numpy as np

from ..checks.copies import is_same
from ..decision import Decision
from ..findings import findings
from ..odds import expit, logit

Scored = tuple[float, str | None]
"""A score, and the reason of a row that is rejected."""


class Doubted(NamedTuple):
    """With the screen's own score and reason. Where that `is_unsure`, `lexical` has an equal say."""

    texts: tuple[str, str]
    score: float
    reason: str | None
    is_unsure: bool


def settled(row: Doubted, decision: Decision, threshold: float) -> Scored:
    """The screen knows nothing of a check, of a negation, or of two values that differ."""
    own, match = 1 - decision.difference, decision.match
    is_denied = any(one.kind == "negation" and one.strength == 1 for one in decision.marks)
    if decision.failed or is_same(match) or (own < row.score and (is_denied or all(match.values.missing))):
        reason = None
    elif row.is_unsure:
        own, reason = float(expit(logit(np.array([own, row.score])).mean())), row.reason
    else:
        return row.score, row.reason
    return (own := round(own, 4)), reason or str(findings(decision)[0]) if own < threshold else None
