"""A recipe: all the settings of one training, from a TOML file."""

import subprocess
import tempfile
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from corpora import ROOT

from clte.classifier.systems.models import load_model
from clte.files.archives import Arrays


@dataclass(frozen=True)
class Shape:
    depth: int
    frozen: int
    exit: int
    plain: Sequence[float]
    rank: int
    hidden: int


@dataclass(frozen=True)
class Schedule:
    tokens: int
    batches: int
    rate: float
    warm_up: int
    ends: Sequence[float]
    average: float
    validated_every: int
    validated_on: int
    patience: int
    seed: int = 0


@dataclass(frozen=True)
class Losses:
    words: float
    marked: float
    contradiction: float
    exit: float
    teacher: float = 0


@dataclass(frozen=True)
class Corpus:
    """How many `true` and `false` pairs each round shows. None comes again before all of its kind have come.

    Pairs without a label count as false.
    """

    domain: str
    true: Sequence[int] = ()
    false: Sequence[int] = ()
    noise: float = 0.005
    """The share of its labels that are taken to be wrong."""


@dataclass(frozen=True)
class Recipe:
    text: str
    start: str
    shape: Shape
    schedule: Schedule
    losses: Losses
    corpora: Mapping[str, Corpus]

    @classmethod
    def parsed(cls, text: str) -> "Recipe":
        found = tomllib.loads(text)
        parts = Shape(**found["shape"]), Schedule(**found["schedule"]), Losses(**found["losses"])
        return cls(text, found["start"], *parts, {name: Corpus(**one) for name, one in found["corpora"].items()})

    def first_weights(self) -> Arrays:
        """Those of the file or the commit that `start` names, if it names any."""
        if not self.start:
            return {}
        if self.start.endswith(".npz"):
            return dict(np.load(ROOT / self.start))
        with tempfile.NamedTemporaryFile() as file:
            command = ["git", "show", f"{self.start}:classifier/data/hybrid.npz"]
            subprocess.run(command, stdout=file, cwd=ROOT, check=True)
            return load_model(file.name).judge.arrays
