"""For each word of a sentence, what tells whether it is new. That comes in phrases, so its neighbours have a say."""

import re
from itertools import pairwise

import numpy as np

from ...classifier.decision import Decision
from ...classifier.labels import EXTRA
from ...classifier.odds import logit
from ...matcher.passage import Passage
from .hearing import Question
from .rivals import sureness

_REACHES, _LEAST, _DOUBT = (2, 6), 0.02, 4  # these define the fitted columns
_BREAK = re.compile("[,;:()–—、，；：（）،]")


def _mean_near(values: np.ndarray, weights: np.ndarray, reach: int) -> np.ndarray:
    fading = 1 - np.abs(np.arange(-reach, reach + 1)) / (reach + 1)
    sums, sizes = (np.convolve(one, fading)[reach:-reach] for one in (values * weights, weights))
    return sums / sizes


def _lone_values(question: Question, decision: Decision) -> np.ndarray:
    """The words of the numbers and dates that are neither in the passages nor beside them."""
    found = np.zeros(len(question.grounds.around), bool)
    for one in decision.match.values.missing[question.side]:
        found[one.first : one.last + 1] = one.kind != "words" and not question.grounds.around[one.first]
    return found


def _by_clause(passage: Passage, values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """For each word, the mean of those between the same two marks."""
    breaks = [bool(_BREAK.search(passage.text, a.end, b.start)) for a, b in pairwise(passage.tokens)]
    clauses = np.cumsum([0, *breaks])
    return (np.bincount(clauses, values * weights) / np.bincount(clauses, weights))[clauses]


def word_columns(question: Question, decision: Decision) -> dict[str, np.ndarray]:
    (chooser, side, number), around = (question.chooser, question.side, question.number), question.grounds.around
    weights, passage = chooser.overlap.weights(side, number), decision.match.passages[side]
    odds, counts, ones = logit(decision.lacking[side].clip(_LEAST, 1 - _LEAST)) / 4, weights > 0, np.ones(len(around))
    unpaired, sure = 1 - decision.match.sides[side].strength, sureness(decision.match, side).max(axis=1)
    names, numbers = np.array([(token.is_name, token.tag == "NUM") for token in passage.tokens]).T
    found = {"odds": odds, "unpaired": unpaired * counts, "around": around, "lone_name": names * (1 - around)}
    found |= {"counts": counts, "lone_value": _lone_values(question, decision), "sure_value": sure * numbers}
    for reach in _REACHES:
        found[f"odds_{reach}"] = _mean_near(odds, ones, reach)
        found[f"unpaired_{reach}"] = _mean_near(unpaired, weights + 1, reach)
    found["clause_odds"] = _by_clause(passage, odds, ones)
    found["clause_around"] = _by_clause(passage, around, weights + 1)
    found["clause_value"] = _by_clause(passage, found["sure_value"], ones) > 0
    telling = weights * chooser.telling[side][number]
    says_more = logit((decision.fitted @ EXTRA).clip(_LEAST, 1 - _LEAST))[side] / 4
    wholes = {
        "mean_odds": odds.mean(),
        "sure": sure @ telling / (telling.sum() + _DOUBT),
        "mean_around": around @ weights / (weights.sum() + _DOUBT),
        "passage_share": chooser.shares(side, number, question.grounds.passages[0])[1],
        "length": np.log(len(odds)) / 3,
        "says_more": 0 if all(decision.match.values.missing) else says_more,  # two values alone make it sure
    }
    return {name: np.broadcast_to(values, odds.shape).astype(float) for name, values in (found | wholes).items()}
