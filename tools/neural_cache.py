"""What the judge says of the pairs that are fitted on and measured with, kept on disk because that is slow."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np
from corpora import CACHE

from clte.classifier.neural.judge import Judge, JudgeWeights, Prediction
from clte.classifier.systems.models import Model, shipped_model
from clte.runtime.networks.loading import VERSION

TRAINED = CACHE / "judge.npz"
"""The weights that `train_judge.py` leaves."""


def _listed(array: np.ndarray) -> list:
    return (array.astype(float).round(7) if array.dtype.kind == "f" else array).tolist()


class RememberingJudge:
    """It asks a judge about no pair twice."""

    def __init__(self, judge: Judge) -> None:
        CACHE.mkdir(exist_ok=True)
        self._judge, self._path, self._known = judge, CACHE / f"hearings-{judge.digest}-{VERSION}.jsonl", {}
        for line in self._path.read_text().splitlines() if self._path.exists() else ():
            pair, labels, contradiction, *by_side = json.loads(line)
            self._known[tuple(pair)] = Prediction(
                np.array(labels), contradiction, *([*map(np.array, both)] for both in by_side)
            )

    def predict(self, pairs: Sequence[tuple[str, str]]) -> list[Prediction]:
        new = [pair for pair in dict.fromkeys(pairs) if pair not in self._known]
        self._known.update(zip(new, self._judge.predict(new)))
        with self._path.open("a") as file:
            file.write("".join(json.dumps([pair, *self._known[pair]], default=_listed) + "\n" for pair in new))
        return [self._known[pair] for pair in pairs]


class RememberedWeights(JudgeWeights):
    @cache  # noqa: B019
    def on(self, name: str) -> RememberingJudge:
        return RememberingJudge(super().on(name))


def remembering(model: Model | str) -> Model:
    """A model, or the shipped one of a system, whose judge's predictions are kept."""
    model = shipped_model(model) if isinstance(model, str) else model
    return replace(model, judge=RememberedWeights(model.judge.arrays)) if model.judge else model
