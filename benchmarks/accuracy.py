"""`lexical` and `hybrid` on rows left out of fitting: ten grouped folds of the mix that the shipped ones use."""

import re
from collections.abc import Sequence

import harness  # noqa: F401

import numpy as np
from corpora import FOREIGN, table
from fit_models import as_rows, block, entailment_block
from training_pairs import FOLDS, Example, all_examples, neural_rows
from word_labels import plain_matcher

from clte.classifier.coverage import cover
from clte.classifier.labels import BIDIRECTIONAL, EXTRA, LABELS, NO_ENTAILMENT
from clte.classifier.learners import Rows
from clte.classifier.metrics import calibration_error
from clte.classifier.spans import extra_spans
from clte.classifier.systems import SYSTEMS


def cross_validated(system: str, examples: Sequence[Example], rows: Rows) -> np.ndarray:
    """NaN for the rows that lack the entailment model's answers."""
    learner, folds = SYSTEMS[system].learner, np.array([example.fold for example in examples])
    found, whole = np.full((len(folds), len(LABELS)), np.nan), ~np.isnan(rows.features).any(axis=1)
    for fold in range(FOLDS):
        test = whole & (folds == fold)
        found[test] = learner.predict(learner.fit(rows.take(folds != fold)), rows.features[test])
    return found


def span_f1(examples: Sequence[Example], answers: np.ndarray) -> float:
    """Token F1 of the reported spans against the labelled words, over all the pairs. A wrong side counts as wrong."""
    gold = {row["id"]: row for row in table("pairs/clte.es-en.extra-words.tsv")}
    right = total = 0
    for example, answer in zip(examples, answers):
        if example.source == "clte" and example.langs[0] == "es" and example.id in gold:
            match, side = plain_matcher(example.langs).match(*example.texts), gold[example.id]["label"] == "backward"
            wanted = [(side, word) for word in re.findall(r"\w+", gold[example.id]["extra"].lower())]
            total += len(wanted)
            for own in np.flatnonzero(EXTRA[answer]):
                spans = extra_spans(match.passages[own], cover([match])[0].extra[own])
                for word in re.findall(r"\w+", " ".join(span.text for span in spans).lower()):
                    total += 1
                    if (own, word) in wanted:
                        wanted.remove((own, word))
                        right += 1
    return 2 * right / total


def figures(examples: Sequence[Example], probabilities: np.ndarray) -> dict[str, float]:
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
        "span F1": span_f1(examples, answers),
    }


if __name__ == "__main__":
    mix = all_examples()
    coverage = block(mix, "coverage")
    features = {"lexical": coverage, "hybrid": np.hstack([coverage, entailment_block(mix, neural_rows(mix))])}
    results = [figures(mix, cross_validated(name, mix, as_rows(mix, rows))) for name, rows in features.items()]
    print(f"{'':40}lexical  hybrid")
    for name in results[0]:
        print(f"{name:40}{results[0][name]:7.3f}{results[1][name]:8.3f}")
