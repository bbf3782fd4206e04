"""Compile a DeBERTa-v3 classifier's weights into a lean ONNX graph for one token sequence.

Against a traced export, the graph projects the position embeddings once, scores only the distances
that occur, runs the last layer for the first token alone, and multiplies in 8-bit integers.
"""

import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

Weights = Callable[[str], np.ndarray]
_CONTRIB = "com.microsoft"
_LEVELS = 63  # 7 bits: without VNNI, x86 adds pairs of products in 16 bits, which 8-bit weights overflow


class _Graph:
    """ONNX nodes under construction. Values are names; arrays become constants."""

    def __init__(self, config: Mapping[str, Any], weights: Weights) -> None:
        self.config, self.weights = config, weights
        self.heads: int = config["num_attention_heads"]
        self.width: int = config["hidden_size"]
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []

    def op(self, kind: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        names = []
        for value in inputs:
            if not isinstance(value, str):
                self.constants.append(numpy_helper.from_array(value, f"c{len(self.constants)}"))
                value = self.constants[-1].name
            names.append(value)
        self.nodes.append(helper.make_node(kind, names, [f"v{len(self.nodes)}"], **attributes))
        return self.nodes[-1].output[0]

    def dense(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        return self.weights(f"{name}.weight").T, self.weights(f"{name}.bias")

    def linear(self, x: str, matrix: np.ndarray, bias: np.ndarray, exact: bool = False) -> str:
        if exact:
            return self.op("Add", self.op("MatMul", x, matrix), bias)
        step = np.abs(matrix).max(axis=0) / _LEVELS + 1e-12
        integers = np.round(matrix / step).astype(np.int8)
        # Each token gets its own scale. With one for all, a few huge activations change a third of the answers.
        peak = self.op("Add", self.op("ReduceMax", self.op("Abs", x), axes=[1]), np.array(1e-12, np.float32))
        product = self.op("DynamicQuantizeMatMul", self.op("Div", x, peak), integers, step, domain=_CONTRIB)
        return self.op("Add", self.op("Mul", product, peak), bias)

    def norm(self, x: str, name: str) -> str:
        gain, bias = self.weights(f"{name}.weight"), self.weights(f"{name}.bias")
        return self.op("LayerNormalization", x, gain, bias, epsilon=self.config["layer_norm_eps"])

    def first_row(self, x: str, axis: int = 0) -> str:
        return self.op("Slice", x, np.array([0]), np.array([1]), np.array([axis]))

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
        content = self.op("FusedMatMul", q, k, transB=1, domain=_CONTRIB)
        forward = against_positions(q, positions @ wk + bk, to_keys)
        backward = self.op("Transpose", against_positions(k, positions @ wq + bq, to_queries), perm=[0, 2, 1])
        shares = self.op("Softmax", self.op("Add", self.op("Add", content, forward), backward), axis=-1)
        mixed = self.op("Transpose", self.op("MatMul", shares, v), perm=[1, 0, 2])
        return self.op("Reshape", mixed, np.array([-1, self.width]))

    def layer(self, x: str, name: str, positions: np.ndarray, last: bool) -> str:
        kept = self.first_row(x) if last else x
        mixed = self.attention(x, kept, f"{name}.attention.self", positions, last)
        mixed = self.linear(mixed, *self.dense(f"{name}.attention.output.dense"))
        x = self.norm(self.op("Add", mixed, kept), f"{name}.attention.output.LayerNorm")
        inner = self.op("Gelu", self.linear(x, *self.dense(f"{name}.intermediate.dense")), domain=_CONTRIB)
        outer = self.linear(inner, *self.dense(f"{name}.output.dense"))
        return self.norm(self.op("Add", outer, x), f"{name}.output.LayerNorm")


def _positions(config: Mapping[str, Any], weights: Weights) -> np.ndarray:
    table = weights("deberta.encoder.rel_embeddings.weight")
    centred = table - table.mean(axis=1, keepdims=True)
    normal = centred / np.sqrt(centred.var(axis=1, keepdims=True) + config["layer_norm_eps"])
    return normal * weights("deberta.encoder.LayerNorm.weight") + weights("deberta.encoder.LayerNorm.bias")


def compile_graph(config: Mapping[str, Any], weights: Weights) -> bytes:
    """A serialised graph from word embeddings and position buckets to the logits and the last layer's input."""
    graph = _Graph(config, weights)
    positions, depth = _positions(config, weights), config["num_hidden_layers"]
    x = states = graph.norm("embeddings", "deberta.embeddings.LayerNorm")
    for number in range(depth):
        states = x
        x = graph.layer(x, f"deberta.encoder.layer.{number}", positions, last=number == depth - 1)
    pooled = graph.op("Gelu", graph.linear(x, *graph.dense("pooler.dense"), exact=True), domain=_CONTRIB)
    logits = graph.linear(pooled, *graph.dense("classifier"), exact=True)
    kinds = {"embeddings": TensorProto.FLOAT, "buckets": TensorProto.INT32, "buckets_transposed": TensorProto.INT32}
    kinds |= {"first_bucket": TensorProto.INT64, "end_bucket": TensorProto.INT64}
    inputs = [helper.make_tensor_value_info(name, kind, None) for name, kind in kinds.items()]
    outputs = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in (logits, states)]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "deberta", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_CONTRIB, 1)],
        ir_version=8,
    )
    return model.SerializeToString()
