"""Work on cells, each a word of one text with a word of the other, in flat memory."""

import numpy as np

_AT_ONCE = 1_000_000


def blocks(sizes: np.ndarray) -> list[int]:
    """The edges of runs whose sizes add up to about a million."""
    totals = sizes.cumsum()
    return np.unique([0, *totals.searchsorted(np.arange(_AT_ONCE, sizes.sum(), _AT_ONCE)), len(sizes)]).tolist()


def found_at(ordered: np.ndarray, values: np.ndarray) -> np.ndarray:
    """The place of each value, or -1."""
    if not len(ordered):
        return np.full(len(values), -1)
    at = ordered.searchsorted(values).clip(max=len(ordered) - 1)
    return np.where(ordered[at] == values, at, -1)
