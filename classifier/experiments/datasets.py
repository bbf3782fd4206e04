"""Labelled pair files, held in memory with their features."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from ...errors import InputError
from ...files.storage import StrPath
from ...matcher.matcher import current_matcher
from ...runtime.progress import progress
from ..decision import to_refit
from ..formats.pair_files import read_pair_file
from ..labels import LABELS, label_number
from ..pairs import Pair, batches
from ..signals.contract import PairBatch, Resources
from ..systems.learners import Rows
from ..systems.models import Model
from .groups import linked_groups


@dataclass(frozen=True)
class Dataset:
    """One file's pairs and their labels' numbers."""

    name: str
    langs: str
    pairs: list[Pair]
    labels: np.ndarray
    resources: Resources

    def each(self, work: Callable[[PairBatch], Sequence[np.ndarray]]) -> list[np.ndarray]:
        """The arrays that `work` makes of the batches, each with a row for each pair."""
        parts = []
        with progress(Path(self.name).name, len(self.pairs), " pairs") as advance:
            for batch in batches(self.pairs, 32):
                parts.append(work(PairBatch(self.resources, batch)))
                advance(len(batch))
        return [np.concatenate(blocks) for blocks in zip(*parts)]

    @cached_property
    def groups(self) -> np.ndarray:
        """Pairs that have no group are grouped by the texts that they share."""
        return np.array(
            linked_groups([[pair.group] if pair.group else [pair.t1, pair.t2] for pair in self.pairs]), object
        )

    def rows(self, features: np.ndarray, columns: Sequence[str] = (), prior: np.ndarray | None = None) -> Rows:
        return Rows(features, self.labels, self.groups, np.ones(len(self.labels)), columns, prior)

    def to_fit(self, model: Model) -> Model:
        return to_refit(model, PairBatch(self.resources, self.pairs[:1]))

    def stored(self) -> dict[str, Any]:
        """What a model keeps of it."""
        names = "t1", "t2", "label", "group", "t3", "t4"
        pairs = [{name: value for name in names if (value := getattr(pair, name))} for pair in self.pairs]
        return {"name": Path(self.name).name, "langs": self.langs, "pairs": pairs}

    def fingerprints(self) -> np.ndarray:
        return np.array([pair.fingerprint() for pair in self.pairs], np.uint32)


def _label(pair: Pair) -> int:
    number = label_number(pair.label or "")
    if number is None:
        cause = f"the label {pair.label!r} is unknown" if pair.label else "the pair has no `label`"
        raise pair.error(f"{cause}. Use {', '.join(LABELS[:3])} or {LABELS[3]}.")
    return number


def labelled(name: str, langs: str, pairs: list[Pair], home: StrPath | None, *models: str | None) -> Dataset:
    """All the pairs must be sound: a figure or a fit from a part would mislead. `models` are those of `Resources`."""
    resources, labels, faults = Resources(current_matcher(langs, home), *models), [], []
    for pair in pairs:
        try:
            resources.check(pair)
            labels.append(_label(pair))
        except InputError as error:
            faults.append(error)
    if faults:
        others = f" {len(faults) - 1} more rows are bad too." if len(faults) > 1 else ""
        raise InputError(f"{faults[0]}{others}")
    return Dataset(name, langs, pairs, np.array(labels), resources)


def read_dataset(path: StrPath, langs: str | None, home: StrPath | None, *models: str | None) -> Dataset:
    file = read_pair_file(path, langs)
    return labelled(file.name, file.langs, list(file.pairs), home, *models)
