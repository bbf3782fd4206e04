"""For each word of a sentence, what tells whether it is new. That comes in phrases, so its neighbours have a say."""

import numpy as np

from ...classifier.decision import Decision
from ...classifier.labels import EXTRA
from ...classifier.odds import logit
from .hearing import Question

_REACHES, _LEAST = (2, 6), 0.02  # these define the fitted columns


def _mean_near(values: np.ndarray, weights: np.ndarray, reach: int) -> np.ndarray:
    fading = 1 - np.abs(np.arange(-reach, reach + 1)) / (reach + 1)
    sums, sizes = (np.convolve(one, fading)[reach:-reach] for one in (values * weights, weights))
    return sums / sizes


def lone_values(question: Question, decision: Decision) -> np.ndarray:
    """The words of the numbers and dates that are neither in the passages nor beside them."""
    found = np.zeros(len(question.grounds.around), bool)
    for one in decision.match.values.missing[question.side]:
        found[one.first : one.last + 1] = one.kind != "words" and not question.grounds.around[one.first]
    return found


def word_columns(question: Question, decision: Decision) -> dict[str, np.ndarray]:
    side, around = question.side, question.grounds.around
    weights, lacking = question.chooser.overlap.weights(side, question.number), decision.lacking[side]
    odds, counts = logit(lacking.clip(_LEAST, 1 - _LEAST)) / 4, weights > 0
    unpaired = 1 - decision.match.sides[side].strength
    names = np.array([token.is_name for token in decision.match.passages[side].tokens])
    found = {"odds": odds, "unpaired": unpaired * counts, "around": around, "lone_name": names * (1 - around)}
    found |= {"counts": counts, "lone_value": lone_values(question, decision)}
    for reach in _REACHES:
        found[f"odds_{reach}"] = _mean_near(odds, np.ones(len(odds)), reach)
        found[f"unpaired_{reach}"] = _mean_near(unpaired, weights + 1, reach)
    wholes = {
        "mean_odds": odds.mean(),
        "share": question.grounds.share,
        "says_more": logit((decision.fitted @ EXTRA).clip(_LEAST, 1 - _LEAST))[side] / 4,
    }
    return {name: np.broadcast_to(values, odds.shape).astype(float) for name, values in (found | wholes).items()}
