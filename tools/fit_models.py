"""Fit the word model, and the systems in `classifier/data` but `hybrid`, which `fit_hybrid.py` then fits on them.

It takes ten minutes. Only the papers' systems learn from data that is not free for commercial use.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, groupby

import numpy as np
from boosting import booster, exported
from corpora import FOREIGN
from derived_pairs import FURTHER, further_examples
from fit_tuning import with_phrase_tuning
from judging.domains import tuning_samples
from judging.held_out import sample
from judging.mixing import samples
from judging.samples import Sample
from neural_cache import remembering
from parallel import FITTING
from training_pairs import Example, five_language_examples, labelled
from word_labels import both_classes, from_edits, from_further_edits, from_pages, plain_matcher

from clte.classifier.decision import features, to_refit
from clte.classifier.features.columns import chosen
from clte.classifier.features.profiles import Profiles
from clte.classifier.features.word_columns import word_columns
from clte.classifier.features.word_model import WordModel
from clte.classifier.labels import LABELS, NO_ENTAILMENT
from clte.classifier.neural.judge import JudgeWeights
from clte.classifier.pairs import Pair, batches
from clte.classifier.signals.contract import PairBatch, Resources
from clte.classifier.systems.learners import Rows
from clte.classifier.systems.models import SHIPPED, Model, shipped_model
from clte.classifier.systems.registry import SYSTEMS
from clte.files.archives import Arrays
from clte.language.codes import BUILT_IN
from clte.language.words.tagger import has_tagger
from clte.runtime.workers import run_jobs

SHARES = {"refresd": 12, "ntrex-same": 11, "ntrex-other": 4, "ntrex-number": 5, "ntrex-passage": 4, "pud-same": 3}
SHARES |= {"pud-cut": 9, "pud-both": 4, "pud-negated": 4, "pud-renamed": 2, "pud-number": 1}
SHARES |= {"edited-long": 34, "edited-short": 8, "clte": 1}
SHARES |= {"wide-same": 15, "wide-other": 2, "wide-number": 2, "wide-cut": 8, "wide-added": 3, "wide-both": 3}
SHARES |= {
    "wide-passage": 1,
    "wide-negated": 6,
    "one-negated": 1,
    "one-same": 1.5,
    "one-other": 0.5,
    "one-number": 0.2,
    "one-cut": 1,
    "one-added": 1,
}
SHARES |= {"one-both": 0.5, "one-passage": 0.2}
"""Each source's weight in the mix, whatever its size."""
EDITED = {"long": 5000, "short": 3000}
"""How many of the judge's pairs `lexical` learns from too. The long ones are in the tagged languages."""
SEEN_IN_WORDS = (
    "none",
    "phrase_dropped",
    "each_drops",
    "word_added",
    "negation",
    "sibling",
    "name",
    "sentence_dropped",
)
GRAVE = {"lexical": ("negation", 10), "hybrid": ("opposites", 30)}
"""A false pair that this signal marks weighs so many times more. To pass a reversed meaning is the worst mistake, and
the system's other signals are blind to it."""
TREES, DEPTH = 100, 4


def all_examples(langs: tuple[str, ...] = BUILT_IN) -> list[Example]:
    """The mix that `lexical` is fitted on."""
    found = five_language_examples() + further_examples(langs)
    edited = [one for one in samples(FITTING) if one.edit in SEEN_IN_WORDS and {*one.langs} <= {*langs}]
    long = [one for one in edited if one.corpus in ("pud", "ntrex", "tico19", "paws", "biomqm")]
    pools = [one for one in long if all(map(has_tagger, one.langs))], [one for one in edited if one.corpus == "tatoeba"]
    for (name, size), pool in zip(EDITED.items(), pools):
        chosen = sample([one for one in pool if "en" in one.langs], size)
        found += [
            Example(f"edited-{name}", one.texts[1], one.langs, one.texts, LABELS[one.labels[0]]) for one in chosen
        ]
    return found


def _word_rows(lang: str) -> tuple[tuple[str, ...], np.ndarray, np.ndarray]:
    """The columns' names, and the labelled words of a further language, or for English those of the five."""
    columns, found = (), []
    for match, labels in chain(from_edits(), from_pages(0)) if lang == "en" else from_further_edits(lang):
        columns = tuple(table := word_columns(Profiles(match.among)))
        found.append((chosen(table, columns, np.float32), labels))
    return columns, *map(np.concatenate, zip(*found))


def fit_word_model(langs: Sequence[str] = BUILT_IN) -> WordModel:
    (columns, *_), *found = zip(*run_jobs(_word_rows, ["en", *(lang for lang in FURTHER if lang in langs)]))
    values, classes, weights = both_classes(*map(np.concatenate, found))
    trees = booster(TREES, DEPTH, learning_rate=0.2, min_samples_leaf=100, l2_regularization=5)
    return WordModel(columns, exported(trees.fit(values, classes, weights)), {})


