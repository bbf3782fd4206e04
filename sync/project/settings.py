"""A project's settings, from `clte.toml` or from `[tool.clte]` in `pyproject.toml`."""

import difflib
import os
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ...errors import InputError
from ...files.ledger import note_inputs
from ...files.storage import StrPath
from ...files.text import read_lines

_SET = {"source": str, "translations": str, "source_lang": str, "languages": list}
_OPTIONS = {"exclude": list, "ignore": list, "also": list, "system": str, "threshold": float, "markup": str}
_OPTIONS |= {"require_translation": bool, "allow_empty": bool, "strict": bool, "nli_model": str, "syntax": str}
_OPTIONS |= {"memory": str}
_PATHS = {"glossary": str, "baseline": str, "model": str}
_COMMIT_KEYS = ("default_lang_commit",)
_TYPES = {str: "text in quotation marks", list: "a list of texts", float: "a number", bool: "true or false"}


@dataclass(frozen=True)
class Settings:
    """`sets` hold a `source` and its `translations`; `files` are patterns; `options` are for a `Checker`.

    `commit_keys` are those of a translation's front matter that name the commit that it was made from.
    """

    path: Path | None = None
    sets: list[dict[str, Any]] = field(default_factory=list)
    files: list[str] = field(default_factory=list)
    options: Mapping[str, Any] = field(default_factory=dict)
    commit_keys: Sequence[str] = _COMMIT_KEYS

    @property
    def root(self) -> Path:
        return self.path.parent if self.path else Path()


def _checked(table: Any, types: Mapping[str, type], path: Path) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise InputError(f"{path}: settings are a table, and each of `sets` is headed [[sets]].")
    found = {}
    for name, value in ((key.replace("-", "_"), value) for key, value in table.items()):
        if name not in types:
            near = difflib.get_close_matches(name, types, 1)
            remedy = f"Did you mean `{near[0]}`?" if near else f"They are {', '.join(types)}."
            raise InputError(f"{path}: there is no setting `{name}`. {remedy}")
        found[name] = value = [value] if types[name] is list and isinstance(value, str) else value
        is_right = type(value) in (int, float) if types[name] is float else isinstance(value, types[name])
        is_right |= name == "memory" and type(found[name]) is bool
        if not is_right or (types[name] is list and not all(isinstance(one, str) for one in value)):
            raise InputError(f"{path}: `{name}` must be {_TYPES[types[name]]}.")
    return found


def _table(path: Path) -> Any:
    try:
        table = tomllib.loads("".join(read_lines(path)))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML: {error}. Mend it.") from error
    return table.get("tool", {}).get("clte", None if path.name == "pyproject.toml" else table)


def _settings(path: Path, table: Any) -> Settings:
    more = table.pop("sets", []) if isinstance(table, dict) else []
    top = _checked(table, _SET | _OPTIONS | _PATHS | {"files": list, "commit_keys": list}, path)
    shared = {name: top[name] for name in ("source_lang", "languages") if name in top}
    sets = [{name: top[name] for name in _SET if name in top}] if {"source", "translations"} & top.keys() else []
    sets += [shared | _checked(one, _SET, path) for one in (more if isinstance(more, list) else [None])]
    if not all({"source", "translations"} <= one.keys() for one in sets):
        raise InputError(f"{path}: `source` and `translations` go together. Give both.")
    options = {name: top[name] for name in _OPTIONS if name in top}
    for name in _PATHS.keys() & top.keys():
        options[name] = path.parent / top[name]
        note_inputs([options[name]], updated=name == "baseline")
    return Settings(path, sets, top.get("files", []), options, top.get("commit_keys", _COMMIT_KEYS))


def read_settings(path: StrPath | None = None) -> Settings:
    """Those of a file; or of the nearest folder upwards that has some, within the repository; or none."""
    if path:
        if (table := _table(Path(path))) is None:
            raise InputError(f"{path} has no table [tool.clte]. Add one.")
        return _settings(Path(path), table)
    for folder in (Path.cwd(), *Path.cwd().parents):
        for found in (Path(os.path.relpath(folder / name)) for name in ("clte.toml", "pyproject.toml")):
            note_inputs([found])
            if found.is_file() and (table := _table(found)) is not None:
                return _settings(found, table)
        if (folder / ".git").exists():
            break
    return Settings()
