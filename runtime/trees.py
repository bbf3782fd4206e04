"""Fitted trees as plain arrays, and their evaluation with NumPy alone.

Boosted trees are stored as complete binary trees: node n has the children 2n + 1 and 2n + 2.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..files.archives import Arrays

_PIECE = 512  # rows; small pieces stay in the processor's cache


def export_boosted(dump: Mapping[str, Any], depth: int) -> Arrays:
    """The arrays of a binary LightGBM model of at most this depth, from its `dump_model()`."""
    trees, inner = dump["tree_info"], 2**depth - 1
    features, thresholds = np.zeros((len(trees), inner), np.int16), np.full((len(trees), inner), np.inf, np.float32)
    leaves = np.zeros((len(trees), inner + 1), np.float32)
    for number, tree in enumerate(trees):
        pending = [(0, tree["tree_structure"])]
        while pending:
            place, node = pending.pop()
            if place >= inner:
                leaves[number, place - inner] = node["leaf_value"]
            elif "leaf_value" in node:  # an infinite threshold sends everything left
                pending.append((2 * place + 1, node))
            else:
                features[number, place], thresholds[number, place] = node["split_feature"], node["threshold"]
                pending += [(2 * place + 1, node["left_child"]), (2 * place + 2, node["right_child"])]
    return {"features": features, "thresholds": thresholds, "leaves": leaves, "base": np.zeros(1)}


def boosted_scores(model: Arrays, rows: np.ndarray) -> np.ndarray:
    """The log odds of each row."""
    if len(rows) > _PIECE:
        return np.concatenate([boosted_scores(model, rows[at : at + _PIECE]) for at in range(0, len(rows), _PIECE)])
    trees, inner = model["features"].shape
    columns = np.ascontiguousarray(rows.T, np.float32)
    # Every node's test at once is cheaper than looking up the one that each row has reached.
    right = (columns[model["features"].T] > model["thresholds"].T[:, :, None]).view(np.uint8)
    leaf = np.zeros((trees, len(rows)), np.uint8)
    for level in range(inner.bit_length()):
        tests = right[2**level - 1 : 2 ** (level + 1) - 1]
        leaf = 2 * leaf + (tests & (leaf == np.arange(len(tests), dtype=np.uint8)[:, None, None])).max(axis=0)
    values = model["leaves"].take(leaf + np.arange(0, trees * (inner + 1), inner + 1)[:, None])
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
