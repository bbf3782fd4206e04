"""The columns of a `hybrid` that was stored without a judge: an entailment model's answers in both directions."""

import math
from collections.abc import Sequence

import numpy as np

from ..neural.entailment import Answer
from ..neural.probe import by_word
from ..odds import expit, logit
from .columns import Columns, Table, by_side
from .lexical import heaviest_runs
from .profiles import Sides
from .word_model import Extras

ANSWER = ("entailment", "neutral", "contradiction", "highest_added", "three_highest_added", "added", "added_run")
"""Three log probabilities, and four measures of what the hypothesis adds. NaN where the model was not asked."""
CONFLICTS = ("digits_missing", "value_changed", "negation_differs")
"""Columns of `lexical` that stand here again, because the entailment model often overlooks these."""
# These define stored models' columns. Another value needs columns of other names.
_PROBE_SHARE, _RUN_COST, _AMOUNT_SCALE, _LEAST = 0.7, 0.3, 3, 1e-3
Answers = Sequence[Answer | None]


def probed(pair: Sides, extras: Extras, answers: Answers) -> Extras:
    """The extras with the probe's log odds mixed into those of each text that was a hypothesis."""
    first, second = (
        expit(_PROBE_SHARE * by_word(own.passage, answer.offsets, answer.lacking) + (1 - _PROBE_SHARE) * logit(extra))
        if answer and len(answer.lacking)
        else extra
        for own, extra, answer in zip(pair, extras, answers[::-1])
    )
    return first, second


def _answer(answer: Answer | None, extra: np.ndarray, weight: np.ndarray) -> Columns:
    if answer is None:
        return dict.fromkeys(ANSWER, math.nan)
    highest = np.sort(extra)[-3:].clip(_LEAST, 1 - _LEAST)
    amounts = extra @ weight, *heaviest_runs((extra - _RUN_COST) * weight, np.array([len(extra)]))
    added = *logit(np.array([highest[-1], highest.mean()])), *(math.log1p(_AMOUNT_SCALE * one) for one in amounts)
    return dict(zip(ANSWER, (*answer.log_probabilities, *added)))


def answer_columns(pair: Sides, extras: Extras, answers: Answers, lexical: Table, row: int) -> Columns:
    """`extras` are the probed ones. The pair has this `row` in the columns of `lexical`."""
    first, second = (
        _answer(answers[side], extras[1 - side], pair[1 - side].weight)
        | {name: lexical[f"lexical.t{side + 1}.{name}"][row] for name in CONFLICTS}
        for side in (0, 1)
    )
    return by_side("neural", first, second)
