"""Fit the models in `classifier/data`: the word model, then the eleven systems.

It takes ten minutes, and twenty more until the entailment model's answers are cached. The probe of `hybrid` reads
that model alone, so it is kept as it is unless `--probe` is given.
"""

import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, groupby

import lightgbm
import numpy as np
from derived_pairs import FURTHER, further_examples
from fit_probe import fit_probe
from neural_cache import cached_answers
from training_pairs import Example, five_language_examples, neural_rows
from word_labels import both_classes, from_edits, from_further_edits, from_pages, plain_matcher

from clte.classifier.evidence import Analyser, Evidence
from clte.classifier.features.profiles import profiles
from clte.classifier.features.word_columns import word_columns
from clte.classifier.features.word_model import WordModel, word_rows
from clte.classifier.labels import LABELS
from clte.classifier.pairs import Pair, batches
from clte.classifier.systems.hybrid import Hybrid
from clte.classifier.systems.learners import Rows
from clte.classifier.systems.models import SHIPPED, Model, shipped_model
from clte.classifier.systems.registry import SYSTEMS
from clte.language.codes import BUILT_IN
from clte.runtime.trees import export_boosted
from clte.runtime.workers import run_jobs

SHARES = {"clte": 34, "refresd": 16, "sick": 8, "ntrex-same": 11, "ntrex-other": 4, "ntrex-number": 5}
SHARES |= {"ntrex-passage": 4, "pud-same": 3, "pud-cut": 9, "pud-both": 4, "pud-negated": 2, "pud-renamed": 2}
SHARES |= {"pud-number": 1, "rte-same": 2, "rte": 2}
SHARES |= {"wide-same": 15, "wide-other": 2, "wide-number": 2, "wide-cut": 8, "wide-added": 3, "wide-both": 3}
SHARES |= {
    "wide-passage": 1,
    "wide-negated": 3,
    "one-negated": 0.5,
    "one-same": 1.5,
    "one-other": 0.5,
    "one-number": 0.2,
    "one-cut": 1,
    "one-added": 1,
}
SHARES |= {"one-both": 0.5, "one-passage": 0.2}
"""Each source's weight in the mix, whatever its size."""
JOINING_SHARES = SHARES | {"clte": 80, "refresd": 10, "sick": 10, "ntrex-same": 38, "ntrex-number": 11}
JOINING_SHARES |= {"ntrex-passage": 2, "pud-cut": 2, "pud-renamed": 1, "wide-same": 10, "wide-cut": 3}
"""The same for the last step of `hybrid`, which is fitted on a sample."""
RETIRED = ("log_words", "log_characters", "log_word_ratio")
"""Columns that only stored models use. They measure length without regard to the language."""
TREES, DEPTH = 100, 4


def all_examples(langs: tuple[str, ...] = BUILT_IN) -> list[Example]:
    return five_language_examples() + further_examples(langs)


def _word_rows(lang: str) -> tuple[tuple[str, ...], np.ndarray, np.ndarray]:
    """The columns' names, and the labelled words of a further language, or for English those of the five."""
    columns, labelled = (), []
    for match, labels in chain(from_edits(), from_pages(0)) if lang == "en" else from_further_edits(lang):
        pair = profiles(match)
        columns = columns or tuple(name for name in word_columns(*pair) if name not in RETIRED)
        labelled.append((word_rows(pair, columns), labels))
    return columns, *map(np.concatenate, zip(*labelled))


def fit_word_model(langs: Sequence[str] = BUILT_IN) -> WordModel:
    (columns, *_), *labelled = zip(*run_jobs(_word_rows, ["en", *(lang for lang in FURTHER if lang in langs)]))
    features, classes, weights = both_classes(*map(np.concatenate, labelled))
    settings = {"objective": "binary", "max_depth": DEPTH, "learning_rate": 0.2, "min_data_in_leaf": 100}
    settings |= {"lambda_l2": 5, "deterministic": True, "verbose": -1}
    trees = lightgbm.train(settings, lightgbm.Dataset(features, classes, weight=weights), TREES)
    return WordModel(columns, export_boosted(trees.dump_model(), DEPTH), {})


def evidence(examples: Sequence[Example], model: Model) -> Iterator[tuple[list[int], Evidence]]:
    """Batches of examples' numbers and their evidence, with the entailment model's answers if the model has one."""
    order = sorted(range(len(examples)), key=lambda row: (sorted(examples[row].langs), examples[row].langs))
    for langs, rows in groupby(order, lambda row: examples[row].langs):
        analyser = Analyser(plain_matcher(langs))
        for batch in batches((Pair(*examples[row].texts, str(row)) for row in rows), 64):
            found = analyser.evidence(batch)
            if model.system.is_neural:
                found.ask(np.ones((len(batch), 2), bool), partial(cached_answers, probe=model.words.probe))
            yield [int(pair.id) for pair in batch], found


