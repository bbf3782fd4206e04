"""Where stored things live, and how they are replaced without ever being half written."""

import json
import os
import re
import shutil
import uuid
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import platformdirs

from ..errors import InputError, StorageError

StrPath = str | os.PathLike[str]
FORMAT_VERSIONS = {"index": 1, "lexicon": 1, "model": 4, "pack": 1, "space": 1, "tagger": 1, "word model": 1}
FORMAT_VERSIONS |= {"baseline": 1, "download": 1, "memory": 1, "screen": 1}
"""What each kind is written as. Its reader also opens every earlier version."""
_DESCRIPTOR = re.compile(r"/dev/std(out|err)|/(dev|proc/self)/fd/\d+")


def home_folder(home: StrPath | None = None) -> Path:
    """The folder of indexes and added lexicons: `home`, else `CLTE_HOME`, else the user's data folder."""
    chosen = home or os.environ.get("CLTE_HOME") or platformdirs.user_data_dir("clte")
    return Path(chosen).expanduser().absolute()


def cache_folder() -> Path:
    """The folder of things that can be made again: `CLTE_CACHE`, else the user's cache folder."""
    return Path(os.environ.get("CLTE_CACHE") or platformdirs.user_cache_dir("clte")).expanduser()


def stored_folders() -> list[Path]:
    """Those of the things that users store, and of those that come with the package."""
    own = [home_folder() / name for name in ("indexes", "dumps", "lexicons", "packs", "memories")]
    return own + [one.with_name("data") for one in Path(__file__).parents[1].glob("*/__init__.py")]


def several(paths: StrPath | Iterable[StrPath]) -> list[StrPath]:
    """The paths of an argument that takes one or many."""
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths)


def checked_name(name: str) -> str:
    """`name`, if it can name an index or a lexicon and cannot be taken for a path."""
    if not re.fullmatch(r"\w[\w.-]{0,99}", name):
        raise InputError(f"{name!r} cannot be a name. Use letters, digits, '.', '_' and '-'.")
    return name


def new_manifest(kind: str, **fields: Any) -> dict[str, Any]:
    """A manifest in the current format."""
    return {"kind": kind, "format_version": FORMAT_VERSIONS[kind], **fields}


def parse_manifest(text: str | bytes, kind: str, origin: StrPath) -> Mapping[str, Any]:
    """The manifest of a stored thing, refused unless it is of this kind and of a known format."""
    try:
        manifest = json.loads(text)
        found, version = manifest["kind"], manifest["format_version"]
    except (ValueError, KeyError, TypeError) as error:
        raise StorageError(f"{origin}: the manifest is damaged. Make the {kind} again.") from error
    if found != kind:
        raise StorageError(f"{origin} holds a clte {found}, where a clte {kind} is needed.")
    if version not in range(1, (newest := FORMAT_VERSIONS[kind]) + 1):
        raise StorageError(f"{origin} has format version {version}, and this clte reads up to {newest}. Upgrade clte.")
    return manifest


def flush(path: Path) -> None:
    """Force a file's bytes to disk, so that a rename after it never outlives them in a power cut."""
    with path.open("rb+") as file:
        os.fsync(file.fileno())


def beside(target: Path, ending: str) -> Path:
    """A new hidden name in the target's folder."""
    return target.with_name(f".{target.name[:50]}.{uuid.uuid4().hex[:8]}.{ending}")


@contextmanager
def drafting(path: StrPath) -> Iterator[tuple[Path, Path]]:
    """A draft, which is gone after the block, and the file that the path leads to. A stream is its own draft."""
    target = Path(path)
    if target.is_dir():
        raise InputError(f"{target} is a folder. Give the name of a file.")
    if (target.exists() and not target.is_file()) or _DESCRIPTOR.fullmatch(target.as_posix()):
        yield target, target
        return
    target = Path(os.path.realpath(target))
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = beside(target, "part")
    try:
        if target.exists():
            draft.touch(0o600)
        yield draft, target
    finally:
        draft.unlink(missing_ok=True)


def finish(draft: Path, target: Path) -> None:
    """Force a draft to disk, with the owner and permissions of the file that it is to replace."""
    flush(draft)
    if not target.exists():
        return
    status = target.stat()
    for owner in ((-1, status.st_gid), (status.st_uid, -1)) if hasattr(os, "chown") else ():
        with suppress(OSError):
            os.chown(draft, *owner)
    with suppress(OSError):  # a file system without permissions
        if draft.stat().st_gid == status.st_gid:
            shutil.copystat(target, draft)
        else:  # what the file's group might do, another must not
            draft.chmod(status.st_mode & 0o707)
        os.utime(draft)


@contextmanager
def replacing(path: StrPath) -> Iterator[Path]:
    """A path to write to. It takes the file's place only if the block succeeds."""
    with drafting(path) as (draft, target):
        yield draft
        if draft != target:
            finish(draft, target)
            draft.replace(target)


@contextmanager
def locked(path: Path, what: str, wait: float = 0) -> Iterator[None]:
    """Hold the lock file `path`, or refuse after `wait` seconds. The system frees it when the process dies."""
    from filelock import FileLock, Timeout

    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(path)
    try:
        lock.acquire(timeout=wait)
    except Timeout:
        raise StorageError(f"Another process is already writing {what}. Wait for it to end, or stop it.") from None
    try:
        yield
    finally:
        lock.release()
