"""The trained judge. One pass over two short texts gives their label, contradiction, and each token's class."""

import hashlib
import json
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ...files.archives import Arrays, part
from ...runtime.devices import has_gpu, on_gpu
from ...runtime.workers import core_count
from ..labels import LABELS
from ..odds import expit, softmax
from .adapter import Adapted
from .base import Base, fits, is_deberta, named_model
from .heads import head_scores
from .layout import Layout, layout
from .subwords import Subwords

if TYPE_CHECKING:
    from ...runtime.networks.transformer import Transformer

_TOKENS_ON_A_GPU, _BYTES_A_TOKEN = 8192, 4


@dataclass(frozen=True, eq=False)
class JudgeWeights:
    """Our own weights. They fit one public base.

    The early exit settles a pair if its doubt of some label is under that label's number in `plain`.
    """

    arrays: Arrays

    @property
    def settings(self) -> dict[str, Any]:
        """The `recipe` that trained them, and the figures of each `validation`. The first judges hold none."""
        return json.loads(self.arrays["settings"].tobytes()) if "settings" in self.arrays else {}

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(b"".join(self.arrays[name].tobytes() for name in sorted(self.arrays))).hexdigest()[:16]

    @lru_cache(maxsize=2)  # noqa: B019
    def on(self, name: str) -> "Judge | None":
        """The judge on the model of this name or folder; None if that is not the base which the weights fit."""
        folder, config = named_model(name)
        base = Base(folder, config) if is_deberta(folder, config) else None
        return Judge(base, self) if base and fits(self.arrays, base.identity) else None

    def __hash__(self) -> int:
        return hash(self.digest)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, JudgeWeights) and self.digest == other.digest


class Prediction(NamedTuple):
    """Probabilities. For each of the two texts, `offsets` and `classes` have a row for each token."""

    labels: np.ndarray
    contradiction: float
    offsets: Sequence[np.ndarray]
    classes: Sequence[np.ndarray]


class _Read(NamedTuple):
    texts: Sequence[Subwords]
    layout: Layout


class Judge:
    """No pair affects another. On a CPU each core takes whole pairs, and nothing is padded."""

    def __init__(self, base: Base, weights: JudgeWeights) -> None:
        self._model, self.digest = Adapted(base, weights.arrays), weights.digest
        self._plain = weights.arrays.get("plain", np.zeros(len(LABELS)))
        self._pool = ThreadPoolExecutor(core_count())
        self._encoder = on_gpu(lambda: self.torch_encoder("cuda")) if has_gpu() else None
        loading = None if self._encoder else self._pool.submit(lambda: self._transformer)
        self._splitter = base.splitter
        if loading:
            loading.result()

    @cached_property
    def _transformer(self) -> "Transformer":
        from ...runtime.networks.loading import transformer

        model, base = self._model, self._model.base
        return transformer(base.path, self.digest, lambda: map(model.layer, range(model.depth)), base.epsilon)

    @cached_property
    def _heads(self) -> dict[str, dict[str, Any]]:
        from ...runtime.networks.matrices import Matrix

        heads = {head: part(self._model.arrays, head).items() for head in self._model.exits}
        return {head: {n: Matrix(a) if a.ndim == 2 else a.astype(np.float32) for n, a in heads[head]} for head in heads}

    def torch_encoder(self, device: str) -> Any:
        from .encoder import Encoder

        return Encoder(self._model, device)

    def _heard(self, head: str, one: _Read, states: np.ndarray) -> Prediction | None:
        """None if it is the early exit, and the pair is not plain to it."""
        tokens, labels, contradiction = head_scores(self._heads[head], states[None], one.layout.sides[None], np)
        labels = softmax(labels[0].astype(float))
        if head == "exit" and not (1 - labels < self._plain).any():
            return None
        offsets = [np.array(text.offsets).reshape(-1, 2) for text in one.texts]
        classes = [softmax(tokens[0, side > 0]) for side in one.layout.sides]
        return Prediction(labels, float(expit(contradiction[0].clip(-30))), offsets, classes)

    def _by_torch(self, encoder: Any, every: Sequence[_Read]) -> list[Prediction | None]:
        import torch

        from .encoder import padded

        found: list[Prediction | None] = [None] * len(every)
        order = sorted(range(len(every)), key=lambda at: -len(every[at].layout.ids))
        while order:
            size = max(1, _TOKENS_ON_A_GPU // len(every[order[0]].layout.ids))
            rows, order = order[:size], order[size:]
            with torch.inference_mode():
                states = list(encoder.states(padded([every[at].layout for at in rows], encoder.device)))
            for head, depth in self._model.exits.items():
                for at, own in zip(rows, states[depth - 1].cpu().numpy()):
                    found[at] = found[at] or self._heard(head, every[at], own[: len(every[at].layout.ids)])
        return found

    def _pass(self, every: Sequence[_Read]) -> list[Prediction | None]:
        found: list[Prediction | None] = [None] * len(every)
        states, done = {at: self._model.base.embedded(one.layout.ids) for at, one in enumerate(every)}, 0
        for head, depth in self._model.exits.items():
            if rows := [at for at in states if not found[at]]:
                given = [states[at] for at in rows], [every[at].layout.buckets for at in rows]
                states, done = dict(zip(rows, self._transformer.run(*given, range(done, depth)))), depth
            for at in rows:
                found[at] = self._heard(head, every[at], states[at])
        return found

    def _read(self, pair: tuple[str, str]) -> _Read:
        first, second = texts = list(map(self._splitter.split, pair))
        return _Read(texts, layout(first.ids, second.ids, self._splitter.marks, self._model.base.config))

    def predict(self, pairs: Sequence[tuple[str, str]]) -> list[Prediction]:
        from ...runtime.networks.transformer import passes

        new = list(dict.fromkeys(pairs))
        if self._encoder and (said := on_gpu(lambda: self._by_torch(self._encoder, [*map(self._read, new)]))):
            found: dict[tuple[str, str], Any] = dict(zip(new, said))
        else:
            self._encoder = None if new else self._encoder
            sizes = [len("".join(pair).encode()) // _BYTES_A_TOKEN + 4 for pair in new]
            groups = [[new[at] for at in own] for own in passes(sizes, core_count())]
            said = self._pool.map(lambda own: self._pass([*map(self._read, own)]), groups)
            found = dict(zip(chain(*groups), chain(*said)))
        return [found[pair] for pair in pairs]
