"""Fit a system on labelled pair files."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from ...errors import InputError
from ...files.storage import StrPath
from ..systems.learners import Rows
from ..systems.models import Model
from ..systems.registry import System, system_named
from .datasets import Dataset, read_dataset

FEWEST_ROWS = 8


def fit_models(systems: Sequence[System], datasets: Sequence[Dataset]) -> list[Model]:
    """Each system, fitted on all the datasets together."""
    labels = np.concatenate([dataset.labels for dataset in datasets])
    if len(labels) < FEWEST_ROWS or len(set(labels)) < 2:
        raise InputError(
            f"{datasets[0].name}: training needs at least {FEWEST_ROWS} pairs and two different labels. Add pairs."
        )
    features = [dataset.features([(system, None) for system in systems]) for dataset in datasets]
    fingerprints = np.unique(np.concatenate([dataset.fingerprints() for dataset in datasets]))
    sources, langs = (tuple(Path(one.name).name for one in datasets), tuple(sorted({one.langs for one in datasets})))
    analyser, models = datasets[0].analyser, []
    for system, blocks in zip(systems, zip(*features)):
        parts = [vars(dataset.rows(block)).values() for dataset, block in zip(datasets, blocks)]
        fitted = system.learner.fit(Rows(*map(np.concatenate, zip(*parts))))
        options = (analyser.translator if system.translates else None, analyser.nli_model if system.is_neural else None)
        models.append(Model(system, fitted, fingerprints, sources, langs, *options))
    return models


def train(
    files: Iterable[StrPath],
    system: str,
    langs: str | None = None,
    *,
    home: StrPath | None = None,
    translator: str | None = None,
    nli_model: str | None = None,
) -> Model:
    """A system fitted on pair files. `Model.save` stores it."""
    chosen = system_named(system)
    chosen.check_options(translator, nli_model)
    return fit_models([chosen], [read_dataset(file, langs, home, translator, nli_model) for file in files])[0]
