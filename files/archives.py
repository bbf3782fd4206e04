"""Fitted parameters on disk: a NumPy archive of plain arrays with a manifest, and no pickle."""

import json
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import NotFoundError, StorageError
from .ledger import note_inputs
from .outputs import output_file
from .storage import StrPath, parse_manifest

Arrays = dict[str, np.ndarray]


def pack_strings(strings: Iterable[str]) -> np.ndarray:
    """Strings without line feeds as one array of bytes."""
    return np.frombuffer("\n".join(strings).encode(), np.uint8)


def unpack_strings(array: np.ndarray) -> list[str]:
    """The inverse of `pack_strings`."""
    return array.tobytes().decode().split("\n")


def save_archive(path: StrPath, manifest: Mapping[str, Any], arrays: Arrays) -> None:
    """Write an archive in place of whatever is at `path`."""
    with output_file(path) as draft, draft.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, manifest=pack_strings([json.dumps(manifest)]), **arrays)


def load_archive(path: StrPath, kind: str, arrays: bool = True) -> tuple[Mapping[str, Any], Arrays]:
    """The manifest of an archive of this kind, and its arrays if they are wanted."""
    if not Path(path).is_file():
        raise NotFoundError(f"{path}: there is no such {kind} file.")
    note_inputs([path])
    try:
        with open(path, "rb") as file:
            stored = np.lib.npyio.NpzFile(file, allow_pickle=False)
            found = {name: stored[name] for name in (stored if arrays else ["manifest"])}
        manifest = found.pop("manifest").tobytes()
    except (ValueError, KeyError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise StorageError(f"{path} is not a clte {kind}, or it is damaged. Make it again.") from error
    return parse_manifest(manifest, kind, path), found


def nested(**parts: Arrays) -> Arrays:
    """Several parts' arrays as one set."""
    return {f"{part}.{name}": array for part, arrays in parts.items() for name, array in arrays.items()}


def part(fitted: Arrays, name: str) -> Arrays:
    """One part's arrays from a `nested` set."""
    return {key.partition(".")[2]: array for key, array in fitted.items() if key.startswith(f"{name}.")}
