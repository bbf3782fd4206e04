"""The estimator of `lexical`. It treats the two texts alike: swapping them swaps forward and backward."""

import numpy as np

from ...files.archives import Arrays
from ..labels import SWAPPED
from ..odds import softmax
from .learners import Rows, fit_logistic, linear_scores

_STRENGTH = 0.05  # chosen in cross-validation of `lexical`


def swapped(features: np.ndarray) -> np.ndarray:
    """Rows whose first half describes T1 and whose second T2, with the halves exchanged."""
    return np.roll(features, features.shape[1] // 2, axis=1)


def both_ways(rows: Rows) -> Rows:
    """The rows, and the same rows with the texts swapped."""
    features, labels = (rows.features, swapped(rows.features)), (rows.labels, SWAPPED[rows.labels])
    return Rows(np.concatenate(features), np.concatenate(labels), np.tile(rows.groups, 2), np.tile(rows.weights, 2))


class Lexical:
    def fit(self, rows: Rows) -> Arrays:
        return fit_logistic(both_ways(rows), _STRENGTH)

    def predict(self, fitted: Arrays, features: np.ndarray) -> np.ndarray:
        return softmax(linear_scores(fitted, features))
