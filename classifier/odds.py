"""Between probabilities and log odds."""

import numpy as np

LEAST = 1e-4
"""No probability counts for less."""


def softmax(scores: np.ndarray) -> np.ndarray:
    """Probabilities from log odds, row by row."""
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)


def expit(odds: np.ndarray) -> np.ndarray:
    """Probabilities from log odds. SciPy's would add a third of a second to every command."""
    return 1 / (1 + np.exp(-odds))


def logit(probabilities: np.ndarray) -> np.ndarray:
    """The inverse of `expit`."""
    probabilities = probabilities.clip(LEAST, 1 - LEAST)
    return np.log(probabilities / (1 - probabilities))
