"""Fit boosted trees with scikit-learn, into the arrays that `runtime/trees.py` evaluates."""

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier

from clte.files.archives import Arrays


def booster(trees: int, depth: int, **settings: float) -> HistGradientBoostingClassifier:
    return HistGradientBoostingClassifier(
        max_iter=trees, max_depth=depth, early_stopping=False, random_state=0, **settings
    )


def exported(model: HistGradientBoostingClassifier) -> Arrays:
    """A fitted binary model as complete trees. scikit-learn has no public way to its nodes."""
    count, inner = len(model._predictors), 2**model.max_depth - 1
    features, thresholds = np.zeros((count, inner), np.int16), np.full((count, inner), np.inf, np.float32)
    leaves = np.zeros((count, inner + 1), np.float32)
    for number, (tree,) in enumerate(model._predictors):
        pending = [(0, tree.nodes[0])]
        while pending:
            place, node = pending.pop()
            if place >= inner:
                leaves[number, place - inner] = node["value"]
            elif node["is_leaf"]:  # an infinite threshold sends everything left
                pending.append((2 * place + 1, node))
            else:
                nearest = np.float32(node["num_threshold"])  # rounded down, it parts rows of float32 as before
                below = nearest if nearest <= node["num_threshold"] else np.nextafter(nearest, -np.inf)
                features[number, place], thresholds[number, place] = node["feature_idx"], below
                pending += [(2 * place + 1, tree.nodes[node["left"]]), (2 * place + 2, tree.nodes[node["right"]])]
    return {"features": features, "thresholds": thresholds, "leaves": leaves, "base": model._baseline_prediction[0]}
