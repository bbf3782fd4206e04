"""Score systems on labelled pair files: as shipped or stored, by cross-validation, or fitted on other files."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from importlib.metadata import version
from typing import Any

import numpy as np

from ...errors import InputError
from ...files.storage import StrPath, several
from ...files.tables import format_row
from ..checks.registry import failures
from ..decision import allowed, decide, features, overruled
from ..labels import LABELS
from ..odds import softmax
from ..systems.learners import Rows, fit_logistic, held_out, linear_scores, out_of_fold
from ..systems.models import Model, choose_model, shipped_model
from ..systems.registry import DEFAULT_SYSTEM, SYSTEMS, System, system_named
from .datasets import Dataset, read_dataset
from .metrics import RESAMPLES, metrics
from .training import FEWEST_ROWS, fit_models, shipped_weights

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Evaluation:
    """One system on one file. `fitted_rows` counts the scored pairs that the model had been fitted on."""

    file: str
    system: str
    langs: str
    figures: dict[str, Any]
    baselines: dict[str, float]
    fitted_rows: int
    signature: str
    dataset: Dataset = field(repr=False)
    probabilities: np.ndarray = field(repr=False)

    def to_dict(self) -> dict[str, Any]:
        """An object of `clte evaluate --json`."""
        first, last = ("file", "system", "langs"), ("baselines", "fitted_rows", "signature")
        return {name: getattr(self, name) for name in first} | self.figures | {n: getattr(self, n) for n in last}


class _LengthOnly:
    def fit(self, rows: Rows) -> dict[str, np.ndarray]:
        return fit_logistic(rows, 1.0)

    def predict(self, fitted: dict[str, np.ndarray], features: np.ndarray) -> np.ndarray:
        return softmax(linear_scores(fitted, features))


def _baselines(dataset: Dataset, folds: int) -> dict[str, float]:
    """The commonest label, and a classifier that sees only the difference in length, cross-validated."""
    lengths = np.array([[len(pair.t1), len(pair.t2)] for pair in dataset.pairs])
    ratio = np.log(lengths[:, 0] / lengths[:, 1])
    answers = out_of_fold(_LengthOnly(), dataset.rows(ratio[:, None]), folds).argmax(axis=1)
    return {
        "commonest_label": round(float(np.bincount(dataset.labels).max() / len(ratio)), 4),
        "length_only": round(float((answers == dataset.labels).mean()), 4),
    }


def _signature(dataset: Dataset, system: System, fit: str) -> str:
    resources = dataset.resources
    parts = {
        "clte": version("clte"),
        "fit": fit,
        "weights": ",".join(f"{lang}={source}" for lang, source in resources.matcher.weights.items()),
        "lexicons": ",".join(resources.matcher.readers[0].lexicon.names),
        "translator": system.translates and resources.translator,
        "nli": system.is_neural and resources.nli_model,
        "bootstrap": RESAMPLES,
    }
    return "|".join(f"{name}:{value}" for name, value in parts.items() if value)


def _cross_validated(dataset: Dataset, systems: Sequence[System], folds: int) -> list[np.ndarray]:
    groups = dataset.groups
    if folds < 2 or folds > len(set(groups)) or min((~test).sum() for test in held_out(groups, folds)) < FEWEST_ROWS:
        raise InputError(
            f"{dataset.name}: {len(groups)} pairs in {len(set(groups))} groups cannot make {folds} folds. --cv needs "
            f"at least 2, at most one for each group, and {FEWEST_ROWS} pairs to fit on."
        )
    models = [dataset.to_fit(shipped_model(system.name)) for system in systems]
    targets, *values = dataset.each(
        lambda batch: [allowed(batch.matches, map(failures, batch.matches)), *(features(batch, one) for one in models)]
    )
    rows = (dataset.rows(own, one.columns, shipped_weights(one)) for one, own in zip(models, values))
    answers = (out_of_fold(one.system.learner, own, folds) for one, own in zip(models, rows))
    return [overruled(one, targets) for one in answers]


def _scored(dataset: Dataset, models: Sequence[Model]) -> list[np.ndarray]:
    return dataset.each(lambda batch: [np.array([one.probabilities for one in decide(batch, m)]) for m in models])


def _fitted_rows(dataset: Dataset, models: Sequence[Model]) -> list[int]:
    counts = [int(np.isin(dataset.fingerprints(), model.fingerprints).sum()) for model in models]
    if names := ", ".join(model.system.name for model, count in zip(models, counts) if count):
        _log.warning(
            "%s: %d of %d pairs were used to fit %s, so the figures are too good. Use --cv 10 for fair ones.",
            *(dataset.name, max(counts), len(dataset.pairs), names),
        )
    return counts


def _systems(names: Sequence[str]) -> list[System]:
    names = [name for given in names for name in (SYSTEMS if given == "all" else [given])]
    return list(dict.fromkeys(map(system_named, names or [DEFAULT_SYSTEM])))


def evaluate(
    files: StrPath | Iterable[StrPath],
    systems: str | Sequence[str] = (),
    langs: str | None = None,
    *,
    model: StrPath | Model | None = None,
    cv: int | None = None,
    train: StrPath | Sequence[StrPath] = (),
    home: StrPath | None = None,
    translator: str | None = None,
    nli_model: str | None = None,
) -> list[Evaluation]:
    """One result for each file and system. `systems` may hold `all`.

    With `cv` each file is cross-validated alone. With `train` a file is scored by systems fitted on the
    training files of its own languages, or on all of them if there are none such.
    """
    systems = [systems] if isinstance(systems, str) else systems
    if sum(map(bool, (model, cv is not None, train))) > 1 or (model and len(systems) > 1):
        raise InputError("Give only one of --model, --cv and --train; with --model, leave out --system.")
    stored = choose_model(systems[0] if systems else None, model, home) if model else None
    chosen = [stored.system] if stored else _systems(systems)
    options = home, translator or (stored and stored.translator), nli_model or (stored and stored.nli_model)
    tests, sources = ([read_dataset(file, langs, *options) for file in several(group)] for group in (files, train))
    if not tests:
        raise InputError("There is no file to score. Give one or more files of labelled pairs.")
    fit = f"cv{cv}" if cv else "train" if train else "model" if stored else "shipped"
    results = []
    for dataset in tests:
        if cv is not None:
            answers, seen = _cross_validated(dataset, chosen, cv), [0] * len(chosen)
        else:
            if sources:
                shipped = [sources[0].to_fit(shipped_model(system.name)) for system in chosen]
                models = fit_models(shipped, [one for one in sources if one.langs == dataset.langs] or sources)
            else:
                models = [stored or choose_model(system.name, None) for system in chosen]
            answers, seen = _scored(dataset, models), _fitted_rows(dataset, models)
        baselines, groups = _baselines(dataset, cv or 10), dataset.groups
        for system, probabilities, count in zip(chosen, answers, seen):
            facts = (metrics(probabilities, dataset.labels, groups), baselines, count, _signature(dataset, system, fit))
            results.append(Evaluation(dataset.name, system.name, dataset.langs, *facts, dataset, probabilities))
    return results


def wrong_pairs(results: Iterable[Evaluation], delimiter: str) -> Iterator[str]:
    """The lines of a table of the wrongly judged pairs."""
    yield format_row(("file", "system", "id", "gold", "label", "probability", "t1", "t2"), delimiter)
    for result in results:
        for pair, gold, row in zip(result.dataset.pairs, result.dataset.labels, result.probabilities):
            if row.argmax() != gold:
                cells = (pair.id or "", LABELS[gold], LABELS[row.argmax()], f"{row.max():.3f}", pair.t1, pair.t2)
                yield format_row((result.file, result.system, *cells), delimiter)
