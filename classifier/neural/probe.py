"""Which words of a hypothesis the premise lacks, read from the entailment model's last layer but one.

The model's own answer forgives a small addition. Its states for the added words do not.
"""

import numpy as np

from ...files.archives import Arrays
from ...matcher.passage import Passage


def fits(probe: Arrays, identity: np.ndarray) -> bool:
    """Whether a probe or an adapter was fitted to the model with this `Runtime.identity`."""
    own = probe.get("identity")
    return own is not None and own.shape == identity.shape and np.allclose(own, identity, atol=1e-5)


def by_word(passage: Passage, offsets: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each word, the mean of the values of the model's tokens that overlap it."""
    words = np.array([token[:2] for token in passage.tokens])
    first = np.searchsorted(offsets[:, 1], words[:, 0], side="right")
    end = np.maximum(np.searchsorted(offsets[:, 0], words[:, 1]), first)
    totals = np.concatenate([np.zeros((1, *values.shape[1:])), values.cumsum(axis=0, dtype=np.float64)])
    return ((totals[end] - totals[first]).T / np.maximum(end - first, 1)).T