def pair_batches(examples: Sequence[Example]) -> Iterator[tuple[list[int], PairBatch]]:
    """Each with its examples' numbers."""
    order = sorted(range(len(examples)), key=lambda row: (sorted(examples[row].langs), examples[row].langs))
    for langs, rows in groupby(order, lambda row: examples[row].langs):
        resources = Resources(plain_matcher(langs))
        for batch in batches((Pair(*examples[row].texts, str(row)) for row in rows), 64):
            yield [int(pair.id) for pair in batch], PairBatch(resources, batch)


def as_examples(chosen: Sequence[Sample]) -> list[Example]:
    return [Example(one.corpus, "", one.langs, one.texts, "") for one in chosen]


def sample_batches(chosen: Sequence[Sample]) -> list[tuple[list[Sample], PairBatch]]:
    return [([chosen[at] for at in rows], batch) for rows, batch in pair_batches(as_examples(chosen))]


def _columns(job: list[tuple[int, Example]], model: Model) -> list[tuple[np.ndarray, ...]]:
    numbers, batched = np.array([number for number, _ in job]), pair_batches([example for _, example in job])
    return [(numbers[rows], features(batch, model)) for rows, batch in batched]


def columns(examples: Sequence[Example], model: Model) -> np.ndarray:
    """The model's columns for every example."""
    ordered = sorted(enumerate(examples), key=lambda row: sorted({*row[1].langs} - {"en"}))
    jobs = (ordered[start : start + 1000] for start in range(0, len(ordered), 1000))
    parts = chain.from_iterable(run_jobs(partial(_columns, model=model), jobs, 1 if model.judge else None))
    rows, values = map(np.concatenate, zip(*parts))
    return values[np.argsort(rows)]


def unfitted(system: str, words: WordModel | None, judge: JudgeWeights | None = None) -> Model:
    """A system with this word model and judge, and with every column of its signals."""
    model = remembering(replace(shipped_model(system), words=words, judge=judge))
    return to_refit(model, PairBatch(Resources(plain_matcher(("es", "en"))), [Pair("Hola.", "Hello.")]))


def _weights(examples: Sequence[Example], shares: Mapping[str, float]) -> np.ndarray:
    """Within a source every label weighs the same, so that no set's label frequencies are learnt."""
    counts = Counter((example.source, example.label) for example in examples)
    kinds = Counter(source for source, _ in counts)
    return np.array([shares[one.source] / kinds[one.source] / counts[one.source, one.label] for one in examples])


def fitted_on(model: Model, rows: Rows) -> Arrays:
    if model.system.name in GRAVE:
        signal, times = GRAVE[model.system.name]
        marked = rows.features[:, [model.columns.index(f"{signal}.t{side}.marked") for side in (1, 2)]].max(axis=1)
        is_grave = (marked == 1) & (rows.labels == NO_ENTAILMENT)
        rows = replace(rows, weights=np.where(is_grave, times * rows.weights, rows.weights))
    return model.system.learner.fit(rows)


def fit(model: Model, examples: Sequence[Example], values: np.ndarray) -> Model:
    """The model, fitted on these examples of the mix."""
    labels, groups = [LABELS.index(one.label) for one in examples], [one.group for one in examples]
    rows = Rows(values, np.array(labels), np.array(groups), _weights(examples, SHARES), model.columns)
    return replace(
        model,
        fitted=fitted_on(model, rows),
        fingerprints=np.unique(np.array([Pair(*one.texts).fingerprint() for one in examples], np.uint32)),
        sources=tuple(sorted({one.source.partition("-")[0] for one in examples})),
        langs=tuple(sorted({"-".join(one.langs) for one in examples})),
    )


def fit_papers() -> Iterator[Model]:
    """The papers' systems learn from the task's own pairs, in both orders."""
    task = [version for lang in FOREIGN for one in labelled("clte", lang) for version in (one, one.swapped())]
    models = [unfitted(name, None) for name in SYSTEMS if name not in ("lexical", "hybrid")]
    parts = [(rows, *(features(batch, model) for model in models)) for rows, batch in pair_batches(task)]
    rows, *values = map(np.concatenate, zip(*parts))
    return (fit(model, task, one[np.argsort(rows)]) for model, one in zip(models, values))


def fit_lexical(words: WordModel, langs: tuple[str, ...] = BUILT_IN) -> Model:
    mix, model = all_examples(langs), unfitted("lexical", words)
    return fit(model, mix, columns(mix, model))


if __name__ == "__main__":
    for fitted in (*fit_papers(), with_phrase_tuning(fit_lexical(fit_word_model()), sample_batches(tuning_samples()))):
        fitted.save(SHIPPED / f"{fitted.system.name}.npz")
