"""Float weights that multiply on one core. With a thread on each core already, BLAS's own would only wait on them."""

import numpy as np

from .kernels import multiply
from .tiles import COLUMNS, ROWS


class Matrix:
    """It stands on the right of `@`."""

    __array_ufunc__ = None

    def __init__(self, weights: np.ndarray) -> None:
        self._width = weights.shape[1]
        self._padded = np.ascontiguousarray(np.pad(weights, [(0, 0), (0, -self._width % COLUMNS)]), np.float32)

    def __rmatmul__(self, x: np.ndarray) -> np.ndarray:
        (depth, width), count = self._padded.shape, x.size // x.shape[-1]
        rows = np.zeros((count + -count % ROWS, depth), np.float32)
        rows[:count], found = x.reshape(count, depth), np.empty((len(rows), width), np.float32)
        multiply(rows, self._padded, found, depth)
        return found[:count, : self._width].reshape(*x.shape[:-1], self._width)
