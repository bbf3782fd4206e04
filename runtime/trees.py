"""Fitted trees as plain arrays, and their evaluation with NumPy alone.

Boosted trees are stored as complete binary trees: node n has the children 2n + 1 and 2n + 2.
"""

from functools import reduce
from typing import Any

import numpy as np

from ..files.archives import Arrays

_PIECE = 2048  # rows; small pieces stay in the processor's cache


def _tests(model: Arrays, rows: np.ndarray) -> np.ndarray:
    """For each node of each tree, whether each row would go right there, at eight rows to a byte."""
    features, thresholds = model["features"].T, model["thresholds"].T
    found = np.empty((*features.shape, (len(rows) + 7) // 8), np.uint8)
    for feature, column in enumerate(np.ascontiguousarray(rows.T, np.float32)):
        nodes = features == feature
        found[nodes] = np.packbits(column > thresholds[nodes][:, None], axis=1)
    return found


def boosted_scores(model: Arrays, rows: np.ndarray) -> np.ndarray:
    """The log odds of each row. Every node's test at once is cheaper than looking up the one that a row has reached."""
    if len(rows) > _PIECE:
        return np.concatenate([boosted_scores(model, rows[at : at + _PIECE]) for at in range(0, len(rows), _PIECE)])
    (trees, inner), tests, turns = model["features"].shape, _tests(model, rows), []
    for level in range(inner.bit_length()):
        reached = tests[2**level - 1 : 2 ** (level + 1) - 1]
        for right in reversed(turns):
            reached = reached[::2] & ~right | reached[1::2] & right
        turns.append(reached[0])
    leaf = reduce(lambda leaf, right: leaf + leaf + right, np.unpackbits(turns, axis=2, count=len(rows)))
    values = model["leaves"].take(leaf + np.arange(0, trees * (inner + 1), inner + 1, dtype=np.int32)[:, None])
    return values.sum(axis=0, dtype=np.float64) + model["base"]


def export_tree(model: Any, classes: int) -> Arrays:
    """The arrays of a fitted `DecisionTreeClassifier`."""
    tree = model.tree_
    counts = np.zeros((tree.node_count, classes))
    counts[:, model.classes_] = tree.value[:, 0] * tree.n_node_samples[:, None]
    return {
        "children": np.column_stack([tree.children_left, tree.children_right]),
        "features": tree.feature,
        "thresholds": tree.threshold,
        "counts": counts,
    }


def tree_counts(model: Arrays, rows: np.ndarray) -> np.ndarray:
    """The training counts of each class in the leaf that each row reaches."""
    nodes = np.zeros(len(rows), int)
    while len(moving := np.flatnonzero(model["children"][nodes, 0] >= 0)):
        at = nodes[moving]
        nodes[moving] = model["children"][
            at, (rows[moving, model["features"][at]] > model["thresholds"][at]).astype(int)
        ]
    return model["counts"][nodes]
