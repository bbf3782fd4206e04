"""The estimator of `lexical` and `hybrid`. It treats the two texts alike: swapping them swaps forward and backward."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from ...files.archives import Arrays
from ..labels import SWAPPED
from ..odds import softmax
from .learners import Rows, fit_logistic, linear_scores

_TRUST_IN_PRIOR = 10


@dataclass(frozen=True, eq=False)
class Logistic:
    """`strength` is scikit-learn's C. `trust` scales a signal's columns, so that their weights are held back less."""

    strength: float
    trust: Mapping[str, float]

    def fit(self, rows: Rows) -> Arrays:
        """The first half of the columns describes T1, and the second T2. Each row is also learnt the other way."""
        features = np.concatenate([rows.features, np.roll(rows.features, rows.features.shape[1] // 2, axis=1)])
        labels = np.append(rows.labels, SWAPPED[rows.labels])
        both = Rows(features, labels, np.tile(rows.groups, 2), np.tile(rows.weights, 2))
        trust = np.array([self.trust.get(name.partition(".")[0], 1) for name in rows.columns])
        if rows.prior is None:
            return fit_logistic(both, self.strength, trust)
        # The earlier fit's scores are columns too, which are hardly held back. So few pairs only correct it.
        scores = rows.prior - rows.prior.mean(axis=1, keepdims=True)
        both = replace(both, features=np.hstack([features, features @ scores]))
        found = fit_logistic(both, self.strength, np.append(trust, [_TRUST_IN_PRIOR] * scores.shape[1]))
        own, of_scores = np.split(found["weights"], [len(scores)])
        return {"weights": own + scores @ of_scores, "bias": found["bias"]}

    def predict(self, fitted: Arrays, features: np.ndarray) -> np.ndarray:
        return softmax(linear_scores(fitted, features))
