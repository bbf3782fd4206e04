"""Labelled pair files, held in memory with their features."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ...errors import InputError
from ...files.archives import Arrays
from ...files.storage import StrPath
from ...matcher.matcher import current_matcher
from ...runtime.progress import progress
from ..features.evidence import Analyser
from ..formats.pair_files import read_pairs
from ..labels import LABELS, label_number
from ..pairs import Pair, batches
from ..systems.learners import Rows
from ..systems.registry import System


@dataclass(frozen=True)
class Dataset:
    """One file's pairs and their labels' numbers."""

    name: str
    langs: str
    pairs: list[Pair]
    labels: np.ndarray
    analyser: Analyser

    def features(self, wanted: Sequence[tuple[System, Arrays | None]]) -> list[np.ndarray]:
        """Each system's features, for a fit of it if one is given. What systems share is computed once."""
        parts = []
        with progress(Path(self.name).name, len(self.pairs), " pairs") as advance:
            for batch in batches(self.pairs, 32):
                evidence = self.analyser.evidence(batch)
                parts.append([evidence.features(system, fitted) for system, fitted in wanted])
                advance(len(batch))
        return [np.concatenate(blocks) for blocks in zip(*parts)]

    def rows(self, features: np.ndarray) -> Rows:
        """Pairs that have no group are grouped by their T1."""
        groups = np.array([pair.group or pair.t1 for pair in self.pairs], object)
        return Rows(features, self.labels, groups, np.ones(len(groups)))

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
    file = read_pairs(path, langs)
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
