"""How the judge reads two texts in one pass, so that neither comes first.

DeBERTa knows only the distances between tokens. So each text can be shown the other as standing before it, which
is where the entailment model expects its premise: every word is then a word of a hypothesis.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

SUMMARIES = 2
"""The tokens before the texts: T1's summary and T2's."""


class Layout(NamedTuple):
    ids: np.ndarray
    buckets: np.ndarray
    """For each token, how far it stands from each other one."""
    sides: np.ndarray
    """For T1 and for T2, 1 at its tokens."""


def position_buckets(distance: np.ndarray, config: Mapping[str, Any]) -> np.ndarray:
    """DeBERTa's relative positions: exact up to half the number of buckets, then logarithmic."""
    span, window = config["position_buckets"], config["max_position_embeddings"]
    near, far = span // 2, np.maximum(np.abs(distance), 1)
    stretched = np.ceil(np.log(far / near) / math.log((window - 1) / near) * (near - 1)) + near
    return (
        (np.where(far <= near, distance, np.sign(distance) * stretched) + span).clip(0, 2 * span - 1).astype(np.int32)
    )


def layout(first: Sequence[int], second: Sequence[int], marks: tuple[int, int], config: Mapping[str, Any]) -> Layout:
    """`marks` are the ids of the tokens that open a sequence and close a text."""
    ids = np.array([*[marks[0]] * SUMMARIES, *first, marks[1], *second, marks[1]])
    a, b = len(first) + 1, len(second) + 1
    owner = np.array([0, 1, *[0] * a, *[1] * b])
    places = np.array([[0, 0, *range(b + 1, b + a + 1), *range(1, b + 1)], [0, 0, *range(1, a + b + 1)]])
    seen = places[owner]
    sides = np.zeros((2, len(ids)), np.float32)
    sides[0, SUMMARIES : SUMMARIES + a - 1] = sides[1, SUMMARIES + a : -1] = 1
    return Layout(ids, position_buckets(seen.diagonal()[:, None] - seen, config), sides)
