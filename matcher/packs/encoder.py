"""LaBSE, which gives a word of any of its 109 languages a vector. Only the making of a pack needs it."""

import json
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby

import numpy as np
from safetensors import safe_open
from tokenizers import Tokenizer

from ...runtime.compiled import compiled_session
from ...runtime.hub import model_folder
from ...runtime.workers import core_count

MODEL, REVISION = "sentence-transformers/LaBSE", "836121a0533e5664b21c7aacc5d22951f2b8b25b"
_GRAPH_VERSION = 1
_TOKENS_PER_CALL, _MOST_TOKENS = 256, 64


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
        self._session = compiled_session(folder / "model.safetensors", _GRAPH_VERSION, self._compile)

    def _compile(self) -> bytes:
        """From batches of embeddings to the pooled output. The last layer is run for the first token alone."""
        from ...runtime.graph import CONTRIB, Graph

        graph, depth = Graph(self._config, self._weights.get_tensor), self._config["num_hidden_layers"]
        x = graph.norm("embeddings", "embeddings.LayerNorm")
        for number in range(depth):
            name, kept = f"encoder.layer.{number}", graph.first_row(x, 1) if number == depth - 1 else x
            roles = (kept, "query"), (x, "key"), (x, "value")
            inputs = (graph.linear(rows, *graph.dense(f"{name}.attention.self.{role}")) for rows, role in roles)
            mixed = graph.op("MultiHeadAttention", *inputs, num_heads=graph.heads, domain=CONTRIB)
            x = graph.after_attention(mixed, kept, name)
        pooled = graph.op("Tanh", graph.linear(x, *graph.dense("pooler.dense"), exact=True))
        return graph.serialised({"embeddings": np.float32}, [pooled])

    def usual_case(self, word: str) -> str:
        """A word with a capital, if the encoder knows it better so."""
        capital = word.capitalize()
        return capital if len(self.tokenizer.encode(capital)) < len(self.tokenizer.encode(word)) else word

    def _run(self, batch: list[list[int]]) -> np.ndarray:
        pieces = np.array([[self._pieces[row : row + 1][0] for row in ids] for ids in batch])
        return self._session.run(None, {"embeddings": pieces + self._places[: len(batch[0])]})[0][:, 0]

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """One row for each text. A batch holds texts of one length, so that none affects another."""
        ids = [encoding.ids for encoding in self.tokenizer.encode_batch(list(texts))]
        order, batches = sorted(range(len(ids)), key=lambda row: len(ids[row])), []
        for length, run in groupby((ids[row] for row in order), len):
            rows, size = list(run), _TOKENS_PER_CALL // length
            batches += [rows[at : at + size] for at in range(0, len(rows), size)]
        with ThreadPoolExecutor(core_count()) as pool:
            return np.concatenate(list(pool.map(self._run, batches)))[np.argsort(order)].astype(np.float16)
