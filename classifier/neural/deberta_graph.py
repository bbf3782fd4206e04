"""Compile a DeBERTa-v3's weights into a lean ONNX graph for one token sequence.

Against a traced export, the graph projects the position embeddings once, scores only the distances that occur, and
multiplies in 8-bit integers.
"""

import numpy as np

from ...runtime.graph import CONTRIB, Graph
from .adapter import Adapted
from .base import Base

_INPUTS = {"embeddings": np.float32, "buckets": np.int32, "buckets_transposed": np.int32}
_INPUTS |= {"first_bucket": np.int64, "end_bucket": np.int64}


class _Deberta(Graph):
    def __init__(self, base: Base) -> None:
        super().__init__(base.config, base.tensor)
        self.base = base

    def by_head(self, x: str, parts: int = 1) -> str:
        shape = np.array([-1, parts * self.heads, self.width // self.heads])
        return self.op("Transpose", self.op("Reshape", x, shape), perm=[1, 0, 2])

    def attention(self, q: str, k: str, v: str, layer: int) -> str:
        def against_positions(rows: str, table: np.ndarray, index: str) -> str:
            used = self.op("Slice", table, "first_bucket", "end_bucket", np.array([2]))
            return self.op("GatherElements", self.op("MatMul", rows, used), index, axis=2)

        tables, content = self.base.position_tables(layer), self.op("FusedMatMul", q, k, transB=1, domain=CONTRIB)
        forward = against_positions(q, tables[0], "buckets")
        backward = self.op("Transpose", against_positions(k, tables[1], "buckets_transposed"), perm=[0, 2, 1])
        shares = self.op("Softmax", self.op("Add", self.op("Add", content, forward), backward), axis=-1)
        mixed = self.op("Transpose", self.op("MatMul", shares, v), perm=[1, 0, 2])
        return self.op("Reshape", mixed, np.array([-1, self.width]))

    def layer(self, x: str, number: int, model: Adapted) -> str:
        def product(rows: str, name: str) -> str:
            weight, bias = model.dense(number, name)
            if name == "attention":
                weight[: self.width] *= self.base.query_scale
                bias[: self.width] *= self.base.query_scale
            return self.calmed_linear(rows, weight.T, bias, model.arrays[f"peaks.{number}.{name}"].astype(np.float32))

        three, name = self.by_head(product(x, "attention"), 3), f"deberta.encoder.layer.{number}"
        q, k, v = (
            self.op("Slice", three, np.array([n * self.heads]), np.array([(n + 1) * self.heads])) for n in range(3)
        )
        mixed = product(self.attention(q, k, v, number), "attention.output")
        x = self.norm(self.op("Add", mixed, x), f"{name}.attention.output.LayerNorm")
        outer = product(self.op("Gelu", product(x, "intermediate"), domain=CONTRIB), "output")
        return self.norm(self.op("Add", outer, x), f"{name}.output.LayerNorm")


def compile_adapted(model: Adapted) -> bytes:
    """A serialised graph from word embeddings and position buckets to every token's state."""
    graph = _Deberta(model.base)
    x = graph.norm("embeddings", "deberta.embeddings.LayerNorm")
    for number in range(model.depth):
        x = graph.layer(x, number, model)
    return graph.serialised(_INPUTS, [x])
