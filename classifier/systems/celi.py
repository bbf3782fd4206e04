"""The CELI paper's naive Bayes classifiers."""

from dataclasses import replace

import numpy as np

from ...files.archives import Arrays, nested, part
from ..labels import EXTRA, LABELS
from ..odds import softmax
from .learners import Rows


class NaiveBayes:
    """Gaussian naive Bayes: systems 2, 3 and 4."""

    def __init__(self, classes: int = len(LABELS)) -> None:
        self._classes = classes

    def fit(self, rows: Rows) -> Arrays:
        from sklearn.naive_bayes import GaussianNB

        model = GaussianNB().fit(rows.features, rows.labels, rows.weights)
        shape, seen = (self._classes, rows.features.shape[1]), np.asarray(model.classes_)
        means, variances, priors = np.zeros(shape), np.ones(shape), np.zeros(self._classes)
        means[seen], variances[seen], priors[seen] = model.theta_, model.var_ + 1e-6, model.class_prior_
        return {"means": means, "variances": variances, "priors": priors}

    def predict(self, fitted: Arrays, features: np.ndarray) -> np.ndarray:
        distances = (features[:, None] - fitted["means"]) ** 2 / fitted["variances"]
        with np.errstate(divide="ignore"):  # a class without training rows has the prior 0
            return softmax(np.log(fitted["priors"]) - (distances + np.log(fitted["variances"])).sum(axis=2) / 2)


class PerDirection:
    """System 1: for each direction, a yes-or-no classifier on that direction's match score."""

    _binary = NaiveBayes(2)

    def fit(self, rows: Rows) -> Arrays:
        t1, t2 = (
            self._binary.fit(replace(rows, features=rows.features[:, [side]], labels=EXTRA[rows.labels, side]))
            for side in (0, 1)
        )
        return nested(t1=t1, t2=t2)

    def predict(self, fitted: Arrays, features: np.ndarray) -> np.ndarray:
        t1, t2 = (self._binary.predict(part(fitted, f"t{side + 1}"), features[:, [side]]) for side in (0, 1))
        return t1[:, EXTRA[:, 0]] * t2[:, EXTRA[:, 1]]
