"""Labelled pair files, held in memory with their features."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from ...errors import InputError
from ...files.storage import StrPath
from ...matcher.matcher import current_matcher
from ...runtime.progress import progress
from ..evidence import Analyser, Evidence
from ..formats.pair_files import read_pair_file
from ..labels import LABELS, label_number
from ..pairs import Pair, batches
from ..systems.learners import Rows
from .groups import linked_groups


@dataclass(frozen=True)
class Dataset:
    """One file's pairs and their labels' numbers."""

    name: str
    langs: str
    pairs: list[Pair]
    labels: np.ndarray
    analyser: Analyser

    def each(self, work: Callable[[Evidence], Sequence[np.ndarray]]) -> list[np.ndarray]:
        """The arrays that `work` makes of the evidence, each with a row for each pair."""
        parts = []
        with progress(Path(self.name).name, len(self.pairs), " pairs") as advance:
            for batch in batches(self.pairs, 32):
                parts.append(work(self.analyser.evidence(batch)))
                advance(len(batch))
        return [np.concatenate(blocks) for blocks in zip(*parts)]

    @cached_property
    def groups(self) -> np.ndarray:
        """Pairs that have no group are grouped by the texts that they share."""
        return np.array(
            linked_groups([[pair.group] if pair.group else [pair.t1, pair.t2] for pair in self.pairs]), object
        )

    def rows(self, features: np.ndarray) -> Rows:
        return Rows(features, self.labels, self.groups, np.ones(len(self.labels)))

    def fingerprints(self) -> np.ndarray:
        return np.array([pair.fingerprint() for pair in self.pairs], np.uint32)


def _label(pair: Pair) -> int:
    number = label_number(pair.label or "")
    if number is None:
        cause = f"the label {pair.label!r} is unknown" if pair.label else "the pair has no `label`"
        raise pair.error(f"{cause}. Use {', '.join(LABELS[:3])} or {LABELS[3]}.")
    return number


def read_dataset(
    path: StrPath, langs: str | None, home: StrPath | None, translator: str | None, nli_model: str | None
) -> Dataset:
    """A file all of whose rows are sound: a figure or a fit from a part of it would mislead."""
    file = read_pair_file(path, langs)
    analyser, pairs = Analyser(current_matcher(file.langs, home), translator, nli_model), list(file.pairs)
    labels, faults = [], []
    for pair in pairs:
        try:
            analyser.check(pair)
            labels.append(_label(pair))
        except InputError as error:
            faults.append(error)
    if faults:
        others = f" {len(faults) - 1} more rows are bad too." if len(faults) > 1 else ""
        raise InputError(f"{faults[0]}{others}")
    return Dataset(file.name, file.langs, pairs, np.array(labels), analyser)
