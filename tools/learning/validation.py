"""What a validation reports. Its pairs are of the part for tuning."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from judging.samples import SAME, Sample
from sklearn.metrics import roc_auc_score

from clte.classifier.labels import BIDIRECTIONAL

from .recipe import Recipe


class Heard(NamedTuple):
    """With the labels' probabilities."""

    sample: Sample
    exit: np.ndarray
    head: np.ndarray


def figures(heard: Sequence[Heard], recipe: Recipe) -> dict[str, object]:
    """Each domain's AUC and their mean; how many pairs the exit settles, and of those the head overturns."""
    found, settled = defaultdict(list), [one for one in heard if (1 - one.exit < recipe.shape.plain).any()]
    for sample, _, head in heard:
        found[recipe.corpora[sample.corpus].domain].append((sample.labels == SAME, head[BIDIRECTIONAL]))
    aucs = {domain: round(roc_auc_score(*zip(*rows)), 3) for domain, rows in sorted(found.items())}
    overturned = sum(one.exit.argmax() != one.head.argmax() for one in settled) / max(1, len(settled))
    exits = {"settled": round(len(settled) / len(heard), 3), "overturned": round(float(overturned), 3)}
    return {"mean": round(float(np.mean([*aucs.values()])), 4)} | aucs | exits
