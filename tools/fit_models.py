"""Fit everything in `classifier/data`: the coverage model, then the eleven systems.

The entailment model's answers take about half an hour the first time, and are then cached.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, groupby

import numpy as np
from neural_cache import cached_answers
from sklearn.ensemble import HistGradientBoostingClassifier
from training_pairs import Example, all_examples, neural_rows
from word_labels import from_edits, from_pages, plain_matcher

from clte.classifier.coverage import MODEL, profiles, word_features
from clte.classifier.entailment import DEFAULT_MODEL
from clte.classifier.evidence import Analyser, Evidence, question
from clte.classifier.hybrid import ANSWER_COLUMNS
from clte.classifier.labels import LABELS
from clte.classifier.learners import Rows
from clte.classifier.models import SHIPPED, Model
from clte.classifier.pairs import Pair, batches
from clte.classifier.systems import SYSTEMS, System
from clte.classifier.translators import GLOSS
from clte.classifier.trees import export_boosted
from clte.files.archives import Arrays, save_archive
from clte.files.storage import new_manifest

SHARES = {"clte": 34, "refresd": 9, "sick": 8, "ntrex-same": 11, "ntrex-other": 4, "ntrex-number": 5}
SHARES |= {"ntrex-passage": 4, "pud-same": 3, "pud-cut": 9, "pud-both": 4, "pud-negated": 2, "pud-renamed": 2}
SHARES |= {"pud-number": 1, "rte-same": 2, "rte": 2}
"""Each source's weight in the mix, whatever its size."""


def fit_coverage() -> None:
    """A graded label becomes two rows, one of each class, weighted by the grade."""
    labelled = [(word_features(profiles(match)), labels) for match, labels in chain(from_edits(), from_pages())]
    features, grades = map(np.concatenate, zip(*labelled))
    weights, classes = np.concatenate([grades, 1 - grades]), np.repeat([1, 0], len(grades))
    trees = HistGradientBoostingClassifier(
        max_iter=80, max_depth=4, learning_rate=0.2, min_samples_leaf=100, early_stopping=False, random_state=0
    )
    trees.fit(np.tile(features, (2, 1))[weights > 0], classes[weights > 0], weights[weights > 0])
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
    matches = (plain_matcher(examples[row].langs).match(*examples[row].texts) for row in rows)
    found = np.full((len(examples), ANSWER_COLUMNS), np.nan)
    found[rows] = cached_answers([question(match, side) for match in matches for side in (0, 1)]).reshape(len(rows), -1)
    return found


def as_rows(examples: Sequence[Example], features: np.ndarray) -> Rows:
    """Within a source every label weighs the same, so that no set's label frequencies are learnt."""
    counts = Counter((example.source, example.label) for example in examples)
    kinds = Counter(source for source, _ in counts)
    weights = [SHARES[one.source] / kinds[one.source] / counts[one.source, one.label] for one in examples]
    labels, groups = [LABELS.index(one.label) for one in examples], [one.group for one in examples]
    return Rows(features, np.array(labels), np.array(groups), np.array(weights))


def _save(system: System, fitted: Arrays, examples: Sequence[Example]) -> None:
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
            _save(system, system.learner.fit(as_rows(task, features)), task)


def fit_ours(examples: Sequence[Example]) -> None:
    """`lexical` and `hybrid` learn from the whole mix."""
    coverage = block(examples, "coverage")
    _save(SYSTEMS["lexical"], SYSTEMS["lexical"].learner.fit(as_rows(examples, coverage)), examples)
    features = np.hstack([coverage, entailment_block(examples, neural_rows(examples))])
    _save(SYSTEMS["hybrid"], SYSTEMS["hybrid"].learner.fit(as_rows(examples, features)), examples)


if __name__ == "__main__":
    fit_coverage()
    fit_papers(all_examples())
    fit_ours(all_examples())
