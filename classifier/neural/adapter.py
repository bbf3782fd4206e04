"""The judge's encoder: the base's lower layers, with our low-rank changes added to the upper ones of those."""

from dataclasses import dataclass

import numpy as np

from ...files.archives import Arrays
from .base import Base

DENSE = {
    "attention": ("attention.self.query_proj", "attention.self.key_proj", "attention.self.value_proj"),
    "attention.output": ("attention.output.dense",),
    "intermediate": ("intermediate.dense",),
    "output": ("output.dense",),
}
"""A layer's products. The three of attention are made as one."""


@dataclass(frozen=True)
class Adapted:
    """`arrays` hold the `depth`, each changed product's `down` and `up`, each product's `peaks`, and the heads."""

    base: Base
    arrays: Arrays

    @property
    def depth(self) -> int:
        return int(self.arrays["depth"])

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
