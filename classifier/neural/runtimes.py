"""Two ways to run a sequence classifier: our compiled graph on a CPU, or transformers on any device."""

import json
import math
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np

from ...errors import UnavailableError
from ...runtime.compiled import compiled_session
from ...runtime.devices import has_gpu, on_gpu
from ...runtime.hub import load_pretrained
from ...runtime.workers import core_count
from .base import Base, is_deberta
from .layout import position_buckets

REMEDY = "Use --system lexical, which needs no download, or give a model's folder with --nli-model."
Texts = Sequence[tuple[str, str]]
_BATCH = {"cuda": 64, "cpu": 8}
_GRAPH_VERSION = 2


class Reading(NamedTuple):
    """A pair's logits; and for each token of its second text, the offsets and the input of the last layer."""

    logits: np.ndarray
    offsets: np.ndarray
    states: np.ndarray


def _reading(logits: np.ndarray, encoding: Any, states: np.ndarray) -> Reading:
    second = np.flatnonzero(np.array(encoding.sequence_ids) == 1)
    return Reading(logits, np.array(encoding.offsets)[second], states[second])


class Runtime(Protocol):
    """A classifier of pairs of texts that fit its `window` of tokens."""

    window: int
    identity: np.ndarray
    """The output layer's bias, which tells one model from another wherever it is stored."""

    def length(self, text: str) -> int:
        """The number of tokens in a text."""
        ...

    def read(self, pairs: Texts) -> list[Reading]: ...


def graph_inputs(base: Base, ids: np.ndarray, buckets: np.ndarray) -> dict[str, np.ndarray]:
    """What our graphs of a DeBERTa take."""
    heads, first, end = base.config["num_attention_heads"], buckets.min(), buckets.max() + 1
    return {
        "embeddings": base.embedded(ids),
        "buckets": np.tile(buckets - first, (heads, 1, 1)),
        "buckets_transposed": np.tile(buckets.T - first, (heads, 1, 1)),
        "first_bucket": np.array([first], np.int64),
        "end_bucket": np.array([end], np.int64),
    }


class CompiledRuntime:
    """ONNX Runtime. Each core takes one whole sequence: nothing is padded, and no pair affects another."""

    def __init__(self, folder: Path, config: Mapping[str, Any]) -> None:
        self._base, self._pool = Base(folder, config), ThreadPoolExecutor(core_count())
        self.window: int = config["max_position_embeddings"]
        self.identity = self._base.identity
        session = self._pool.submit(compiled_session, self._base.path, _GRAPH_VERSION, self._compile)
        self._tokenizer = self._base.tokenizer
        self._run = session.result().run

    def _compile(self) -> bytes:
        from .deberta_graph import compile_graph

        return compile_graph(self._base)

    def _one(self, pair: tuple[str, str]) -> Reading:
        encoding = self._tokenizer.encode(*pair)
        places = np.arange(len(encoding.ids))
        buckets = position_buckets(np.subtract.outer(places, places), self._base.config)
        logits, states = self._run(None, graph_inputs(self._base, np.array(encoding.ids), buckets))
        return _reading(logits[0], encoding, states)

    def length(self, text: str) -> int:
        return len(self._tokenizer.encode(text, add_special_tokens=False))

    def read(self, pairs: Texts) -> list[Reading]:
        longest_first = sorted(set(pairs), key=lambda pair: -len(pair[0] + pair[1]))  # so that the cores end together
        found = dict(zip(longest_first, self._pool.map(self._one, longest_first)))
        return [found[pair] for pair in pairs]


class TorchRuntime:
    """transformers, in batches of similar length."""

    def __init__(self, folder: Path) -> None:
        self._tokenizer, self._model = load_pretrained("AutoModelForSequenceClassification", folder, REMEDY)
        self.window: int = min(
            self._tokenizer.model_max_length, getattr(self._model.config, "max_position_embeddings", 512) - 2
        )
        self.identity: np.ndarray = list(self._model.parameters())[-1].detach().cpu().numpy()
        self.device: str = self._model.device.type

    def length(self, text: str) -> int:
        return len(self._tokenizer(text, add_special_tokens=False, verbose=False)["input_ids"])

    def read(self, pairs: Texts) -> list[Reading]:
        if self.device != "cpu" and (found := on_gpu(lambda: self._read(pairs))):
            return found
        self._model, self.device = self._model.to("cpu"), "cpu"
        return self._read(pairs)

    def _read(self, pairs: Texts) -> list[Reading]:
        import torch

        order, found = np.argsort([len(a) + len(b) for a, b in pairs]), {}
        for batch in np.array_split(order, math.ceil(len(order) / _BATCH[self.device])):
            firsts, seconds = map(list, zip(*(pairs[row] for row in batch)))
            inputs = self._tokenizer(firsts, seconds, padding=True, return_tensors="pt")
            with torch.inference_mode():
                output = self._model(**inputs.to(self._model.device), output_hidden_states=True)
            logits, layers = output.logits.cpu().numpy(), getattr(output, "hidden_states", None)
            if layers and inputs.encodings:
                found.update(zip(batch, map(_reading, logits, inputs.encodings, layers[-2].cpu().numpy())))
            else:
                found.update(zip(batch, (Reading(row, np.zeros((0, 2)), np.zeros((0, 0))) for row in logits)))
        return [found[row] for row in range(len(pairs))]


def read_config(folder: Path) -> Mapping[str, Any]:
    """A model's `config.json`."""
    try:
        return json.loads((folder / "config.json").read_bytes())
    except (OSError, ValueError) as error:
        raise UnavailableError(f"{folder} holds no model: config.json cannot be read. {REMEDY}") from error


def choose_runtime(folder: Path, config: Mapping[str, Any]) -> Runtime:
    """The compiled graph for a DeBERTa-v3 on a CPU; transformers for a GPU or any other model."""
    return CompiledRuntime(folder, config) if is_deberta(folder, config) and not has_gpu() else TorchRuntime(folder)
