"""Fit a system on labelled pair files."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from ...errors import InputError
from ...files.storage import StrPath, several
from ..systems.learners import Rows
from ..systems.models import Model, shipped_model
from ..systems.registry import System, system_named
from .datasets import Dataset, read_dataset

FEWEST_ROWS = 8


def fit_models(systems: Sequence[System], datasets: Sequence[Dataset]) -> list[Model]:
    """Each system, fitted on all the datasets together. The columns and the word model are the shipped ones."""
    labels = np.concatenate([dataset.labels for dataset in datasets])
    if len(labels) < FEWEST_ROWS or len(set(labels)) < 2:
        raise InputError(
            f"{datasets[0].name}: training needs at least {FEWEST_ROWS} pairs and two different labels. Add pairs."
        )
    shipped = [shipped_model(system.name) for system in systems]
    features = [one.each(lambda found: [found.features(model, to_fit=True) for model in shipped]) for one in datasets]
    facts = {
        "fingerprints": np.unique(np.concatenate([dataset.fingerprints() for dataset in datasets])),
        "sources": tuple(Path(dataset.name).name for dataset in datasets),
        "langs": tuple(sorted({dataset.langs for dataset in datasets})),
    }
    analyser, models = datasets[0].analyser, []
    for model, blocks in zip(shipped, zip(*features)):
        parts = [vars(dataset.rows(block)).values() for dataset, block in zip(datasets, blocks)]
        fitted = model.system.learner.fit(Rows(*map(np.concatenate, zip(*parts))))
        translator, nli_model = model.translator and analyser.translator, model.nli_model and analyser.nli_model
        models.append(replace(model, fitted=fitted, translator=translator, nli_model=nli_model, **facts))
    return models


def train(
    files: StrPath | Iterable[StrPath],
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
    datasets = [read_dataset(file, langs, home, translator, nli_model) for file in several(files)]
    if not datasets:
        raise InputError("There is no file to train on. Give one or more files of labelled pairs.")
    return fit_models([chosen], datasets)[0]
