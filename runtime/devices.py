"""Where a model runs. A GPU that is there but does not work costs a warning, never the answer."""

import logging
import os
import sys
from collections.abc import Callable
from ctypes.util import find_library
from functools import cache
from pathlib import Path
from typing import TypeVar

Value = TypeVar("Value")
_log = logging.getLogger(__name__)


def _warn(cause: object) -> None:
    _log.warning(
        "Warning: the GPU cannot be used (%s), so the CPU is.", str(cause).strip().split("\n")[0][:160].rstrip(".")
    )


def on_gpu(work: Callable[[], Value]) -> Value | None:
    """What some work on the GPU gives; or None, with a warning, if it fails there."""
    try:
        return work()
    except (RuntimeError, AssertionError) as error:  # torch's errors of drivers, kernels and memory
        _warn(error)
        return None


@cache
def has_gpu() -> bool:
    """Whether there is one that multiplies. Without a driver, that is known before the seconds that torch takes."""
    has_driver = bool(find_library("cuda") or find_library("nvcuda") or Path("/dev/nvidiactl").exists())
    if os.environ.get("CUDA_VISIBLE_DEVICES") in ("", "-1") or not (has_driver or "torch" in sys.modules):
        return False
    import torch

    if torch.cuda.is_available():
        return bool(on_gpu(lambda: (torch.ones(2, 2, device="cuda") @ torch.ones(2, device="cuda")).sum().item()))
    if has_driver and torch.version.cuda and Path("/dev/nvidiactl").exists():
        _warn("torch does not find it")
    return False
