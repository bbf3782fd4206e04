"""Run a graph that was compiled from a model's weights. The graph is kept in the cache."""

import contextlib
import hashlib
import logging
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..files.storage import cache_folder, replacing

_log = logging.getLogger(__name__)


def compiled_session(weights: Path, version: object, compile_graph: Callable[[], bytes]) -> Any:
    """An ONNX Runtime session that takes one core for each call. `version` names what `compile_graph` makes."""
    import onnxruntime
    from onnxruntime.capi.onnxruntime_pybind11_state import Fail, InvalidProtobuf

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = 1, 4
    options.enable_mem_pattern = False  # a plan kept for every length would grow without end
    identity = str(weights.resolve()), weights.stat().st_size, weights.stat().st_mtime_ns, version
    path = cache_folder() / "graphs" / f"{hashlib.sha256(repr(identity).encode()).hexdigest()[:20]}.onnx"
    if path.exists():
        with contextlib.suppress(Fail, InvalidProtobuf):  # a damaged graph is made again
            return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
    _log.info("Preparing the model for this processor. This happens once.")
    graph = compile_graph()
    with contextlib.suppress(OSError), replacing(path) as draft:  # a read-only cache only costs time
        draft.write_bytes(graph)
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
