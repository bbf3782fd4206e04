"""How good a set of answers is."""

from typing import Any

import numpy as np

from ..labels import LABELS

RESAMPLES = 1000


def calibration_error(probabilities: np.ndarray, labels: np.ndarray) -> float:
    """The expected gap between confidence and accuracy, over ten equal bands of confidence."""
    confidence, right = probabilities.max(axis=1), probabilities.argmax(axis=1) == labels
    bands = np.minimum((confidence * 10).astype(int), 9)
    return float(np.abs(np.bincount(bands, confidence - right)).sum() / len(labels))


def bootstrap_interval(right: np.ndarray, groups: np.ndarray) -> list[float]:
    """The 95% interval of the accuracy. Groups are drawn whole, because their rows are not independent."""
    numbers = np.unique(groups, return_inverse=True)[1]
    hits, sizes, random = np.bincount(numbers, right), np.bincount(numbers), np.random.default_rng(0)
    draws = (random.integers(len(sizes), size=len(sizes)) for _ in range(RESAMPLES))
    return np.percentile([hits[draw].sum() / sizes[draw].sum() for draw in draws], (2.5, 97.5)).round(4).tolist()


def metrics(probabilities: np.ndarray, labels: np.ndarray, groups: np.ndarray) -> dict[str, Any]:
    """The figures of `clte evaluate`. Macro-F1 is over the labels that are given or answered."""
    from sklearn.metrics import confusion_matrix, f1_score, precision_recall_fscore_support

    answers, numbers = probabilities.argmax(axis=1), range(len(LABELS))
    zero: Any = 0  # for a label that is never given or never answered
    *figures, given = np.array(precision_recall_fscore_support(labels, answers, labels=numbers, zero_division=zero))
    columns, confusion = (
        dict(zip(("precision", "recall", "f1"), figures)),
        confusion_matrix(labels, answers, labels=numbers),
    )
    return {
        "n": len(labels),
        "accuracy": round(float((answers == labels).mean()), 4),
        "accuracy_interval": bootstrap_interval(answers == labels, groups),
        "macro_f1": round(float(f1_score(labels, answers, average="macro", zero_division=zero)), 4),
        "calibration_error": round(calibration_error(probabilities, labels), 4),
        "labels": {
            label: {**{name: round(float(column[at]), 4) for name, column in columns.items()}, "n": int(given[at])}
            for at, label in enumerate(LABELS)
        },
        "confusion": {label: dict(zip(LABELS, row)) for label, row in zip(LABELS, confusion.tolist())},
    }
