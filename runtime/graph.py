"""Build lean ONNX graphs of transformers, which multiply in 8-bit integers."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

Weights = Callable[[str], np.ndarray]
CONTRIB = "com.microsoft"
_LEVELS = 63  # 7 bits: without VNNI, x86 adds pairs of products in 16 bits, which 8-bit weights overflow
_LEAST_PEAK = 0.01


class Graph:
    """ONNX nodes under construction. Values are names; arrays become constants."""

    def __init__(self, config: Mapping[str, Any], weights: Weights) -> None:
        self.config, self.weights = config, weights
        self.heads: int = config["num_attention_heads"]
        self.width: int = config["hidden_size"]
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []

    def op(self, kind: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        names = []
        for value in inputs:
            if not isinstance(value, str):
                self._constants.append(numpy_helper.from_array(value, f"c{len(self._constants)}"))
                value = self._constants[-1].name
            names.append(value)
        self._nodes.append(helper.make_node(kind, names, [f"v{len(self._nodes)}"], **attributes))
        return self._nodes[-1].output[0]

    def dense(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        return self.weights(f"{name}.weight").T, self.weights(f"{name}.bias")

    def linear(self, x: str, matrix: np.ndarray, bias: np.ndarray, exact: bool = False) -> str:
        if exact:
            return self.op("Add", self.op("MatMul", x, matrix), bias)
        step = np.abs(matrix).max(axis=0) / _LEVELS + 1e-12
        integers = np.round(matrix / step).astype(np.int8)
        # Each token gets its own scale. With one for all, a few huge activations change a third of the answers.
        peak = self.op("Add", self.op("ReduceMax", self.op("Abs", x), axes=[-1]), np.array(1e-12, np.float32))
        product = self.op("DynamicQuantizeMatMul", self.op("Div", x, peak), integers, step, domain=CONTRIB)
        return self.op("Add", self.op("Mul", product, peak), bias)

    def calmed_linear(self, x: str, matrix: np.ndarray, bias: np.ndarray, peaks: np.ndarray) -> str:
        """`peaks` are the inputs' sizes. Part of that moves into the weights (SmoothQuant), so both round well."""
        calming = np.sqrt(np.abs(matrix).max(axis=1) / np.maximum(peaks, _LEAST_PEAK)).astype(np.float32)
        return self.linear(self.op("Mul", x, calming), matrix / calming[:, None], bias)

    def norm(self, x: str, name: str) -> str:
        gain, bias = self.weights(f"{name}.weight"), self.weights(f"{name}.bias")
        return self.op("LayerNormalization", x, gain, bias, epsilon=self.config["layer_norm_eps"])

    def first_row(self, x: str, axis: int = 0) -> str:
        return self.op("Slice", x, np.array([0]), np.array([1]), np.array([axis]))

    def after_attention(self, mixed: str, x: str, name: str) -> str:
        """The rest of the layer `name`, whose input is `x`."""
        mixed = self.linear(mixed, *self.dense(f"{name}.attention.output.dense"))
        x = self.norm(self.op("Add", mixed, x), f"{name}.attention.output.LayerNorm")
        inner = self.op("Gelu", self.linear(x, *self.dense(f"{name}.intermediate.dense")), domain=CONTRIB)
        outer = self.linear(inner, *self.dense(f"{name}.output.dense"))
        return self.norm(self.op("Add", outer, x), f"{name}.output.LayerNorm")

    def serialised(self, inputs: Mapping[str, type], outputs: Sequence[str]) -> bytes:
        """The finished graph. `inputs` gives each one's NumPy type."""
        kinds = {name: helper.np_dtype_to_tensor_dtype(np.dtype(kind)) for name, kind in inputs.items()}
        given = [helper.make_tensor_value_info(name, kind, None) for name, kind in kinds.items()]
        found = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        model = helper.make_model(
            helper.make_graph(self._nodes, self.config["model_type"], given, found, self._constants),
            opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(CONTRIB, 1)],
            ir_version=8,
        )
        return model.SerializeToString()
