"""`lexical` and `hybrid` on rows left out of fitting: ten grouped folds of the mix that the shipped ones use."""

import re
import sys
from collections import Counter
from collections.abc import Sequence

import harness  # noqa: F401

import numpy as np
from corpora import FOREIGN, table
from fit_models import all_examples, evidence, features, fit, hybrid_features
from training_pairs import FOLDS, Example

from clte.classifier.checks.overruling import overruled
from clte.classifier.experiments.metrics import calibration_error
from clte.classifier.labels import BIDIRECTIONAL, EXTRA, LABELS, NO_ENTAILMENT
from clte.classifier.spans import extra_spans
from clte.classifier.systems.models import Model, shipped_model


def cross_validated(model: Model, examples: Sequence[Example], values: np.ndarray, rulings: np.ndarray) -> np.ndarray:
    """NaN for the rows that lack the entailment model's answers."""
    folds = np.array([example.fold for example in examples])
    found, whole = np.full((len(folds), len(LABELS)), np.nan), ~np.isnan(values[:, -1])
    for fold in range(FOLDS):
        fitted = fit(model, [example for example in examples if example.fold != fold], values[folds != fold]).fitted
        test = whole & (folds == fold)
        found[test] = overruled(model.system.learner.predict(fitted, values[test]), rulings[test])
    return found


def span_f1(examples: Sequence[Example], answers: np.ndarray, model: Model) -> float:
    """Token F1 of the reported spans against the labelled words, over all the pairs. A wrong side counts as wrong."""
    gold = {row["id"]: row for row in table("pairs/clte.es-en.extra-words.tsv")}
    rows = [at for at, one in enumerate(examples) if (one.source, one.langs[0]) == ("clte", "es") and one.id in gold]
    right = total = 0
    for numbers, batch in evidence([examples[row] for row in rows], model):
        for row, match, extra in zip(np.take(rows, numbers), batch.matches, batch.extras(model)):
            sides = np.flatnonzero(EXTRA[answers[row]])
            spans = [(s, span.text) for s in sides for span in extra_spans(match.passages[s], extra[s])]
            labelled = gold[examples[row].id]
            found, wanted = _words(spans), _words([(labelled["label"] == "backward", labelled["extra"])])
            right, total = right + (found & wanted).total(), total + found.total() + wanted.total()
    return 2 * right / total


def _words(spans: Sequence[tuple[int, str]]) -> Counter[tuple[int, str]]:
    return Counter((int(side), word) for side, text in spans for word in re.findall(r"\w+", text.lower()))


def figures(examples: Sequence[Example], probabilities: np.ndarray, model: Model) -> dict[str, float]:
    labels, answers = np.array([LABELS.index(one.label) for one in examples]), probabilities.argmax(axis=1)
    sources = np.where(np.isnan(probabilities[:, 0]), "", [example.source for example in examples])
    task, firsts, same = sources == "clte", np.array([one.langs[0] for one in examples]), answers == BIDIRECTIONAL
    return {
        **{f"clte.{lang}": (answers == labels)[task & (firsts == lang)].mean() for lang in FOREIGN},
        "clte": (answers == labels)[task].mean(),
        "calibration error on clte": calibration_error(probabilities[task], labels[task]),
        "refresd, bidirectional or not": (same == (labels == BIDIRECTIONAL))[sources == "refresd"].mean(),
        "ntrex translations bidirectional": same[sources == "ntrex-same"].mean(),
        "ntrex other sentences no_entailment": (answers == NO_ENTAILMENT)[sources == "ntrex-other"].mean(),
        "changed number not bidirectional": 1 - same[sources == "ntrex-number"].mean(),
        "sick": (answers == labels)[sources == "sick"].mean(),
        "passages": (answers == labels)[sources == "ntrex-passage"].mean(),
        "translations in all languages": same[sources == "wide-same"].mean(),
        "one language, other words, bidirectional": same[sources == "one-same"].mean(),
        "one language, a phrase added, forward": (answers == labels)[sources == "one-added"].mean(),
        "span F1": span_f1(examples, answers, model),
    }


if __name__ == "__main__":
    mix, lexical, hybrid = all_examples(), shipped_model("lexical"), shipped_model("hybrid")
    columns, checks = features(mix, lexical)
    blocks = {lexical: columns} | ({} if "--lexical" in sys.argv else {hybrid: hybrid_features(mix, hybrid, columns)})
    results = [figures(mix, cross_validated(model, mix, rows, checks), model) for model, rows in blocks.items()]
    print(f"{'':44}lexical hybrid")
    for name in results[0]:
        print(f"{name:44}", *(f"{result[name]:6.3f}" for result in results))
