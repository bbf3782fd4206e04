"""The lower layers of a DeBERTa-v3 in torch, for batches of layouts. It serves a GPU, and the judge's training."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch.nn import functional

from .adapter import DENSE, NORMED, Adapted
from .layout import Layout

Product = Callable[[torch.Tensor, Any], torch.Tensor]
"""Of some rows with one of a layer's `dense`."""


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


class Layer(NamedTuple):
    dense: Mapping[str, Any]
    norms: Mapping[str, Sequence[torch.Tensor]]
    positions: Sequence[torch.Tensor]


def plain_product(x: torch.Tensor, dense: Sequence[torch.Tensor]) -> torch.Tensor:
    return functional.linear(x, *dense)


def _attention(projected: torch.Tensor, positions: Sequence[torch.Tensor], batch: Batch) -> torch.Tensor:
    """Its products have the precision of `positions`."""
    (count, size), heads = batch.padding.shape, len(positions[0])
    q, k, v = projected.to(positions[0].dtype).view(count, size, 3, heads, -1).permute(2, 3, 0, 1, 4).contiguous()
    q, index = q / math.sqrt(3 * q.shape[-1]), batch.buckets.expand(heads, -1, -1, -1)
    forward, backward = (
        (rows.flatten(1, 2) @ table).view(heads, count, size, -1) for rows, table in zip((q, k), positions)
    )
    scores = (q @ k.mT) + batch.padding[:, None, :]
    shares = (scores + forward.gather(3, index) + backward.gather(3, index.mT).mT).softmax(-1).to(v.dtype)
    return (shares @ v).permute(1, 2, 0, 3).reshape(count * size, -1).float()


def through(x: torch.Tensor, layer: Layer, batch: Batch, product: Product, epsilon: float) -> torch.Tensor:
    """`x` has a row for each token of the batch."""
    mixed = _attention(product(x, layer.dense["attention"]), layer.positions, batch)
    x = x + product(mixed, layer.dense["attention.output"])
    x = functional.layer_norm(x, x.shape[-1:], *layer.norms["attention.output"], eps=epsilon)
    x = x + product(functional.gelu(product(x, layer.dense["intermediate"])), layer.dense["output"])
    return functional.layer_norm(x, x.shape[-1:], *layer.norms["output"], eps=epsilon)


def narrowed(layers: Sequence[Layer], batch: Batch) -> tuple[list[Layer], Batch]:
    """With only the distances that occur."""
    first, end = int(batch.buckets.min()), int(batch.buckets.max()) + 1
    cut = [one._replace(positions=[table[:, :, first:end] for table in one.positions]) for one in layers]
    return cut, batch._replace(buckets=batch.buckets - first)


class Encoder:
    def __init__(self, model: Adapted, device: str) -> None:
        def tensors(*arrays: np.ndarray) -> list[torch.Tensor]:
            return [torch.from_numpy(np.ascontiguousarray(array)).to(device) for array in arrays]

        self.device, self.epsilon, self._base = device, model.base.epsilon, model.base
        self.layers = [
            Layer(
                {name: tensors(*model.dense(number, name)) for name in DENSE},
                {name: tensors(*model.base.norm(f"encoder.layer.{number}.{name}")) for name in NORMED},
                tensors(*model.base.position_tables(number)),
            )
            for number in range(model.depth)
        ]

    def embedded(self, batch: Batch) -> torch.Tensor:
        return torch.from_numpy(self._base.embedded(batch.ids.cpu().numpy())).to(self.device).flatten(0, 1)

    def states(self, batch: Batch, product: Product = plain_product) -> Iterator[torch.Tensor]:
        """After each layer, by pair and token."""
        x, (layers, batch) = self.embedded(batch), narrowed(self.layers, batch)
        for layer in layers:
            x = through(x, layer, batch, product, self.epsilon)
            yield x.view(*batch.ids.shape, -1)
