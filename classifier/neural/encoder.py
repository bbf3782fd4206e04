"""The lower layers of a DeBERTa-v3 in torch, for batches of layouts. It serves a GPU, and the judge's training."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch.nn import functional

from .adapter import DENSE, Adapted
from .layout import Layout

Linear = Callable[[torch.Tensor, str], torch.Tensor]
"""The product with the dense layer of this name."""


class Batch(NamedTuple):
    """Layouts, padded to one length."""

    ids: torch.Tensor
    buckets: torch.Tensor
    sides: torch.Tensor
    padding: torch.Tensor


def padded(layouts: Sequence[Layout], device: str = "cpu") -> Batch:
    size = max(len(one.ids) for one in layouts)
    rows = []
    for ids, buckets, sides in layouts:
        rest = 0, size - len(ids)
        padding = np.pad(np.zeros(len(ids), np.float32), rest, constant_values=-1e4)
        rows.append(
            (np.pad(ids, rest), np.pad(buckets, rest, "edge").astype(int), np.pad(sides, ((0, 0), rest)), padding)
        )
    return Batch(*(torch.from_numpy(np.stack(column)).to(device) for column in zip(*rows)))


class Encoder:
    def __init__(self, model: Adapted, device: str) -> None:
        config, base, depth = model.base.config, model.base.tensor, model.depth

        def tensor(array: np.ndarray) -> torch.Tensor:
            return torch.from_numpy(np.ascontiguousarray(array)).to(device)

        self.heads, self.epsilon, self.depth = config["num_attention_heads"], config["layer_norm_eps"], depth
        self.dense, self.norms, self.positions, self.device = {}, {}, [], device
        for number in range(depth):
            layer = f"deberta.encoder.layer.{number}"
            self.dense |= {f"{number}.{name}": tuple(map(tensor, model.dense(number, name))) for name in DENSE}
            for name in ("attention.output", "output"):
                self.norms[f"{number}.{name}"] = [
                    tensor(base(f"{layer}.{name}.LayerNorm.{k}")) for k in ("weight", "bias")
                ]
            self.positions.append([tensor(table) for table in model.base.position_tables(number)])
        self.norms["embeddings"] = [tensor(base(f"deberta.embeddings.LayerNorm.{k}")) for k in ("weight", "bias")]

    def linear(self, x: torch.Tensor, name: str) -> torch.Tensor:
        return functional.linear(x, *self.dense[name])

    def _norm(self, x: torch.Tensor, name: str) -> torch.Tensor:
        return functional.layer_norm(x, x.shape[-1:], *self.norms[name], eps=self.epsilon)

    def _attention(self, projected: torch.Tensor, batch: Batch, number: int) -> torch.Tensor:
        count, size = batch.ids.shape
        q, k, v = projected.view(count, size, 3, self.heads, -1).permute(2, 3, 0, 1, 4).contiguous()
        q, first, end = q / math.sqrt(3 * q.shape[-1]), int(batch.buckets.min()), int(batch.buckets.max()) + 1
        index = (batch.buckets - first).expand(self.heads, -1, -1, -1)
        forward, backward = (
            (rows.flatten(1, 2) @ table[:, :, first:end]).view(self.heads, count, size, -1)
            for rows, table in zip((q, k), self.positions[number])
        )
        scores = q @ k.mT + forward.gather(3, index) + backward.gather(3, index.mT).mT + batch.padding[:, None, :]
        return (scores.softmax(-1) @ v).permute(1, 2, 0, 3).reshape(count * size, -1)

    def states(self, embeddings: torch.Tensor, batch: Batch, linear: Linear | None = None) -> torch.Tensor:
        linear, x = linear or self.linear, self._norm(embeddings.flatten(0, 1), "embeddings")
        for number in range(self.depth):
            mixed = self._attention(linear(x, f"{number}.attention"), batch, number)
            x = self._norm(x + linear(mixed, f"{number}.attention.output"), f"{number}.attention.output")
            inner = functional.gelu(linear(x, f"{number}.intermediate"))
            x = self._norm(x + linear(inner, f"{number}.output"), f"{number}.output")
        return x.view_as(embeddings)
