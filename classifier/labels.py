"""The four judgments."""

import re

import numpy as np

LABELS = ("bidirectional", "forward", "backward", "no_entailment")
BIDIRECTIONAL, FORWARD, BACKWARD, NO_ENTAILMENT = range(4)
SWAPPED = np.array([BIDIRECTIONAL, BACKWARD, FORWARD, NO_ENTAILMENT])
"""Each label's number once T1 and T2 change places."""
EXTRA = np.array([[0, 0], [1, 0], [0, 1], [1, 1]])
"""For each label, whether T1 and whether T2 says something that the other does not."""
_NUMBERS = {label.replace("_", ""): number for number, label in enumerate(LABELS)}


def label_number(text: str) -> int | None:
    """The number of a label in any letter case and spacing: `Forward`, `no entailment`, `BI-DIRECTIONAL`."""
    return _NUMBERS.get(re.sub(r"[\s_-]", "", text.lower()))


def independent(says_more: np.ndarray) -> np.ndarray:
    """The labels' probabilities, from those that T1 and that T2 says more."""
    return np.where(EXTRA, says_more[..., None, :], 1 - says_more[..., None, :]).prod(axis=-1)
