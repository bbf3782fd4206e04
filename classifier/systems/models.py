"""A fitted system, and its file. The file holds all that was fitted, and names the columns that it was fitted on."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from ...errors import InputError, StorageError
from ...files.archives import Arrays, load_archive, nested, pack_strings, part, save_archive
from ...files.storage import StrPath, new_manifest
from ...language.terms import ANALYSIS_VERSION
from ..features.word_model import WordModel
from ..neural.judge import JudgeWeights
from .learners import linear_scores
from .migration import in_two_stages, migrated, with_one_threshold
from .registry import DEFAULT_SYSTEM, SYSTEMS, System, system_named

SHIPPED = Path(__file__).parents[1] / "data"
SIGNALS_VERSION = 1
"""Raise it when a change of the matcher or the packs moves a column. Users' models are then fitted again."""


@dataclass(frozen=True)
class Tuning:
    """How a model's probabilities become findings. A file that lacks one was made with the value here."""

    threshold: float = 0.92
    """The score over which a segment differs."""
    error_threshold: float = 0.97
    """The fitted probability of differing from which a pair's surest finding is an error."""
    word_weights: Mapping[str, float] = field(default_factory=lambda: {"judge": 0.85 / 0.15, "entailment": 0.7 / 0.3})
    """Of each signal's log odds that a word is lacking; by default 1."""
    word: float = 0.45
    """A word is in a phrase from this probability, or from the share `of_the_best` word's."""
    of_the_best: float = 0.55
    function_word: float = 0.8
    leads_in: float = 0.35
    """A function word before a phrase joins it from this share of the phrase's score."""
    bridge: float = 0.15
    """A content word between two phrases joins them from this probability."""
    sentence: float = 0.8
    """A sentence is lacking whole from this mean probability; or from `lone_sentence` if none is aligned with it."""
    lone_sentence: float = 0.25
    beside_a_sentence: float = 0.93
    sure: float = 0.6
    """A phrase is named from this score where something else explains the label."""


@dataclass(frozen=True, eq=False)
class Model:
    """`fingerprints` identify the training pairs. `translator`, `nli_model`, `words` and `judge` may be None."""

    system: System
    fitted: Arrays
    fingerprints: np.ndarray
    sources: tuple[str, ...]
    langs: tuple[str, ...]
    translator: str | None
    nli_model: str | None
    columns: tuple[str, ...]
    """The features that `fitted` takes, in order. Each starts with its signal's name."""
    words: WordModel | None
    judge: JudgeWeights | None
    tuning: Tuning
    training: Sequence[Mapping[str, Any]] = ()
    """Of a user's model: each file's `name`, `langs` and `pairs`."""

    @cached_property
    def signals(self) -> list[str]:
        return list(dict.fromkeys(name.partition(".")[0] for name in self.columns))

    def predict(self, features: np.ndarray) -> np.ndarray:
        """For each row, the probability of each label."""
        if to_first_release := part(self.fitted, "map"):
            features = linear_scores(to_first_release, features)
        return (in_two_stages if "top.weights" in self.fitted else self.system.learner.predict)(self.fitted, features)

    def stored(self) -> tuple[dict[str, Any], Arrays]:
        """Its file's manifest and arrays."""
        facts = {name: getattr(self, name) for name in ("sources", "langs", "translator", "nli_model", "columns")}
        facts |= {"analysis_version": ANALYSIS_VERSION, "signals_version": SIGNALS_VERSION}
        facts |= {"word_columns": self.words and self.words.columns, "tuning": vars(self.tuning)}
        arrays = nested(words=self.words.trees, probe=self.words.probe) if self.words else {}
        arrays |= nested(fitted=self.fitted, judge=self.judge.arrays if self.judge else {})
        arrays |= {"fingerprints": self.fingerprints, "training": pack_strings([json.dumps(self.training)])}
        return new_manifest("model", system=self.system.name, **facts), arrays

    def save(self, path: StrPath) -> None:
        """Write the model in place of whatever is at `path`."""
        save_archive(path, *self.stored())


def load_model(path: StrPath, home: StrPath | None = None) -> Model:
    """The model in a file that `clte train` wrote, in this release or an earlier one."""
    manifest, arrays = load_archive(path, "model")
    if manifest["system"] not in SYSTEMS:
        raise StorageError(f"{path} holds the system {manifest['system']}, which this clte lacks. Upgrade clte.")
    if manifest["format_version"] < 3:
        manifest, arrays = migrated(manifest, arrays)
    if manifest["format_version"] < 4:
        manifest = with_one_threshold(manifest)
    words, judge = manifest["word_columns"], part(arrays, "judge")
    model = Model(
        system=SYSTEMS[manifest["system"]],
        fitted=part(arrays, "fitted"),
        fingerprints=arrays["fingerprints"],
        sources=tuple(manifest["sources"]),
        langs=tuple(manifest["langs"]),
        translator=manifest["translator"],
        nli_model=manifest["nli_model"],
        columns=tuple(manifest["columns"]),
        words=WordModel(tuple(words), part(arrays, "words"), part(arrays, "probe")) if words else None,
        judge=JudgeWeights(judge) if judge else None,
        tuning=Tuning(**manifest["tuning"]),
        training=json.loads(arrays["training"].tobytes()) if "training" in arrays else (),
    )
    if model.training and manifest["signals_version"] != SIGNALS_VERSION:
        from ..experiments.training import refitted

        return refitted(model, home)
    return model


@cache
def shipped_model(system: str) -> Model:
    """The fitted system that comes with the package."""
    return load_model(SHIPPED / f"{system_named(system).name}.npz")


def choose_model(system: str | None, model: StrPath | Model | None, home: StrPath | None = None) -> Model:
    """The given model, or else the shipped one of the given or default system."""
    if model is None:
        return shipped_model(system or DEFAULT_SYSTEM)
    model = model if isinstance(model, Model) else load_model(model, home)
    if system and system_named(system).name != model.system.name:
        raise InputError(f"The model is a {model.system.name}, not a {system}. Give --system or --model alone.")
    return model
