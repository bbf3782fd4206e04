"""A model's layers are rounded once, and then kept in the cache."""

import contextlib
import hashlib
import logging
from collections.abc import Callable, Iterable
from pathlib import Path

from safetensors import SafetensorError, safe_open
from safetensors.numpy import save_file

from ...files.storage import cache_folder, replacing
from .transformer import Transformer, Weights, prepared

VERSION = 2
"""Raise it when a transformer's answers or its prepared arrays change."""
_log = logging.getLogger(__name__)


def transformer(weights: Path, changes: str, layers: Callable[[], Iterable[Weights]], epsilon: float) -> Transformer:
    """`changes` names what `layers` makes of the file `weights`."""
    from onnxruntime.capi.onnxruntime_pybind11_state import Fail, InvalidProtobuf

    identity = str(weights.resolve()), weights.stat().st_size, weights.stat().st_mtime_ns, changes, VERSION
    path = cache_folder() / "graphs" / f"{hashlib.sha256(repr(identity).encode()).hexdigest()[:20]}.safetensors"
    with contextlib.suppress(OSError, SafetensorError, Fail, InvalidProtobuf), safe_open(path, "np") as kept:
        return Transformer(kept.get_tensor, int(kept.metadata()["depth"]), epsilon)  # a damaged one is made again
    _log.info("Preparing the model for this processor. This happens once.")
    arrays, depth = {}, 0
    for depth, layer in enumerate(layers(), start=1):
        arrays |= prepared(depth - 1, layer)
    with contextlib.suppress(OSError, SafetensorError), replacing(path) as draft:  # a read-only cache only costs time
        save_file(arrays, draft, {"depth": str(depth)})
    return Transformer(arrays.pop, depth, epsilon)
