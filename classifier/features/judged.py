"""The columns that `hybrid` adds to those of `lexical`: a neural model's opinion, and what tempers it."""

import math

import numpy as np

from ..checks.overruling import Checks
from ..labels import BACKWARD, BIDIRECTIONAL, FORWARD, NO_ENTAILMENT
from ..neural.heads import COVERED
from ..odds import expit, logit
from ..opinions.opinions import Opinion
from .columns import Columns, by_side
from .profiles import Sides
from .word_model import Extras

JUDGED = ("more", "neither", "contradiction", "highest_extra", "log_extra", "log_weight", "digits_missing", "negation")
# These define stored models' columns. Another value needs columns of other names.
_JUDGE_SHARE, _LEAST, _AMOUNT_SCALE = 0.85, 1e-4, 3


def _odds(probabilities: np.ndarray) -> np.ndarray:
    return logit(probabilities.clip(_LEAST, 1 - _LEAST))


def judged_extras(extras: Extras, opinion: Opinion) -> Extras:
    """The word model's extras, with the log odds mixed in that the judge finds a word not covered."""
    if opinion.words is None:
        return extras
    first, second = (
        expit(_JUDGE_SHARE * _odds(1 - classes[:, COVERED]) + (1 - _JUDGE_SHARE) * _odds(extra))
        for classes, extra in zip(opinion.words, extras)
    )
    return first, second


def judged_columns(pair: Sides, extras: Extras, opinion: Opinion, checks: Checks) -> Columns:
    """`extras` are the judged ones."""
    logs, sides = np.log(opinion.labels + _LEAST), []
    for own, extra, (ours, theirs) in zip(pair, extras, ((FORWARD, BACKWARD), (BACKWARD, FORWARD))):
        odds = (
            logs[ours] - logs[BIDIRECTIONAL],
            logs[NO_ENTAILMENT] - logs[theirs],
            _odds(np.array(opinion.contradiction)),
        )
        amounts = _odds(extra.max()), math.log1p(_AMOUNT_SCALE * extra @ own.weight), math.log1p(own.weight.sum())
        conflicts = any(quantity.kind == "digits" for quantity in own.side.missing), bool(checks.negations)
        sides.append(dict(zip(JUDGED, map(float, (*odds, *amounts, *conflicts)))))
    return by_side("judge", *sides)
