"""Compile a DeBERTa-v3 classifier's weights into a lean ONNX graph for one token sequence.

Against a traced export, the graph projects the position embeddings once, scores only the distances
that occur, runs the last layer for the first token alone, and multiplies in 8-bit integers.
"""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from ...runtime.graph import CONTRIB, Graph, Weights


class _Deberta(Graph):
    def by_head(self, x: str) -> str:
        shape = np.array([-1, self.heads, self.width // self.heads])
        return self.op("Transpose", self.op("Reshape", x, shape), perm=[1, 0, 2])

    def attention(self, x: str, queries: str, name: str, positions: np.ndarray, last: bool) -> str:
        scale = np.float32(1 / math.sqrt(3 * self.width / self.heads))
        wq, bq = (part * scale for part in self.dense(f"{name}.query_proj"))
        wk, bk = self.dense(f"{name}.key_proj")
        q = self.by_head(self.linear(queries, wq, bq))
        k = self.by_head(self.linear(x, wk, bk))
        v = self.by_head(self.linear(x, *self.dense(f"{name}.value_proj")))

        def against_positions(rows: str, projected: np.ndarray, index: str) -> str:
            table = projected.reshape(len(projected), self.heads, -1).transpose(1, 2, 0).copy()
            used = self.op("Slice", table, "first_bucket", "end_bucket", np.array([2]))
            return self.op("GatherElements", self.op("MatMul", rows, used), index, axis=2)

        to_keys, to_queries = "buckets", "buckets_transposed"
        if last:
            to_keys, to_queries = self.first_row(to_keys, 1), self.first_row(to_queries, 2)
        content = self.op("FusedMatMul", q, k, transB=1, domain=CONTRIB)
        forward = against_positions(q, positions @ wk + bk, to_keys)
        backward = self.op("Transpose", against_positions(k, positions @ wq + bq, to_queries), perm=[0, 2, 1])
        shares = self.op("Softmax", self.op("Add", self.op("Add", content, forward), backward), axis=-1)
        mixed = self.op("Transpose", self.op("MatMul", shares, v), perm=[1, 0, 2])
        return self.op("Reshape", mixed, np.array([-1, self.width]))

    def layer(self, x: str, name: str, positions: np.ndarray, last: bool) -> str:
        kept = self.first_row(x) if last else x
        mixed = self.attention(x, kept, f"{name}.attention.self", positions, last)
        return self.after_attention(mixed, kept, name)


def _positions(config: Mapping[str, Any], weights: Weights) -> np.ndarray:
    table = weights("deberta.encoder.rel_embeddings.weight")
    centred = table - table.mean(axis=1, keepdims=True)
    normal = centred / np.sqrt(centred.var(axis=1, keepdims=True) + config["layer_norm_eps"])
    return normal * weights("deberta.encoder.LayerNorm.weight") + weights("deberta.encoder.LayerNorm.bias")


def compile_graph(config: Mapping[str, Any], weights: Weights) -> bytes:
    """A serialised graph from word embeddings and position buckets to the logits and the last layer's input."""
    graph = _Deberta(config, weights)
    positions, depth = _positions(config, weights), config["num_hidden_layers"]
    x = states = graph.norm("embeddings", "deberta.embeddings.LayerNorm")
    for number in range(depth):
        states = x
        x = graph.layer(x, f"deberta.encoder.layer.{number}", positions, last=number == depth - 1)
    pooled = graph.op("Gelu", graph.linear(x, *graph.dense("pooler.dense"), exact=True), domain=CONTRIB)
    logits = graph.linear(pooled, *graph.dense("classifier"), exact=True)
    inputs = {"embeddings": np.float32, "buckets": np.int32, "buckets_transposed": np.int32}
    return graph.serialised(inputs | {"first_bucket": np.int64, "end_bucket": np.int64}, (logits, states))
