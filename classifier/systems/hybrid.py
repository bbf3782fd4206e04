"""The estimator of `hybrid`: a logistic regression joins the odds of `lexical` and the judge's columns."""

from dataclasses import replace

import numpy as np

from ...files.archives import Arrays, nested, part
from ..features.judged import JUDGED
from ..labels import BACKWARD, BIDIRECTIONAL, FORWARD, NO_ENTAILMENT
from ..odds import softmax
from .learners import Rows, fit_logistic, linear_scores, out_of_fold
from .lexical import Lexical, both_ways

_JUDGED_COLUMNS = 2 * len(JUDGED)
_INNER_FOLDS, _STRENGTH, _LEAST = 5, 1.0, 1e-3
_lexical = Lexical()


def _joined(lexical: np.ndarray, features: np.ndarray) -> np.ndarray:
    logs = np.log(lexical + _LEAST)
    more = logs[:, [FORWARD, BACKWARD]] - logs[:, [BIDIRECTIONAL]]
    neither = logs[:, [NO_ENTAILMENT]] - logs[:, [BACKWARD, FORWARD]]
    judged = features[:, -_JUDGED_COLUMNS:].reshape(len(logs), 2, -1)
    return np.dstack([more, neither, judged]).reshape(len(logs), -1)


class Hybrid:
    def fit(self, rows: Rows, lexical: Arrays | None = None) -> Arrays:
        """`lexical` is that part, if it was fitted on other rows. Else the joining has its answers from out of fold."""
        plain = replace(rows, features=rows.features[:, :-_JUDGED_COLUMNS])
        answers = _lexical.predict(lexical, plain.features) if lexical else out_of_fold(_lexical, plain, _INNER_FOLDS)
        top = fit_logistic(both_ways(replace(rows, features=_joined(answers, rows.features))), _STRENGTH)
        return nested(lexical=lexical or _lexical.fit(plain), top=top)

    def predict(self, fitted: Arrays, features: np.ndarray) -> np.ndarray:
        lexical = _lexical.predict(part(fitted, "lexical"), features[:, :-_JUDGED_COLUMNS])
        return softmax(linear_scores(part(fitted, "top"), _joined(lexical, features)))
