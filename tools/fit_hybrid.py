"""Fit the decision of `hybrid`, on its judge and the word model of `lexical`. It takes five minutes.

It keeps its judge, unless `--judge` takes the one that `train_judge.py` left in the cache.
"""

import math
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from fit_models import as_examples, columns, fitted_on, sample_batches, unfitted
from fit_tuning import with_phrase_tuning, with_word_weights
from judging.domains import DOMAIN_OF, DOMAINS, tuning_samples
from judging.samples import SAME, Sample
from learning.recipe import Recipe
from learning.showing import shown
from neural_cache import TRAINED

from clte.classifier.labels import BIDIRECTIONAL, LABELS
from clte.classifier.neural.base import DEFAULT_MODEL
from clte.classifier.neural.judge import JudgeWeights
from clte.classifier.pairs import Pair
from clte.classifier.systems.learners import Rows
from clte.classifier.systems.models import SHIPPED, Model, shipped_model

SAME_SHARE = 0.55
"""Of the weight, what the true pairs have. The other three labels weigh alike."""
ALARMS = {"threshold": {"documentation": 0.021, "strings": 0.025}, "error_threshold": {"documentation": 0.002}}
"""For each threshold, the share of a domain's true pairs that may pass it. Some of those are real faults."""


def deciding_rows(model: Model, chosen: Sequence[Sample], values: np.ndarray) -> Rows:
    # A pair that is only known to differ gets the label that the judge prefers among those that it may have.
    more, other, neither = (
        values[:, model.columns.index(f"judge.{name}")] for name in ("t1.more", "t2.more", "t1.neither")
    )
    odds = np.column_stack([0 * more, more, other, other + neither])
    labels = np.array([max(one.labels, key=row.__getitem__) for one, row in zip(chosen, odds)])
    kinds = [(DOMAIN_OF[one.corpus], one.labels == SAME) for one in chosen]
    counts = Counter(kinds)
    weights = np.array([DOMAINS[kind[0]].weight / counts[kind] for kind in kinds])
    shares = np.where(labels == BIDIRECTIONAL, SAME_SHARE, (1 - SAME_SHARE) / (len(LABELS) - 1))
    weights *= shares / np.bincount(labels, weights)[labels]
    return Rows(values, labels, np.arange(len(labels)), weights, model.columns)


def with_thresholds(model: Model, chosen: Sequence[Sample], values: np.ndarray) -> Model:
    """The lowest, in hundredths, at which no more of the true pairs raise an alarm than is allowed."""
    scores, found = 1 - model.predict(values)[:, BIDIRECTIONAL], {}
    true = np.array([DOMAIN_OF[one.corpus] if one.labels == SAME else "" for one in chosen])
    for name, allowed in ALARMS.items():
        least = max(np.quantile(scores[true == domain], 1 - share) for domain, share in allowed.items())
        found[name] = min(math.ceil(100 * least) / 100, 0.99)
    return replace(model, tuning=replace(model.tuning, **found))


def fit_hybrid(lexical: Model, judge: JudgeWeights, chosen: Sequence[Sample]) -> Model:
    batches = sample_batches(chosen)
    model = with_word_weights(unfitted("hybrid", lexical.words, judge), batches)
    recipe = Recipe.parsed(judge.settings["recipe"])
    trained_on = [one for number in range(len(recipe.schedule.ends)) for one in shown(recipe, number)]
    seen = np.array([Pair(*one.texts).fingerprint() for one in (*chosen, *trained_on)], np.uint32)
    earlier = shipped_model("hybrid")  # the judge went on from its weights
    values = columns(as_examples(chosen), model)
    model = replace(
        model,
        fitted=fitted_on(model, deciding_rows(model, chosen, values)),
        fingerprints=np.unique(np.concatenate([lexical.fingerprints, earlier.fingerprints, seen])),
        sources=tuple(sorted({*lexical.sources, *earlier.sources, *(one.corpus for one in trained_on)})),
        langs=lexical.langs,
        nli_model=DEFAULT_MODEL,
    )
    return with_phrase_tuning(with_thresholds(model, chosen, values), batches)


if __name__ == "__main__":
    weights = JudgeWeights(dict(np.load(TRAINED))) if "--judge" in sys.argv else shipped_model("hybrid").judge
    fit_hybrid(shipped_model("lexical"), weights, tuning_samples()).save(SHIPPED / "hybrid.npz")
