"""The judge as it is trained: a low-rank change of the upper layers of a frozen base, its heads, and an early exit."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from clte.classifier.neural.adapter import DENSE, Adapted
from clte.classifier.neural.base import Base
from clte.classifier.neural.encoder import Batch, Encoder, Layer, narrowed, plain_product, through
from clte.classifier.neural.heads import WORD_CLASSES, Scores, head_scores
from clte.files.archives import Arrays, part

from .products import Rounded, product
from .recipe import Shape

Parameters = dict[str, Tensor]


class Network:
    """`batches` show the usual sizes of the base's activations."""

    def __init__(self, base: Base, shape: Shape, batches: Sequence[Batch], device: str) -> None:
        self._base, self._shape, self._device = base, shape, device
        self._encoder = encoder = Encoder(Adapted(base, {"depth": np.array(shape.depth)}), device)
        self._heads = {"exit": shape.exit, "head": shape.depth}
        dense = {f"{at}.{name}": one.dense[name] for at, one in enumerate(encoder.layers) for name in DENSE}
        seen = {id(one): [] for one in dense.values()}

        def watched(x: Tensor, one: Sequence[Tensor]) -> Tensor:
            seen[id(one)].append(x.abs().amax(0))
            return plain_product(x, one)

        states = [
            torch.cat([x.flatten(0, 1) for x in own]) for own in zip(*(encoder.states(b, watched) for b in batches))
        ]
        self.usual = {name: (states[at - 1].mean(0), states[at - 1].std(0)) for name, at in self._heads.items()}
        self._peaks = {name: torch.stack(seen[id(one)]).amax(0) for name, one in dense.items()}
        self._sizes = {name: weight.shape for name, (weight, _) in dense.items()}
        has = torch.cpu.get_capabilities().get
        self._low = torch.bfloat16 if device != "cpu" or has("avx512_bf16") else torch.float32
        is_rounded = device == "cpu" and has("avx512_vnni")
        for at, layer in enumerate(encoder.layers):
            layer.positions[:] = [table.to(self._low) for table in layer.positions]
            for name, own in layer.dense.items():
                own[0] = Rounded.of(own[0], self._peaks[f"{at}.{name}"]) if is_rounded else own[0].to(self._low)

    def initial(self, start: Arrays) -> Parameters:
        """What the exported weights `start` lack is drawn. An exit that they lack starts as their head."""
        rng, shape, found = torch.Generator().manual_seed(0), self._shape, {}

        def uniform(inputs: int, outputs: int) -> Tensor:
            return (2 * torch.rand(inputs, outputs, generator=rng) - 1) / inputs**0.5

        for name, (outputs, inputs) in self._sizes.items():
            if int(name.partition(".")[0]) >= shape.frozen:
                found |= {f"down.{name}": uniform(inputs, shape.rank), f"up.{name}": torch.zeros(shape.rank, outputs)}
        sizes = {
            "token": (self._base.config["hidden_size"], shape.hidden),
            "classes": (shape.hidden, len(WORD_CLASSES)),
        }
        sizes |= {"pair": (6 * shape.hidden + 4, shape.hidden), "labels": (shape.hidden, 3)}
        for head in self._heads:
            for name, size in sizes.items():
                found |= {f"{head}.{name}.weight": uniform(*size), f"{head}.{name}.bias": torch.zeros(size[1])}
            found[f"{head}.peak"], found[f"{head}.classes.bias"][0] = torch.full((1,), 0.5), 4  # most words are covered
        found = {name: value.to(self._device) for name, value in found.items()}
        for name in found.keys() & start.keys():
            found[name][tuple(map(slice, start[name].shape))] = torch.from_numpy(start[name].astype(np.float32))
        for head, (shift, scale) in self.usual.items():
            if f"{head}.peak" in start:
                found[f"{head}.token.bias"] += shift @ found[f"{head}.token.weight"]
                found[f"{head}.token.weight"] *= scale[:, None]
        if "exit.peak" not in start:
            found |= {f"exit.{name}": value.clone() for name, value in part(found, "head").items()}
        return found

    def _changed(self, layer: Layer, at: int, parameters: Parameters) -> Layer:
        halves = ("down", "up") if at >= self._shape.frozen else ()
        changes = {name: [parameters[f"{half}.{at}.{name}"].to(self._low) for half in halves] for name in DENSE}
        return layer._replace(dense={name: (*own, changes[name]) for name, own in layer.dense.items()})

    def scores(self, parameters: Parameters, batch: Batch) -> list[Scores]:
        """The exit's, and the head's."""
        x, (layers, near), states = self._encoder.embedded(batch), narrowed(self._encoder.layers, batch), []
        for at, layer in enumerate(layers):
            x = through(x, self._changed(layer, at, parameters), near, product, self._encoder.epsilon)
            states.append(x.view(*batch.ids.shape, -1))
        return [
            head_scores(part(parameters, head), (states[self._heads[head] - 1] - shift) / scale, batch.sides, torch)
            for head, (shift, scale) in self.usual.items()
        ]

    def exported(self, parameters: Parameters) -> Arrays:
        """The weights as a model file holds them."""
        found = {name: value.detach() for name, value in parameters.items()}
        for head, (shift, scale) in self.usual.items():
            found[f"{head}.token.weight"] = weight = found[f"{head}.token.weight"] / scale[:, None]
            found[f"{head}.token.bias"] = found[f"{head}.token.bias"] - shift @ weight
        found |= {f"peaks.{name}": peaks for name, peaks in self._peaks.items()}
        arrays = {name: value.cpu().numpy().astype(np.float16) for name, value in found.items()}
        facts = {"depth": self._shape.depth, "exit_depth": self._shape.exit, "identity": self._base.identity}
        facts["plain"] = self._shape.plain
        return arrays | {name: np.array(value) for name, value in facts.items()}
