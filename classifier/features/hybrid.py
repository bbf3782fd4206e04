"""The entailment model's answers as features of `hybrid`, and as evidence on each word."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...matcher.matcher import Match
from ..neural.entailment import Answer
from ..neural.probe import by_word
from .extra_words import Coverage, expit, logit
from .lexical import heaviest_run

PER_ANSWER = 7
"""Three log probabilities, and four measures of what the hypothesis adds."""
_PROBE_SHARE = 0.7


def refined(match: Match, coverage: Coverage, answers: Sequence[Answer | None]) -> Coverage:
    """The coverage with the probe's log odds mixed into those of each text that was a hypothesis."""
    first, second = (
        expit(_PROBE_SHARE * by_word(passage, answer.offsets, answer.lacking) + (1 - _PROBE_SHARE) * logit(extra))
        if answer and len(answer.lacking)
        else extra
        for passage, extra, answer in zip(match.passages, coverage.extra, answers[::-1])
    )
    return replace(coverage, extra=(first, second))


def _added(extra: np.ndarray, weight: np.ndarray) -> list[float]:
    highest = np.sort(extra)[-3:].clip(1e-3, 1 - 1e-3)
    amounts = extra @ weight, heaviest_run((extra - 0.3) * weight)
    return [*logit(np.array([highest[-1], highest.mean()])), *(math.log1p(3 * amount) for amount in amounts)]


def answer_features(match: Match, coverage: Coverage, answers: Sequence[Answer | None]) -> list[list[float]]:
    """One row with T1 as the premise and one with T2; NaN where the model was not asked."""
    hypotheses = zip(refined(match, coverage, answers).extra[::-1], coverage.profiles[::-1])
    return [
        [*answer.log_probabilities, *_added(extra, profile.weight)] if answer else [math.nan] * PER_ANSWER
        for answer, (extra, profile) in zip(answers, hypotheses)
    ]
