"""A fitted system, and its file."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from ...errors import InputError, StorageError
from ...files.archives import Arrays, load_archive, save_archive
from ...files.storage import StrPath, new_manifest
from ...language.lemmas import ANALYSIS_VERSION
from .registry import DEFAULT_SYSTEM, SYSTEMS, System, system_named

SHIPPED = Path(__file__).parents[1] / "data"


@dataclass(frozen=True, eq=False)
class Model:
    """`fingerprints` identify the training pairs. `translator` and `nli_model` are None where unused."""

    system: System
    fitted: Arrays
    fingerprints: np.ndarray
    sources: tuple[str, ...]
    langs: tuple[str, ...]
    translator: str | None = None
    nli_model: str | None = None

    def save(self, path: StrPath) -> None:
        """Write the model in place of whatever is at `path`."""
        facts = {name: getattr(self, name) for name in ("sources", "langs", "translator", "nli_model")}
        manifest = new_manifest("model", system=self.system.name, analysis_version=ANALYSIS_VERSION, **facts)
        save_archive(path, manifest, {**self.fitted, "fingerprints": self.fingerprints})


def load_model(path: StrPath) -> Model:
    """The model in a file that `clte train` wrote."""
    manifest, arrays = load_archive(path, "model")
    if manifest["system"] not in SYSTEMS or manifest["analysis_version"] != ANALYSIS_VERSION:
        raise StorageError(f"{path} was made by a newer clte. Upgrade clte.")
    fingerprints, names = arrays.pop("fingerprints"), (tuple(manifest["sources"]), tuple(manifest["langs"]))
    return Model(
        SYSTEMS[manifest["system"]], arrays, fingerprints, *names, manifest["translator"], manifest["nli_model"]
    )


@cache
def shipped_model(system: str) -> Model:
    """The fitted system that comes with the package."""
    return load_model(SHIPPED / f"{system_named(system).name}.npz")


def choose_model(system: str | None, model: StrPath | Model | None) -> Model:
    """The given model, or else the shipped one of the given or default system."""
    if model is None:
        return shipped_model(system or DEFAULT_SYSTEM)
    model = model if isinstance(model, Model) else load_model(model)
    if system and system_named(system) != model.system:
        raise InputError(f"The model is a {model.system.name}, not a {system}. Give --system or --model alone.")
    return model
