"""A fitted system, and its file. The file holds all that was fitted, and names the columns that it was fitted on."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from ...errors import InputError, StorageError
from ...files.archives import Arrays, load_archive, nested, part, save_archive
from ...files.storage import StrPath, new_manifest
from ...language.terms import ANALYSIS_VERSION
from ..features.word_model import WordModel
from ..neural.judge import JudgeWeights
from .registry import DEFAULT_SYSTEM, SYSTEMS, TWO_PASSES, System, system_named

SHIPPED = Path(__file__).parents[1] / "data"


def _word_model(manifest: Mapping[str, Any], arrays: Arrays) -> WordModel | None:
    columns = manifest["word_columns"]
    return WordModel(tuple(columns), part(arrays, "words"), part(arrays, "probe")) if columns else None


@cache
def _format_1(system: System) -> tuple[tuple[str, ...], WordModel | None]:
    """What a model of format 1 left out: its columns' names, and the word model of the release that wrote it."""
    manifest, arrays = load_archive(SHIPPED / "format-1.npz", "word model")
    columns = tuple(name for block in system.features for name in manifest["columns"][block])
    return columns, _word_model(manifest, arrays) if "lexical" in system.features else None


@dataclass(frozen=True, eq=False)
class Model:
    """`fingerprints` identify the training pairs. `translator`, `nli_model`, `words` and `judge` may be None."""

    system: System
    fitted: Arrays
    fingerprints: np.ndarray
    sources: tuple[str, ...]
    langs: tuple[str, ...]
    translator: str | None = None
    nli_model: str | None = None
    columns: tuple[str, ...] = ()
    """The features that `fitted` takes, in order. Without them the model is one of format 1."""
    words: WordModel | None = None
    judge: JudgeWeights | None = None

    def __post_init__(self) -> None:
        if self.system.is_neural and not self.judge:
            vars(self).update(system=TWO_PASSES)
        if not self.columns:
            vars(self).update(zip(("columns", "words"), _format_1(self.system)))

    def save(self, path: StrPath) -> None:
        """Write the model in place of whatever is at `path`."""
        facts = {name: getattr(self, name) for name in ("sources", "langs", "translator", "nli_model", "columns")}
        facts |= {"analysis_version": ANALYSIS_VERSION, "word_columns": self.words and self.words.columns}
        arrays = nested(words=self.words.trees, probe=self.words.probe) if self.words else {}
        arrays |= nested(fitted=self.fitted, judge=self.judge.arrays if self.judge else {}) | {
            "fingerprints": self.fingerprints
        }
        save_archive(path, new_manifest("model", system=self.system.name, **facts), arrays)


def load_model(path: StrPath) -> Model:
    """The model in a file that `clte train` wrote, in this release or an earlier one."""
    manifest, arrays = load_archive(path, "model")
    if manifest["system"] not in SYSTEMS:
        raise StorageError(f"{path} holds the system {manifest['system']}, which this clte lacks. Upgrade clte.")
    system, names = SYSTEMS[manifest["system"]], (tuple(manifest["sources"]), tuple(manifest["langs"]))
    facts = arrays.pop("fingerprints"), *names, manifest["translator"], manifest["nli_model"]
    if manifest["format_version"] == 1:
        return Model(system, arrays, *facts)
    judge = JudgeWeights(weights) if (weights := part(arrays, "judge")) else None
    return Model(
        system, part(arrays, "fitted"), *facts, tuple(manifest["columns"]), _word_model(manifest, arrays), judge
    )


@cache
def shipped_model(system: str) -> Model:
    """The fitted system that comes with the package."""
    return load_model(SHIPPED / f"{system_named(system).name}.npz")


def choose_model(system: str | None, model: StrPath | Model | None) -> Model:
    """The given model, or else the shipped one of the given or default system."""
    if model is None:
        return shipped_model(system or DEFAULT_SYSTEM)
    model = model if isinstance(model, Model) else load_model(model)
    if system and system_named(system).name != model.system.name:
        raise InputError(f"The model is a {model.system.name}, not a {system}. Give --system or --model alone.")
    return model
