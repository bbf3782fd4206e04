"""A transformer's layers on one core. ONNX Runtime makes the integer products, and our kernels the rest."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from . import kernels

PRODUCTS = "attention", "attention.output", "intermediate", "output"
"""Those of a layer. The first makes the queries, the keys and the values."""
_LEVELS = 63  # 7 bits: without VNNI, x86 adds pairs of products in 16 bits, which 8-bit weights overflow
_LEAST_PEAK, _PADDING = 0.01, 48
NO_DISTANCES = np.zeros((0, 0), np.int32)
Arrays = Callable[[str], np.ndarray]
_TOKENS = 256  # in a pass: fewer would spend their time on fetching the weights


class Weights(NamedTuple):
    """Of one layer. Its queries are divided by what attention divides them by."""

    dense: Mapping[str, Sequence[np.ndarray]]
    """For each of `PRODUCTS`, a row for each output; the bias; and the usual peaks of its inputs."""
    norms: Mapping[str, Sequence[np.ndarray]]
    tables: np.ndarray
    """By head, each distance as a key and as a query, with a column for each distance."""


def _graph(integers: np.ndarray) -> bytes:
    from onnx import TensorProto, helper, numpy_helper

    arrays = {"weights": integers, "zero": np.array(kernels.ZERO, np.uint8)}
    constants = [numpy_helper.from_array(array, name) for name, array in arrays.items()]
    x, y = (helper.make_tensor_value_info(*one, None) for one in (("x", TensorProto.UINT8), ("y", TensorProto.INT32)))
    graph = helper.make_graph(
        [helper.make_node("MatMulInteger", ["x", *arrays], ["y"])], "product", [x], [y], constants
    )
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8).SerializeToString()


def prepared(number: int, layer: Weights) -> Iterator[tuple[str, np.ndarray]]:
    """A layer as `Transformer` takes it. Part of each input's size moves into the weights, so that both round well."""
    for name, (weight, bias, peaks) in layer.dense.items():
        calming = np.sqrt(np.abs(weight).max(axis=0) / np.maximum(peaks, _LEAST_PEAK), dtype=np.float32)  # SmoothQuant
        step = np.abs(weight / calming).max(axis=1) / _LEVELS + 1e-12
        graph = _graph(np.round(weight / calming / step[:, None]).astype(np.int8).T)
        own = {"graph": np.frombuffer(graph, np.uint8), "calming": calming, "scale": np.stack([step, bias])}
        yield from ((f"{number}.{name}.{kind}", array) for kind, array in own.items())
    yield from ((f"{number}.{name}.norm", np.stack(own)) for name, own in layer.norms.items())
    yield f"{number}.tables", np.pad(layer.tables, [(0, 0), (0, 0), (0, 0), (0, _PADDING)])


def passes(sizes: Sequence[int], cores: int) -> list[list[int]]:
    """The numbers of the sequences for each pass. The longest come first, so that the cores end together."""
    found, room, most = [], 0, min(_TOKENS, sum(sizes) // cores + 1)
    for at in sorted(range(len(sizes)), key=lambda at: -sizes[at]):
        if sizes[at] > room:
            found.append([])
            room = most
        found[-1].append(at)
        room -= sizes[at]
    return found


class _Product:
    def __init__(self, arrays: Arrays, name: str) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = 1, 4
        options.enable_mem_pattern = options.enable_cpu_mem_arena = False  # or each would keep memory of its own
        graph = arrays(f"{name}.graph").tobytes()
        self._session: Any = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
        self.calming, self.scale = arrays(f"{name}.calming"), arrays(f"{name}.scale")

    def __call__(self, x: np.ndarray, room: np.ndarray) -> np.ndarray:
        binding, sums = self._session.io_binding(), _shaped(room, len(x), self.scale.shape[1])
        binding.bind_cpu_input("x", x)
        binding.bind_output("y", "cpu", 0, np.int32, sums.shape, sums.ctypes.data)
        self._session.run_with_iobinding(binding)
        return sums


def _shaped(room: np.ndarray, rows: int, columns: int) -> np.ndarray:
    return room[: rows * columns].reshape(rows, columns)


class Transformer:
    """Threads may share it. Sequences are laid end to end: nothing is padded, and none affects another."""

    def __init__(self, arrays: Arrays, depth: int, epsilon: float) -> None:
        numbers, names = range(depth), ("tables", "attention.output.norm", "output.norm")
        self._products = [[_Product(arrays, f"{number}.{name}") for name in PRODUCTS] for number in numbers]
        self._arrays = [[arrays(f"{number}.{name}") for name in names] for number in numbers]
        self._epsilon = epsilon

    def run(self, states: Sequence[np.ndarray], buckets: Sequence[np.ndarray], layers: range) -> list[np.ndarray]:
        """Each sequence's states after these layers. `buckets` has each one's distances, or `NO_DISTANCES`."""
        x, ends = np.concatenate(states, dtype=np.float32), np.cumsum([0, *map(len, states)]).tolist()
        widths, places = [one.scale.shape[1] for one in self._products[0]], list(map(slice, ends, ends[1:]))
        room, inner = np.empty(len(x) * max(widths), np.int32), np.empty((len(x), widths[2]), np.uint8)
        mixed, given, steps = np.empty_like(x), np.empty(x.shape, np.uint8), np.empty(len(x), np.float32)
        for number in layers:
            (three, joining, up, down), (tables, *norms) = self._products[number], self._arrays[number]
            kernels.rounded(x, three.calming, given, steps)
            sums = three(given, room)
            for at, distances in zip(places, buckets):
                kernels.attend(sums[at], three.scale, steps[at], tables, distances, mixed[at])
            kernels.rounded(mixed, joining.calming, given, steps)
            kernels.add_and_norm(joining(given, room), joining.scale, steps, norms[0], x, self._epsilon)
            kernels.rounded(x, up.calming, given, steps)
            kernels.activated(up(given, room), up.scale, down.calming, inner, steps)
            kernels.add_and_norm(down(inner, room), down.scale, steps, norms[1], x, self._epsilon)
        return [x[at] for at in places]
