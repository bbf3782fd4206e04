"""LaBSE, which gives a word of any of its 109 languages a vector. Only the making of a pack needs it."""

import json
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain

import numpy as np
from safetensors import safe_open
from tokenizers import Tokenizer

from ...runtime.hub import model_folder
from ...runtime.networks.loading import transformer
from ...runtime.networks.norms import normalised
from ...runtime.networks.transformer import NO_DISTANCES, PRODUCTS, Weights, passes
from ...runtime.workers import core_count

MODEL, REVISION = "sentence-transformers/LaBSE", "836121a0533e5664b21c7aacc5d22951f2b8b25b"
_MOST_TOKENS = 64


class Encoder:
    def __init__(self) -> None:
        folder = model_folder(MODEL, REVISION, "A pack cannot be made without it. Try again with a connection.")
        self._config = json.loads((folder / "config.json").read_bytes())
        self._weights = safe_open(folder / "model.safetensors", "np")
        self._pieces = self._weights.get_slice("embeddings.word_embeddings.weight")
        places, kinds = (
            self._weights.get_tensor(f"embeddings.{n}_embeddings.weight") for n in ("position", "token_type")
        )
        self._places = places + kinds[0]
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(_MOST_TOKENS)
        self._epsilon, self._depth = self._config["layer_norm_eps"], self._config["num_hidden_layers"]
        self._layers = transformer(
            folder / "model.safetensors", "", lambda: map(self._layer, range(self._depth)), self._epsilon
        )
        self._first_norm, self._pooler = self._both("embeddings.LayerNorm"), self._both("pooler.dense")

    def _both(self, *names: str) -> list[np.ndarray]:
        """The weights of these parts, one after the other, and their biases."""
        return [np.concatenate([self._weights.get_tensor(f"{n}.{kind}") for n in names]) for kind in ("weight", "bias")]

    def _layer(self, number: int) -> Weights:
        name, heads = f"encoder.layer.{number}", self._config["num_attention_heads"]
        dense = {"attention": self._both(*(f"{name}.attention.self.{role}" for role in ("query", "key", "value")))}
        width = self._config["hidden_size"] // heads
        for three in dense["attention"]:
            three[: heads * width] *= width**-0.5
        dense |= {one: self._both(f"{name}.{one}.dense") for one in PRODUCTS[1:]}
        norms = {one: self._both(f"{name}.{one}.LayerNorm") for one in ("attention.output", "output")}
        calm = {one: [weight, bias, np.abs(weight).max(axis=0)] for one, (weight, bias) in dense.items()}
        return Weights(calm, norms, np.zeros((heads, 2, width, 0), np.float32))

    def usual_case(self, word: str) -> str:
        """A word with a capital, if the encoder knows it better so."""
        capital = word.capitalize()
        return capital if len(self.tokenizer.encode(capital)) < len(self.tokenizer.encode(word)) else word

    def _embedded(self, ids: list[int]) -> np.ndarray:
        x = np.concatenate([self._pieces[row : row + 1] for row in ids]) + self._places[: len(ids)]
        return normalised(x, self._first_norm, self._epsilon)

    def states(self, ids: Sequence[list[int]]) -> Iterator[tuple[int, np.ndarray]]:
        """For each sequence, its number and its tokens' last states."""

        def run(rows: list[int]) -> Iterable[tuple[int, np.ndarray]]:
            given = [self._embedded(ids[row]) for row in rows]
            return zip(rows, self._layers.run(given, [NO_DISTANCES] * len(rows), range(self._depth)))

        with ThreadPoolExecutor(core_count()) as pool:
            yield from chain.from_iterable(pool.map(run, passes(list(map(len, ids)), core_count())))

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """One row for each text. None affects another."""
        (weight, bias), ids = self._pooler, [encoding.ids for encoding in self.tokenizer.encode_batch(list(texts))]
        found = np.zeros((len(ids), len(bias)), np.float16)
        for row, states in self.states(ids):
            found[row] = np.tanh(np.einsum("oi,i", weight, states[0]) + bias)
        return found
