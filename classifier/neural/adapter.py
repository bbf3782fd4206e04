"""The judge's encoder: the base's lower layers, with our low-rank changes added to the upper ones of those."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ...files.archives import Arrays
from .base import Base

if TYPE_CHECKING:
    from ...runtime.networks.transformer import Weights

DENSE = {
    "attention": ("attention.self.query_proj", "attention.self.key_proj", "attention.self.value_proj"),
    "attention.output": ("attention.output.dense",),
    "intermediate": ("intermediate.dense",),
    "output": ("output.dense",),
}
"""A layer's products. The three of attention are made as one."""
NORMED = "attention.output", "output"
"""The products that are added to their input, and then normalised."""


@dataclass(frozen=True)
class Adapted:
    """`arrays` hold the `depth`, each changed product's `down` and `up`, each product's `peaks`, and the heads."""

    base: Base
    arrays: Arrays

    @property
    def depth(self) -> int:
        return int(self.arrays["depth"])

    @property
    def exits(self) -> dict[str, int]:
        """The names of the heads, with the layers that each stands on. The first judges had no early one."""
        return ({"exit": int(self.arrays["exit_depth"])} if "exit_depth" in self.arrays else {}) | {"head": self.depth}

    def dense(self, layer: int, name: str) -> tuple[np.ndarray, np.ndarray]:
        """A product's weights, with a row for each output, and its bias."""
        weight, bias = (
            np.concatenate([self.base.tensor(f"deberta.encoder.layer.{layer}.{part}.{kind}") for part in DENSE[name]])
            for kind in ("weight", "bias")
        )
        if f"up.{layer}.{name}" in self.arrays:
            down, up = (self.arrays[f"{half}.{layer}.{name}"].astype(np.float32) for half in ("down", "up"))
            weight += up.T @ down.T
        return weight, bias

    def layer(self, number: int) -> "Weights":
        from ...runtime.networks.transformer import Weights

        dense = {name: [*self.dense(number, name), self.arrays[f"peaks.{number}.{name}"]] for name in DENSE}
        for three in dense["attention"][:2]:
            three[: len(three) // 3] *= self.base.query_scale
        norms = {name: self.base.norm(f"encoder.layer.{number}.{name}") for name in NORMED}
        return Weights(dense, norms, np.stack(self.base.position_tables(number), axis=1))
