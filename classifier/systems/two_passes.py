"""The estimator of a `hybrid` that was stored without a judge. It asks an entailment model where `lexical` is unsure.

Its features are those of `lexical`, and then each premise's `ANSWER` and `CONFLICTS`.
"""

from dataclasses import replace

import numpy as np

from ...files.archives import Arrays, nested, part
from ..features.two_passes import ANSWER, CONFLICTS
from ..labels import BACKWARD, BIDIRECTIONAL, EXTRA, FORWARD, NO_ENTAILMENT
from ..odds import softmax
from .learners import Rows, fit_logistic, linear_scores, out_of_fold
from .lexical import Lexical, both_ways

_NEURAL_COLUMNS = 2 * (len(ANSWER) + len(CONFLICTS))
_SURE, _UNRELATED = 0.96, 0.995  # that one text says more; that both do
_INNER_FOLDS, _STRENGTH, _LEAST = 5, 0.3, 1e-3
_lexical = Lexical()


def _gate(fitted: Arrays, lexical: np.ndarray) -> np.ndarray:
    """For T1 and for T2 as the premise, whether to ask. A text cannot entail one that surely says more."""
    sure, unrelated = fitted["gate"]
    says_more = lexical @ EXTRA
    wanted = says_more[:, ::-1] < sure
    # Two texts that both say more may contradict each other, which only the model can tell.
    unasked = np.flatnonzero(~wanted.any(axis=1) & (says_more.min(axis=1) < unrelated))
    wanted[unasked, says_more[unasked].argmax(axis=1)] = True
    return wanted


def needed_directions(fitted: Arrays, lexical_features: np.ndarray) -> np.ndarray:
    """Which questions the entailment model must answer before `TwoPasses.predict` is called."""
    return _gate(fitted, _lexical.predict(part(fitted, "lexical"), lexical_features))


def _joined(fitted: Arrays, lexical: np.ndarray, features: np.ndarray) -> np.ndarray:
    """For each premise, the lexical odds and the model's. Answers that the gate would not ask for are ignored."""
    asked, logs = _gate(fitted, lexical), np.log(lexical + _LEAST)
    given = dict(zip(ANSWER + CONFLICTS, np.moveaxis(features[:, -_NEURAL_COLUMNS:].reshape(len(logs), 2, -1), 2, 0)))
    entailment, neutral, contradiction, *added = (np.where(asked, given[name], 0) for name in ANSWER)
    columns = [
        logs[:, [FORWARD, BACKWARD]] - logs[:, [BIDIRECTIONAL]],
        logs[:, [NO_ENTAILMENT]] - logs[:, [BACKWARD, FORWARD]],
        (entailment - np.logaddexp(neutral, contradiction)) * asked,
        np.exp(contradiction) * asked,
        asked,
        *added,
        *(given[name] for name in CONFLICTS),
    ]
    return np.stack(columns, axis=2).reshape(len(lexical), -1)


class TwoPasses:
    """A logistic regression joins the two. It is fitted on lexical answers from out of fold."""

    def fit(self, rows: Rows) -> Arrays:
        plain = replace(rows, features=rows.features[:, :-_NEURAL_COLUMNS])
        gate = {"gate": np.array([_SURE, _UNRELATED])}
        joined = _joined(gate, out_of_fold(_lexical, plain, _INNER_FOLDS), rows.features)
        top = fit_logistic(both_ways(replace(rows, features=joined)), _STRENGTH)
        return gate | nested(lexical=_lexical.fit(plain), top=top)

    def predict(self, fitted: Arrays, features: np.ndarray) -> np.ndarray:
        lexical = _lexical.predict(part(fitted, "lexical"), features[:, :-_NEURAL_COLUMNS])
        return softmax(linear_scores(part(fitted, "top"), _joined(fitted, lexical, features)))
