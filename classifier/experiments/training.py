"""Fit a system on labelled pair files."""

import hashlib
import json
import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from ...errors import InputError
from ...files.caches import cached_file
from ...files.storage import StrPath, several
from ...matcher.matcher import home_version
from ..decision import features
from ..labels import LABELS
from ..pairs import Pair
from ..systems.learners import Rows
from ..systems.logistic import Logistic
from ..systems.models import SIGNALS_VERSION, Model, shipped_model
from ..systems.registry import system_named
from .datasets import Dataset, labelled, read_dataset

FEWEST_ROWS = 8
_log = logging.getLogger(__name__)


def shipped_weights(model: Model) -> np.ndarray | None:
    """Of the model's columns, in its shipped system. Pairs that hardly have a negation, say, teach nothing of it."""
    if not isinstance(model.system.learner, Logistic):
        return None
    shipped = shipped_model(model.system.name)
    by_name = dict(zip(shipped.columns, shipped.fitted["weights"]))
    return np.array([by_name.get(name, np.zeros(len(LABELS))) for name in model.columns])


def fit_models(models: Sequence[Model], datasets: Sequence[Dataset]) -> list[Model]:
    """Each model's estimator, fitted on all the datasets together. Its word model, judge and tuning stay."""
    labels = np.concatenate([dataset.labels for dataset in datasets])
    if len(labels) < FEWEST_ROWS or len(set(labels)) < 2:
        raise InputError(
            f"{datasets[0].name}: training needs at least {FEWEST_ROWS} pairs and two different labels. Add pairs."
        )
    values = [one.each(lambda batch: [features(batch, model) for model in models]) for one in datasets]
    facts = {
        "fingerprints": np.unique(np.concatenate([dataset.fingerprints() for dataset in datasets])),
        "sources": tuple(Path(dataset.name).name for dataset in datasets),
        "langs": tuple(sorted({dataset.langs for dataset in datasets})),
        "training": [dataset.stored() for dataset in datasets],
    }
    resources, groups, found = datasets[0].resources, np.concatenate([one.groups for one in datasets]), []
    for model, blocks in zip(models, zip(*values)):
        rows = Rows(np.concatenate(blocks), labels, groups, np.ones(len(labels)), model.columns, shipped_weights(model))
        translator, nli_model = model.translator and resources.translator, model.nli_model and resources.nli_model
        fitted = model.system.learner.fit(rows)
        found.append(replace(model, fitted=fitted, translator=translator, nli_model=nli_model, **facts))
    return found


def refitted(model: Model, home: StrPath | None) -> Model:
    """A user's model, fitted on its own pairs again because its columns have moved. The cache keeps the result."""

    def fit() -> bytes:
        _log.info("Fitting the model on its pairs again, for this release. This happens once.")
        options = home, model.translator, model.nli_model
        sets = [
            labelled(one["name"], one["langs"], [Pair(**p) for p in one["pairs"]], *options) for one in model.training
        ]
        return json.dumps(fit_models([model], sets)[0].fitted, default=np.ndarray.tolist).encode()

    manifest, arrays = model.stored()
    versions = SIGNALS_VERSION, home_version(sorted({one for langs in model.langs for one in langs.split("-")}), home)
    key = hashlib.sha256(repr((manifest, versions)).encode() + b"".join(map(np.ndarray.tobytes, arrays.values())))
    fitted = cached_file(f"models/{key.hexdigest()[:20]}.json", fit, json.loads)
    return replace(model, fitted={name: np.array(values) for name, values in fitted.items()})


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
    system_named(system).check_options(translator, nli_model)
    datasets = [read_dataset(file, langs, home, translator, nli_model) for file in several(files)]
    if not datasets:
        raise InputError("There is no file to train on. Give one or more files of labelled pairs.")
    return fit_models([datasets[0].to_fit(shipped_model(system))], datasets)[0]
