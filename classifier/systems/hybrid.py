"""The estimator of `hybrid`: the lexical system first, then the entailment model where that is unsure."""

from dataclasses import replace

import numpy as np

from ...files.archives import Arrays
from ..features.hybrid import PER_ANSWER
from ..features.lexical import CONFLICTS
from ..labels import EXTRA, NO_ENTAILMENT
from ..neural.entailment import CONTRADICTION, ENTAILMENT, NEUTRAL
from .learners import Rows, fit_logistic, linear_scores, nested, out_of_fold, part, softmax
from .lexical import Lexical, both_ways

ANSWER_COLUMNS = 2 * PER_ANSWER
"""The last columns of the features: the entailment model's answers with T1, then T2, as the premise."""
_SURE = 0.96
_UNRELATED = 0.995
_INNER_FOLDS = 5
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


def lexical_view(fitted: Arrays, coverage: np.ndarray) -> np.ndarray:
    """The probabilities of the lexical part alone."""
    return _lexical.predict(part(fitted, "lexical"), coverage.reshape(len(coverage), -1))


def needed_directions(fitted: Arrays, coverage: np.ndarray) -> np.ndarray:
    """Which questions the entailment model must answer before `Hybrid.predict` is called."""
    return _gate(fitted, lexical_view(fitted, coverage))


def _joined(fitted: Arrays, lexical: np.ndarray, features: np.ndarray) -> np.ndarray:
    """For each premise, the lexical odds and the model's. Answers that the gate would not ask for are ignored."""
    asked = _gate(fitted, lexical)
    answers = np.where(asked[:, :, None], features[:, -ANSWER_COLUMNS:].reshape(-1, 2, PER_ANSWER), 0)
    entails = answers[:, :, ENTAILMENT] - np.logaddexp(answers[:, :, NEUTRAL], answers[:, :, CONTRADICTION])
    logs = np.log(lexical + 1e-3)
    columns = [
        logs[:, [1, 2]] - logs[:, [0]],
        logs[:, [3]] - logs[:, [2, 1]],
        entails * asked,
        np.exp(answers[:, :, CONTRADICTION]) * asked,
        asked,
        *np.moveaxis(answers[:, :, 3:], 2, 0),
        *np.moveaxis(features[:, :-ANSWER_COLUMNS].reshape(len(lexical), 2, -1)[:, :, CONFLICTS], 2, 0),
    ]
    return np.stack(columns, axis=2).reshape(len(lexical), -1)


def contradiction(answers: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
    """The model's mean probability of a contradiction, which cannot exceed that of `no_entailment`."""
    found = np.exp(answers[:, :, CONTRADICTION])
    mean = np.nansum(found, axis=1) / np.maximum(1, (~np.isnan(found)).sum(axis=1))
    return np.minimum(mean, probabilities[:, NO_ENTAILMENT]).round(4)


class Hybrid:
    """A logistic regression joins the two. It is fitted on lexical answers from out of fold."""

    def fit(self, rows: Rows, weights: np.ndarray | None = None) -> Arrays:
        """Rows that lack the model's answers (NaN) teach the lexical part alone. `weights` are for the joining."""
        plain = replace(rows, features=rows.features[:, :-ANSWER_COLUMNS])
        gate = {"gate": np.array([_SURE, _UNRELATED])}
        heard = np.flatnonzero(~np.isnan(rows.features).any(axis=1))
        joined = _joined(gate, out_of_fold(_lexical, plain, _INNER_FOLDS)[heard], rows.features[heard])
        weighted = rows if weights is None else replace(rows, weights=weights)
        top = fit_logistic(both_ways(replace(weighted.take(heard), features=joined)), 0.3)
        return gate | nested(lexical=_lexical.fit(plain), top=top)

    def predict(self, fitted: Arrays, features: np.ndarray) -> np.ndarray:
        lexical = lexical_view(fitted, features[:, :-ANSWER_COLUMNS])
        return softmax(linear_scores(part(fitted, "top"), _joined(fitted, lexical, features)))
