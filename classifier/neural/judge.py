"""The trained judge. One pass over two short texts gives their label, contradiction, and each token's class."""

import hashlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from ...files.archives import Arrays
from ...runtime.compiled import compiled_session
from ...runtime.devices import has_gpu, on_gpu
from ...runtime.workers import core_count
from ..odds import expit, softmax
from .adapter import Adapted
from .base import Base, fits, is_deberta, named_model
from .heads import head_scores
from .layout import Layout, layout
from .subwords import Subwords

_GRAPH_VERSION, _TOKENS_ON_A_GPU = 1, 8192


@dataclass(frozen=True, eq=False)
class JudgeWeights:
    """Our own weights. They fit one public base."""

    arrays: Arrays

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


class Judge:
    """On a CPU each core takes one whole pair: nothing is padded, and no pair affects another."""

    def __init__(self, base: Base, weights: JudgeWeights) -> None:
        self._model, self.version = Adapted(base, weights.arrays), (weights.digest, _GRAPH_VERSION)
        self._heads = {
            name: array.astype(np.float32) for name, array in weights.arrays.items() if name.startswith("head.")
        }
        self._pool = ThreadPoolExecutor(core_count())
        self._encoder = on_gpu(lambda: self.torch_encoder("cuda")) if has_gpu() else None
        loading = None if self._encoder else self._pool.submit(lambda: self._session)
        self._splitter = base.splitter
        if loading:
            loading.result()

    @cached_property
    def _session(self) -> Any:
        def compile_graph() -> bytes:
            from .deberta_graph import compile_adapted

            return compile_adapted(self._model)

        return compiled_session(self._model.base.path, self.version, compile_graph)

    def torch_encoder(self, device: str) -> Any:
        from .encoder import Encoder

        return Encoder(self._model, device)

    def _by_torch(self, encoder: Any, layouts: Sequence[Layout]) -> list[np.ndarray]:
        """The layouts are the longest first."""
        import torch

        from .encoder import padded

        found: list[np.ndarray] = []
        while rest := layouts[len(found) :]:
            batch = padded(rest[: max(1, _TOKENS_ON_A_GPU // len(rest[0].ids))], encoder.device)
            embeddings = torch.from_numpy(self._model.base.embedded(batch.ids.cpu().numpy())).to(encoder.device)
            with torch.inference_mode():
                found += [
                    rows[: len(one.ids)] for rows, one in zip(encoder.states(embeddings, batch).cpu().numpy(), rest)
                ]
        return found

    def _by_graph(self, one: Layout) -> np.ndarray:
        base, first, end = self._model.base, one.buckets.min(), one.buckets.max() + 1
        inputs = {
            "embeddings": base.embedded(one.ids),
            "buckets": np.tile(one.buckets - first, (base.config["num_attention_heads"], 1, 1)),
            "buckets_transposed": np.tile(one.buckets.T - first, (base.config["num_attention_heads"], 1, 1)),
            "first_bucket": np.array([first], np.int64),
            "end_bucket": np.array([end], np.int64),
        }
        return self._session.run(None, inputs)[0]

    def _states(self, layouts: Sequence[Layout]) -> Sequence[np.ndarray]:
        if self._encoder and (found := on_gpu(lambda: self._by_torch(self._encoder, layouts))) is not None:
            return found
        self._encoder = None
        return list(self._pool.map(self._by_graph, layouts))

    def _prediction(self, encodings: Sequence[Subwords], one: Layout, states: np.ndarray) -> Prediction:
        tokens, labels, contradiction = head_scores(self._heads, states[None], one.sides[None], np)
        offsets = [np.array(encoding.offsets).reshape(-1, 2) for encoding in encodings]
        classes = [softmax(tokens[0, side > 0]) for side in one.sides]
        return Prediction(softmax(labels[0].astype(float)), float(expit(contradiction[0].clip(-30))), offsets, classes)

    def predict(self, pairs: Sequence[tuple[str, str]]) -> list[Prediction]:
        longest_first = sorted(set(pairs), key=lambda pair: -len(pair[0] + pair[1]))  # so that the cores end together
        encodings, marks = [list(map(self._splitter.split, pair)) for pair in longest_first], self._splitter.marks
        layouts = [layout(first.ids, second.ids, marks, self._model.base.config) for first, second in encodings]
        found = dict(zip(longest_first, map(self._prediction, encodings, layouts, self._states(layouts))))
        return [found[pair] for pair in pairs]
