"""Two ways to run a sequence classifier: our compiled graph on a CPU, or transformers on any device."""

import json
import math
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from ctypes.util import find_library
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np

from ...errors import UnavailableError
from ...runtime.compiled import compiled_session
from ...runtime.hub import load_pretrained
from ...runtime.workers import core_count

REMEDY = "Use --system lexical, which needs no download, or give a model's folder with --nli-model."
Texts = Sequence[tuple[str, str]]
_BATCH = {"cuda": 64, "cpu": 8}
_GRAPH_VERSION = 2
_COMPILABLE = {
    "model_type": "deberta-v2",
    "relative_attention": True,
    "share_att_key": True,
    "position_biased_input": False,
    "norm_rel_ebd": "layer_norm",
    "type_vocab_size": 0,
    "hidden_act": "gelu",
    "pooler_hidden_act": "gelu",
    "max_relative_positions": -1,
    "conv_kernel_size": None,
    "embedding_size": None,
}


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


class CompiledRuntime:
    """ONNX Runtime. Each core takes one whole sequence: nothing is padded, and no pair affects another."""

    def __init__(self, folder: Path, config: Mapping[str, Any]) -> None:
        from safetensors import safe_open
        from tokenizers import Tokenizer

        self._config, self._weights = config, safe_open(folder / "model.safetensors", "np")
        self._embeddings = self._weights.get_slice("deberta.embeddings.word_embeddings.weight")
        self.window: int = config["max_position_embeddings"]
        self.identity: np.ndarray = self._weights.get_tensor("classifier.bias").astype(np.float32)
        self._pool = ThreadPoolExecutor(core_count())
        session = self._pool.submit(compiled_session, folder / "model.safetensors", _GRAPH_VERSION, self._compile)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._run = session.result().run

    def _compile(self) -> bytes:
        from .deberta_graph import compile_graph

        return compile_graph(self._config, lambda name: self._weights.get_tensor(name).astype(np.float32))

    def _buckets(self, size: int) -> np.ndarray:
        """DeBERTa's relative positions: exact up to half the number of buckets, then logarithmic."""
        span, distance = self._config["position_buckets"], np.subtract.outer(np.arange(size), np.arange(size))
        near, far = span // 2, np.maximum(np.abs(distance), 1)
        stretched = np.ceil(np.log(far / near) / math.log((self.window - 1) / near) * (near - 1)) + near
        return (
            (np.where(far <= near, distance, np.sign(distance) * stretched) + span)
            .clip(0, 2 * span - 1)
            .astype(np.int32)
        )

    def _one(self, pair: tuple[str, str]) -> Reading:
        encoding = self._tokenizer.encode(*pair)
        ids = encoding.ids
        buckets, heads = self._buckets(len(ids)), self._config["num_attention_heads"]
        first, end = buckets.min(), buckets.max() + 1
        inputs = {
            "embeddings": np.concatenate([self._embeddings[row : row + 1] for row in ids]).astype(np.float32),
            "buckets": np.tile(buckets - first, (heads, 1, 1)),
            "buckets_transposed": np.tile(buckets.T - first, (heads, 1, 1)),
            "first_bucket": np.array([first], np.int64),
            "end_bucket": np.array([end], np.int64),
        }
        logits, states = self._run(None, inputs)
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


def _has_gpu() -> bool:
    if not (find_library("cuda") or find_library("nvcuda") or Path("/dev/nvidiactl").exists()):
        return False  # known without the seconds that importing torch takes
    import torch

    return torch.cuda.is_available()


def read_config(folder: Path) -> Mapping[str, Any]:
    """A model's `config.json`."""
    try:
        return json.loads((folder / "config.json").read_bytes())
    except (OSError, ValueError) as error:
        raise UnavailableError(f"{folder} holds no model: config.json cannot be read. {REMEDY}") from error


def choose_runtime(folder: Path, config: Mapping[str, Any]) -> Runtime:
    """The compiled graph for a DeBERTa-v3 on a CPU; transformers for a GPU or any other model."""
    settings = (
        {**config, "embedding_size": None} if config.get("embedding_size") == config.get("hidden_size") else config
    )
    compilable = (
        all(settings.get(name) == value for name, value in _COMPILABLE.items())
        and all(term in config.get("pos_att_type", ()) for term in ("c2p", "p2c"))
        and config.get("position_buckets", 0) > 0
        and "bfloat16" not in (config.get("dtype"), config.get("torch_dtype"))
        and all((folder / name).exists() for name in ("model.safetensors", "tokenizer.json"))
    )
    return CompiledRuntime(folder, config) if compilable and not _has_gpu() else TorchRuntime(folder)
