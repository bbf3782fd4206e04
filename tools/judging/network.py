"""The judge as it is trained: a low-rank adapter on the upper layers of a frozen base, and the heads.

On a CPU with VNNI the base's products are made in 8-bit integers in both directions, which is three times as fast, and
is how the judge runs afterwards. Without it, torch's integer product is far slower than floats.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor

from clte.classifier.neural.adapter import Adapted
from clte.classifier.neural.base import Base
from clte.classifier.neural.encoder import Batch, Encoder
from clte.classifier.neural.heads import WORD_CLASSES, Scores, head_scores
from clte.files.archives import Arrays

DEPTH, FROZEN, RANK, HIDDEN = 11, 6, 24, 256
"""A linear probe of each word's class is best after eleven layers, and learns little from the first six."""
Parameters = dict[str, Tensor]


@torch.compile(dynamic=True)
def _integers(x: Tensor, by_column: Tensor) -> tuple[Tensor, Tensor]:
    x = x * by_column
    step = x.abs().amax(1, keepdim=True) / 127 + 1e-20
    return (x / step).round().to(torch.int8), step


@torch.compile(dynamic=True)
def _floats(product: Tensor, by_row: Tensor, by_column: Tensor, bias: Tensor) -> Tensor:
    return product.float() * by_row * by_column + bias


class _Dense:
    """Part of each input's size is moved into the weights (Xiao et al., SmoothQuant), so that both round well."""

    def __init__(self, weight: Tensor, bias: Tensor, peaks: Tensor) -> None:
        self.calming = (weight.abs().amax(0) / peaks.clamp(min=0.01)).sqrt()
        self.step = (weight / self.calming).abs().amax(1) / 127
        self.out_by_in = (weight / self.calming / self.step[:, None]).round().to(torch.int8)
        self.in_by_out, self.bias, self.zeros = self.out_by_in.T.contiguous(), bias, torch.zeros(len(peaks))


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, x: Tensor, dense: _Dense, down: Tensor | None, up: Tensor | None) -> Tensor:
        x = x.detach()
        integers, step = _integers(x, dense.calming)
        found = _floats(torch._int_mm(integers, dense.out_by_in.T), step, dense.step, dense.bias)
        if down is None:
            return found
        context.dense, low = dense, x @ down
        context.save_for_backward(x, low, down, up)
        return found.addmm_(low, up)

    @staticmethod
    def backward(context: Any, slope: Tensor) -> tuple[Tensor | None, ...]:
        (x, low, down, up), dense, slope, back = context.saved_tensors, context.dense, slope.contiguous(), None
        low_slope = slope @ up.T
        if context.needs_input_grad[0]:
            integers, step = _integers(slope, dense.step)
            back = _floats(torch._int_mm(integers, dense.in_by_out.T), step, dense.calming, dense.zeros)
            back.addmm_(low_slope, down.T)
        return back, None, (low_slope.T @ x).T, low.T @ slope


class Network:
    """`batches` show the usual sizes of the base's activations."""

    def __init__(self, base: Base, batches: Sequence[Batch]) -> None:
        self._base, self._encoder = base, Encoder(Adapted(base, {"depth": np.array(DEPTH)}), "cpu")
        self._peaks: dict[str, Tensor] = {}

        def watched(x: Tensor, name: str) -> Tensor:
            self._peaks[name] = torch.maximum(x.abs().amax(0), self._peaks.get(name, torch.zeros(1)))
            return self._encoder.linear(x, name)

        states = torch.cat([self._encoder.states(self._embedded(one), one, watched).flatten(0, 1) for one in batches])
        self._shift, self._scale = states.mean(0), states.std(0)
        integers = self._peaks if torch.cpu.get_capabilities().get("avx512_vnni") else {}
        self._dense = {name: _Dense(*self._encoder.dense[name], peaks) for name, peaks in integers.items()}

    def _embedded(self, batch: Batch) -> Tensor:
        return torch.from_numpy(self._base.embedded(batch.ids.numpy()))

    def initial(self) -> Parameters:
        rng, found = torch.Generator().manual_seed(0), {"head.peak": torch.full((1,), 0.5)}

        def uniform(inputs: int, outputs: int) -> Tensor:
            return (2 * torch.rand(inputs, outputs, generator=rng) - 1) / inputs**0.5

        for name, (weight, _) in self._encoder.dense.items():
            if int(name.partition(".")[0]) >= FROZEN:
                found |= {f"down.{name}": uniform(weight.shape[1], RANK), f"up.{name}": torch.zeros(RANK, len(weight))}
        sizes = {"token": (len(self._shift), HIDDEN), "classes": (HIDDEN, len(WORD_CLASSES))}
        for name, (inputs, outputs) in (sizes | {"pair": (6 * HIDDEN + 4, HIDDEN), "labels": (HIDDEN, 3)}).items():
            found |= {f"head.{name}.weight": uniform(inputs, outputs), f"head.{name}.bias": torch.zeros(outputs)}
        found["head.classes.bias"][0] = 4  # most words are covered
        return found

    def scores(self, parameters: Parameters, batch: Batch) -> Scores:
        def linear(x: Tensor, name: str) -> Tensor:
            down, up = parameters.get(f"down.{name}"), parameters.get(f"up.{name}")
            if self._dense:
                return _Product.apply(x, self._dense[name], down, up)
            found = self._encoder.linear(x, name)
            return found if down is None else found.addmm_(x @ down, up)

        states = self._encoder.states(self._embedded(batch), batch, linear)
        return head_scores(parameters, (states - self._shift) / self._scale, batch.sides, torch)

    def imported(self, arrays: Arrays) -> Parameters:
        """The parameters that were exported as these weights."""
        found = {name: torch.from_numpy(arrays[name].astype(np.float32)) for name in self.initial()}
        found["head.token.bias"] += self._shift @ found["head.token.weight"]
        found["head.token.weight"] *= self._scale[:, None]
        return found

    def exported(self, parameters: Parameters) -> Arrays:
        """The weights as a model file holds them."""
        found = {name: value.detach() for name, value in parameters.items()}
        weight = found["head.token.weight"] / self._scale[:, None]
        found |= {"head.token.weight": weight, "head.token.bias": found["head.token.bias"] - self._shift @ weight}
        found |= {f"peaks.{name}": peaks for name, peaks in self._peaks.items()}
        arrays = {name: value.numpy().astype(np.float16) for name, value in found.items()}
        return arrays | {"depth": np.array(DEPTH), "identity": self._base.identity}
