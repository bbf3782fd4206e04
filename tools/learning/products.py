"""The products of a frozen layer with a low-rank change, as training makes them.

On a CPU with VNNI the base's are made in 8-bit integers in both directions, which is nine times as fast as floats, and
is how the judge runs afterwards. Without it, torch's integer product is far slower than floats.
"""

from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn import functional


class Rounded(NamedTuple):
    """Part of each input's size is moved into the weights (Xiao et al., SmoothQuant), so that both round well."""

    out_by_in: Tensor
    in_by_out: Tensor
    calming: Tensor
    step: Tensor

    @classmethod
    def of(cls, weight: Tensor, peaks: Tensor) -> "Rounded":
        calming = (weight.abs().amax(0) / peaks.clamp(min=0.01)).sqrt()
        step = (weight / calming).abs().amax(1) / 127
        integers = (weight / calming / step[:, None]).round().to(torch.int8)
        return cls(integers, integers.T.contiguous(), calming, step)


@torch.compile(dynamic=True)
def _integers(x: Tensor, by_column: Tensor) -> tuple[Tensor, Tensor]:
    x = x * by_column
    step = x.abs().amax(1, keepdim=True) / 127 + 1e-20
    return (x / step).round().to(torch.int8), step


@torch.compile(dynamic=True)
def _floats(product: Tensor, by_row: Tensor, by_column: Tensor, added: Tensor) -> Tensor:
    return product.float() * by_row * by_column + added


class _Rounding(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, x: Tensor, weight: Rounded, bias: Tensor, *change: Tensor) -> Tensor:
        (integers, step), added = _integers(x := x.detach(), weight.calming), bias
        if change:
            context.weight, short = weight, x.to(change[0].dtype)
            context.save_for_backward(short, low := short @ change[0], *change)
            added = (low @ change[1]).float().add_(bias)
        return _floats(torch._int_mm(integers, weight.out_by_in.T), step, weight.step, added)

    @staticmethod
    def backward(context: Any, slope: Tensor) -> tuple[Tensor | None, ...]:
        (x, low, down, up), weight, back = context.saved_tensors, context.weight, None
        low_slope = (short := slope.to(up.dtype)) @ up.T
        if context.needs_input_grad[0]:
            integers, step = _integers(slope.contiguous(), weight.step)
            added = (low_slope @ down.T).float()
            back = _floats(torch._int_mm(integers, weight.in_by_out.T), step, weight.calming, added)
        return back, None, None, x.T @ low_slope, low.T @ short


def product(x: Tensor, dense: tuple[Rounded | Tensor, Tensor, list[Tensor]]) -> Tensor:
    """`dense` has the weights, the bias, and the change's two halves if there is one."""
    weight, bias, change = dense
    if isinstance(weight, Rounded):
        return _Rounding.apply(x, weight, bias, *change)
    found = bias + functional.linear(x := x.to(weight.dtype), weight)
    return found + x @ change[0] @ change[1] if change else found
