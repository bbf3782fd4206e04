"""Functions that Numba compiles when they are first called, and keeps on disk. They leave the GIL free."""

from collections.abc import Callable
from typing import Any

from numba import config, njit
from platformdirs import user_cache_dir


def kernel(function: Callable[..., Any]) -> Any:
    """Numba would keep it in the package's folder. pip then leaves that behind, where it hides the next install."""
    options: dict[str, Any] = {"nogil": True, "fastmath": True, "error_model": "numpy"}
    settings: Any = config  # its names are made at run time
    chosen, settings.CACHE_DIR = settings.CACHE_DIR, settings.CACHE_DIR or user_cache_dir("numba")
    try:
        return njit(cache=True, **options)(function)
    except RuntimeError:  # no folder can be written, which only costs time
        return njit(**options)(function)
    finally:
        settings.CACHE_DIR = chosen
