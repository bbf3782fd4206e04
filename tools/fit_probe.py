"""Fit the probe on the default entailment model's states. `fit_models.py --probe` runs it: about six minutes."""

import random

import numpy as np
from sklearn.linear_model import LogisticRegression
from word_labels import both_classes, from_edits, from_pages

from clte.classifier.neural.entailment import DEFAULT_MODEL, entailment_model
from clte.classifier.neural.probe import by_word
from clte.files.archives import Arrays

EDITED, FROM_PAGES = 2800, 900


def fit_probe() -> Arrays:
    """Each pair is read once, with a side chosen at random as the hypothesis."""
    rng, runtime = random.Random(0), entailment_model(DEFAULT_MODEL).runtime
    short = [(match, labels) for match, labels in from_pages(0, 1) if len(labels) < 70]
    chosen, states, grades = rng.sample(list(from_edits()), EDITED) + rng.sample(short, FROM_PAGES), [], []
    for start in range(0, len(chosen), 64):
        batch = [(match.passages, labels, rng.randrange(2)) for match, labels in chosen[start : start + 64]]
        readings = runtime.read([(both[1 - side].text, both[side].text) for both, _, side in batch])
        for (both, labels, side), reading in zip(batch, readings):
            states.append(by_word(both[side], reading.offsets, reading.states).astype(np.float32))
            grades.append(np.split(labels, [len(both[0].tokens)])[side])
    rows = np.concatenate(states)
    shift, scale = rows.mean(axis=0), rows.std(axis=0)
    model = LogisticRegression(C=0.002, max_iter=200).fit(*both_classes((rows - shift) / scale, np.concatenate(grades)))
    weights = (model.coef_[0] / scale).astype(np.float32)
    return {"weights": weights, "bias": model.intercept_ - shift @ weights, "identity": runtime.identity}
