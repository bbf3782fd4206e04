"""A DeBERTa-v3 in a folder: its tokenizer and its weights, which are read as they are needed."""

import json
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from ...errors import UnavailableError
from ...files.archives import Arrays
from ...runtime.hub import model_folder
from ...runtime.networks.norms import normalised
from .subwords import Splitter

DEFAULT_MODEL = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"
DEFAULT_REVISION = "8adb042d524ecd5c26d3e3ba0e3fbcf7e2d0864c"
REMEDY = "Use --system lexical, which needs no download, or give a model's folder with --nli-model."
_PLAIN = {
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
}


def named_model(name: str) -> tuple[Path, Mapping[str, Any]]:
    """A model's folder and settings, by its name on the Hugging Face hub (or `name@revision`) or by that folder."""
    folder = model_folder(name, DEFAULT_REVISION if name == DEFAULT_MODEL else None, REMEDY)
    try:
        return folder, json.loads((folder / "config.json").read_bytes())
    except (OSError, ValueError) as error:
        raise UnavailableError(f"{folder} holds no model: config.json cannot be read. {REMEDY}") from error


def fits(weights: Arrays, identity: np.ndarray) -> bool:
    """Whether our weights were fitted to the model whose output layer has this bias."""
    own = weights.get("identity")
    return own is not None and own.shape == identity.shape and np.allclose(own, identity, atol=1e-5)


def is_deberta(folder: Path, config: Mapping[str, Any]) -> bool:
    """Whether a model has the settings and the files that the judge takes."""
    return (
        "id2label" in config
        and all(config.get(name) == value for name, value in _PLAIN.items())
        and config.get("embedding_size") in (None, config.get("hidden_size"))
        and all(term in config.get("pos_att_type", ()) for term in ("c2p", "p2c"))
        and config.get("position_buckets", 0) > 0
        and "bfloat16" not in (config.get("dtype"), config.get("torch_dtype"))
        and all((folder / name).exists() for name in ("model.safetensors", "tokenizer.json"))
    )


class Base:
    def __init__(self, folder: Path, config: Mapping[str, Any]) -> None:
        from safetensors import safe_open

        self.path, self.config, self.epsilon = folder / "model.safetensors", config, config["layer_norm_eps"]
        self._weights = safe_open(self.path, "np")
        self._embeddings = self._weights.get_slice("deberta.embeddings.word_embeddings.weight")
        self.identity = self.tensor("classifier.bias")
        """The output layer's bias, which tells one model from another wherever it is stored."""

    @cached_property
    def splitter(self) -> Splitter:
        """For the judge's base, whose tokenizer is a Unigram."""
        return Splitter(self.path.with_name("tokenizer.json"))

    def tensor(self, name: str) -> np.ndarray:
        return self._weights.get_tensor(name).astype(np.float32)

    def norm(self, name: str) -> list[np.ndarray]:
        """The gain and the bias of a normalisation."""
        return [self.tensor(f"deberta.{name}.LayerNorm.{kind}") for kind in ("weight", "bias")]

    @property
    def query_scale(self) -> np.float32:
        return np.float32((3 * self.config["hidden_size"] / self.config["num_attention_heads"]) ** -0.5)

    def position_tables(self, layer: int) -> list[np.ndarray]:
        """By head, each distance as a key and as a query of one layer."""
        table = self.tensor("deberta.encoder.rel_embeddings.weight")
        positions = normalised(table, self.norm("encoder"), self.epsilon)
        names = (f"deberta.encoder.layer.{layer}.attention.self.{role}_proj" for role in ("key", "query"))
        keys, queries = (positions @ self.tensor(f"{name}.weight").T + self.tensor(f"{name}.bias") for name in names)
        shape = len(table), self.config["num_attention_heads"], -1
        return [projected.reshape(shape).transpose(1, 2, 0).copy() for projected in (keys, queries * self.query_scale)]

    def embedded(self, ids: np.ndarray) -> np.ndarray:
        """What the first layer takes."""
        rows = [self._embeddings[row : row + 1] for row in ids.ravel().tolist()]
        x = np.concatenate(rows).astype(np.float32)
        return normalised(x, self.norm("embeddings"), self.epsilon).reshape(*ids.shape, -1)