def _features(job: list[tuple[int, Example]], model: Model) -> list[tuple[np.ndarray, ...]]:
    numbers, batched = np.array([number for number, _ in job]), evidence([example for _, example in job], model)
    return [(numbers[rows], found.features(model, to_fit=True), found.rulings) for rows, found in batched]


def features(examples: Sequence[Example], model: Model) -> tuple[np.ndarray, np.ndarray]:
    """The model's columns for every example, and what the exact checks know of it."""
    ordered = sorted(enumerate(examples), key=lambda row: sorted({*row[1].langs} - {"en"}))
    jobs = (ordered[start : start + 1000] for start in range(0, len(ordered), 1000))
    parts = chain.from_iterable(run_jobs(partial(_features, model=model), jobs, 1 if model.system.is_neural else None))
    rows, values, rulings = map(np.concatenate, zip(*parts))
    return values[np.argsort(rows)], rulings[np.argsort(rows)]


def hybrid_features(examples: Sequence[Example], model: Model, lexical: np.ndarray) -> np.ndarray:
    """Those of `lexical`, then the entailment model's answers on the sample that it hears, and NaN on the others."""
    found, rows = np.full((len(examples), len(model.columns)), np.nan), neural_rows(examples)
    found[:, : lexical.shape[1]] = lexical
    found[rows] = features([examples[row] for row in rows], model)[0]
    return found


def unfitted(system: str, words: WordModel | None) -> Model:
    """A system with this word model, and with every column that is not retired."""
    model = replace(shipped_model(system), words=words)
    sample = Analyser(plain_matcher(("es", "en"))).evidence([Pair("Hola.", "Hello.")]).columns(model)[0]
    return replace(model, columns=tuple(name for name in sample if name.rpartition(".")[2] not in RETIRED))


def _weights(examples: Sequence[Example], shares: Mapping[str, float]) -> np.ndarray:
    """Within a source every label weighs the same, so that no set's label frequencies are learnt."""
    counts = Counter((example.source, example.label) for example in examples)
    kinds = Counter(source for source, _ in counts)
    return np.array([shares[one.source] / kinds[one.source] / counts[one.source, one.label] for one in examples])


def fit(model: Model, examples: Sequence[Example], values: np.ndarray) -> Model:
    """The model, fitted on these examples of the mix."""
    labels, groups = [LABELS.index(one.label) for one in examples], [one.group for one in examples]
    rows = Rows(values, np.array(labels), np.array(groups), _weights(examples, SHARES))
    if model.system.is_neural:
        sample, weights = np.flatnonzero(~np.isnan(values[:, -1])), np.zeros(len(examples))
        weights[sample] = _weights([examples[row] for row in sample], JOINING_SHARES)
        fitted = Hybrid().fit(rows, weights)
    else:
        fitted = model.system.learner.fit(rows)
    return replace(
        model,
        fitted=fitted,
        fingerprints=np.unique(np.array([Pair(*one.texts).fingerprint() for one in examples], np.uint32)),
        sources=tuple(sorted({one.source.partition("-")[0] for one in examples})),
        langs=tuple(sorted({"-".join(one.langs) for one in examples})),
    )


def fit_papers(examples: Sequence[Example]) -> Iterator[Model]:
    """The papers' systems learn from the task's own pairs, in both orders."""
    task = [version for one in examples if one.source == "clte" for version in (one, one.swapped())]
    models = [unfitted(name, None) for name, system in SYSTEMS.items() if "lexical" not in system.features]
    parts = [(rows, *(found.features(model) for model in models)) for rows, found in evidence(task, models[0])]
    rows, *values = map(np.concatenate, zip(*parts))
    return (fit(model, task, one[np.argsort(rows)]) for model, one in zip(models, values))


def fit_ours(examples: Sequence[Example], words: WordModel) -> Iterator[Model]:
    """`lexical` and `hybrid` learn from the whole mix."""
    probe = fit_probe() if "--probe" in sys.argv else shipped_model("hybrid").words.probe
    lexical, hybrid = unfitted("lexical", words), unfitted("hybrid", replace(words, probe=probe))
    values = features(examples, lexical)[0]
    yield fit(lexical, examples, values)
    yield fit(hybrid, examples, hybrid_features(examples, hybrid, values))


if __name__ == "__main__":
    mix = all_examples()
    for fitted_model in chain(fit_papers(mix), fit_ours(mix, fit_word_model())):
        fitted_model.save(SHIPPED / f"{fitted_model.system.name}.npz")
