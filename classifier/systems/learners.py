"""What every system's estimator has in common. scikit-learn fits; the result is plain arrays.

Prediction needs NumPy alone, so a stored model outlives scikit-learn's versions and opens at once.
"""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from ...files.archives import Arrays
from ..labels import LABELS

_LEAST_SPREAD = 0.05  # keeps a rare column from being blown up
ABSENT = -30.0
"""The log odds of a class that the training rows lack."""


@dataclass(frozen=True)
class Rows:
    """Training rows. Those of one group are never on both sides of a fold."""

    features: np.ndarray
    labels: np.ndarray
    groups: np.ndarray
    weights: np.ndarray
    columns: Sequence[str] = ()
    prior: np.ndarray | None = None
    """The weights of an earlier fit on these columns, for an estimator that can go on from them."""

    def take(self, chosen: np.ndarray) -> "Rows":
        arrays = self.features, self.labels, self.groups, self.weights
        return Rows(*(one[chosen] for one in arrays), columns=self.columns, prior=self.prior)


class Learner(Protocol):
    """An estimator of the four labels' probabilities."""

    def fit(self, rows: Rows) -> Arrays: ...

    def predict(self, fitted: Arrays, features: np.ndarray) -> np.ndarray: ...


def held_out(groups: Sequence[str] | np.ndarray, count: int) -> Iterator[np.ndarray]:
    """A mask of each fold's rows. Groups are dealt out in the order of their hashes, whatever the rows' order."""
    names = sorted(set(map(str, groups)), key=lambda name: (zlib.crc32(name.encode()), name))
    fold_of = {name: at % count for at, name in enumerate(names)}
    folds = np.array([fold_of[str(name)] for name in groups])
    return (folds == fold for fold in range(min(count, len(names))))


def out_of_fold(learner: Learner, rows: Rows, count: int) -> np.ndarray:
    """Each row's probabilities from a fit that did not see its group."""
    found = np.empty((len(rows.labels), len(LABELS)))
    for test in held_out(rows.groups, count):
        others = rows if test.all() else rows.take(~test)  # one group alone has no others
        found[test] = learner.predict(learner.fit(others), rows.features[test])
    return found


def linear_scores(fitted: Arrays, features: np.ndarray) -> np.ndarray:
    """Each class's score."""
    return features @ fitted["weights"] + fitted["bias"]


def fit_logistic(rows: Rows, strength: float, trust: np.ndarray | float = 1) -> Arrays:
    """Logistic regression on standardised features, times their `trust`. `strength` is scikit-learn's C."""
    from sklearn.linear_model import LogisticRegression

    shift, scale = rows.features.mean(axis=0), (rows.features.std(axis=0) + _LEAST_SPREAD) / trust
    seen = np.unique(rows.labels)
    slopes, offsets = np.zeros((1, len(shift))), np.zeros(1)
    if len(seen) > 1:
        model = LogisticRegression(C=strength, max_iter=1000)
        model.fit((rows.features - shift) / scale, rows.labels, rows.weights / rows.weights.mean())
        slopes, offsets = np.asarray(model.coef_), np.asarray(model.intercept_)
    if len(seen) == 2:
        slopes, offsets = np.concatenate([-slopes, slopes]) / 2, np.concatenate([-offsets, offsets]) / 2
    weights, bias = np.zeros((len(shift), len(LABELS))), np.full(len(LABELS), ABSENT)
    weights[:, seen], bias[seen] = (slopes / scale).T, offsets - slopes @ (shift / scale)
    return {"weights": weights, "bias": bias}
