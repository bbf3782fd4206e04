"""Layer normalisation, for what is made outside a transformer's layers."""

from collections.abc import Sequence

import numpy as np


def normalised(x: np.ndarray, norm: Sequence[np.ndarray], epsilon: float) -> np.ndarray:
    """`norm` has the gains and the biases."""
    centred = x - x.mean(axis=-1, keepdims=True)
    return centred / np.sqrt(centred.var(axis=-1, keepdims=True) + epsilon) * norm[0] + norm[1]
