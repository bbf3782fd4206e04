"""Fit everything in `classifier/data`: the probe, the coverage model, then the eleven systems.

It takes about half an hour. `--keep-probe` leaves the probe as it is, so that the cached answers still hold.
"""

import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, groupby

import numpy as np
from fit_probe import fit_probe
from neural_cache import cached_answers
from sklearn.ensemble import HistGradientBoostingClassifier
from training_pairs import Example, all_examples, neural_rows
from word_labels import both_classes, from_edits, from_pages, plain_matcher

from clte.classifier.features.evidence import Analyser, Evidence
from clte.classifier.features.extra_words import MODEL, profiles, word_features
from clte.classifier.features.translators import GLOSS
from clte.classifier.labels import LABELS
from clte.classifier.neural.entailment import DEFAULT_MODEL
from clte.classifier.pairs import Pair, batches
from clte.classifier.systems.hybrid import ANSWER_COLUMNS, Hybrid
from clte.classifier.systems.learners import Rows
from clte.classifier.systems.models import SHIPPED, Model
from clte.classifier.systems.registry import SYSTEMS, System
from clte.files.archives import Arrays, save_archive
from clte.files.storage import new_manifest
from clte.runtime.trees import export_boosted

SHARES = {"clte": 34, "refresd": 9, "sick": 8, "ntrex-same": 11, "ntrex-other": 4, "ntrex-number": 5}
SHARES |= {"ntrex-passage": 4, "pud-same": 3, "pud-cut": 9, "pud-both": 4, "pud-negated": 2, "pud-renamed": 2}
SHARES |= {"pud-number": 1, "rte-same": 2, "rte": 2}
"""Each source's weight in the mix, whatever its size."""
JOINING_SHARES = SHARES | {"clte": 80, "refresd": 10, "sick": 10, "ntrex-same": 38, "ntrex-number": 11}
JOINING_SHARES |= {"ntrex-passage": 2, "pud-cut": 2, "pud-renamed": 1}
"""The same for the last step of `hybrid`, which is fitted on a sample."""


def fit_coverage() -> None:
    labelled = [(word_features(profiles(match)), labels) for match, labels in chain(from_edits(), from_pages(0))]
    features, grades = map(np.concatenate, zip(*labelled))
    trees = HistGradientBoostingClassifier(
        max_iter=80,
        max_depth=4,
        learning_rate=0.2,
        min_samples_leaf=100,
        l2_regularization=5,
        early_stopping=False,
        random_state=0,
    )
    trees.fit(*both_classes(features, grades))
    save_archive(MODEL, new_manifest("coverage model", words=len(grades)), export_boosted(trees))


def _evidence(examples: Sequence[Example]) -> Iterator[tuple[list[int], Evidence]]:
    order = sorted(range(len(examples)), key=lambda row: examples[row].langs)
    for langs, rows in groupby(order, lambda row: examples[row].langs):
        analyser = Analyser(plain_matcher(langs))
        for batch in batches((Pair(*examples[row].texts, str(row)) for row in rows), 64):
            yield [int(pair.id) for pair in batch], analyser.evidence(batch)


def block(examples: Sequence[Example], name: str) -> np.ndarray:
    """One block of features for every example."""
    rows, parts = zip(*((rows, getattr(found, name).reshape(len(rows), -1)) for rows, found in _evidence(examples)))
    return np.concatenate(parts)[np.argsort(np.concatenate(rows))]


def entailment_block(examples: Sequence[Example], rows: Sequence[int]) -> np.ndarray:
    """The entailment model's answers on those rows, and NaN on the others."""
    found = np.full((len(examples), ANSWER_COLUMNS), np.nan)
    for numbers, evidence in heard([examples[row] for row in rows]):
        found[np.take(rows, numbers)] = evidence.entailment.reshape(len(numbers), -1)
    return found


def heard(examples: Sequence[Example]) -> Iterator[tuple[list[int], Evidence]]:
    """Batches of examples' numbers and their evidence, with the entailment model's answers in both directions."""
    for numbers, evidence in _evidence(examples):
        evidence.ask(np.ones((len(numbers), 2), bool), cached_answers)
        yield numbers, evidence


def _weights(examples: Sequence[Example], shares: Mapping[str, int]) -> np.ndarray:
    """Within a source every label weighs the same, so that no set's label frequencies are learnt."""
    counts = Counter((example.source, example.label) for example in examples)
    kinds = Counter(source for source, _ in counts)
    return np.array([shares[one.source] / kinds[one.source] / counts[one.source, one.label] for one in examples])


def fit(system: System, examples: Sequence[Example], features: np.ndarray) -> Arrays:
    """A system's fit on these examples of the mix."""
    labels, groups = [LABELS.index(one.label) for one in examples], [one.group for one in examples]
    rows = Rows(features, np.array(labels), np.array(groups), _weights(examples, SHARES))
    if not system.is_neural:
        return system.learner.fit(rows)
    sample, weights = np.flatnonzero(~np.isnan(features[:, -1])), np.zeros(len(examples))
    weights[sample] = _weights([examples[row] for row in sample], JOINING_SHARES)
    return Hybrid().fit(rows, weights)


def _ship(system: System, examples: Sequence[Example], features: np.ndarray) -> None:
    fitted = fit(system, examples, features)
    fingerprints = np.unique(np.array([Pair(*one.texts).fingerprint() for one in examples], np.uint32))
    sources = tuple(sorted({one.source.partition("-")[0] for one in examples}))
    langs = tuple(sorted({"-".join(one.langs) for one in examples}))
    options = GLOSS if system.translates else None, DEFAULT_MODEL if system.is_neural else None
    Model(system, fitted, fingerprints, sources, langs, *options).save(SHIPPED / f"{system.name}.npz")


def fit_papers(examples: Sequence[Example]) -> None:
    """The papers' systems learn from the task's own pairs, in both orders."""
    task = [version for one in examples if one.source == "clte" for version in (one, one.swapped())]
    blocks = {name: block(task, name) for name in ("scores", "surface", "ngrams")}
    for system in SYSTEMS.values():
        if set(system.features) <= set(blocks):
            features = np.hstack([blocks[name] for name in system.features])
            _ship(system, task, features)


def fit_ours(examples: Sequence[Example]) -> None:
    """`lexical` and `hybrid` learn from the whole mix."""
    coverage = block(examples, "coverage")
    _ship(SYSTEMS["lexical"], examples, coverage)
    _ship(SYSTEMS["hybrid"], examples, np.hstack([coverage, entailment_block(examples, neural_rows(examples))]))


if __name__ == "__main__":
    if "--keep-probe" not in sys.argv:
        fit_probe()
    fit_coverage()
    fit_papers(all_examples())
    fit_ours(all_examples())
