"""The one place that knows which files a command reads and writes, so that it never writes over what it reads.

A command's outputs are entered before it starts. Each input is held against them when it is named, found or opened.
Outside a command there is no ledger, and nothing is refused.
"""

import os
import stat
import sys
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, NoReturn

from ..errors import ClteError, InputError
from .storage import stored_folders

STREAM = Path("-")


class Overwrite(ClteError):
    """It is no `InputError`, which would fail one document of many and let the run go on."""


@dataclass(frozen=True)
class Output:
    """One that is `updated`, as a baseline is, may be read for its own earlier content."""

    path: Path
    updated: bool = False

    def __str__(self) -> str:
        return "Standard output" if self.path == STREAM else str(self.path)


@dataclass
class _Ledger:
    outputs: dict[Hashable, Output] = field(default_factory=dict)
    folders: set[Path] = field(default_factory=set)
    refusal: Overwrite | None = None

    def refuse(self, message: str) -> NoReturn:
        self.refusal = Overwrite(message)
        raise self.refusal


_current: ContextVar[_Ledger | None] = ContextVar("clte_ledger", default=None)


def _absolute(path: Path) -> Path:
    return Path(os.path.abspath(path))


def _real(path: Path) -> Path:
    return Path(os.path.normcase(os.path.realpath(path)))


def _identity(path: Path, stream: IO[str]) -> Hashable | None:
    """The same for every name of one file, whether it is there yet or not. A device or a pipe has none."""
    try:
        status = os.fstat(stream.fileno()) if path == STREAM else path.stat()
    except (OSError, ValueError, AttributeError):  # the last if the stream is closed
        return None if path == STREAM else _real(path)
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def is_standard_output(path: Path | None) -> bool:
    """Whether an output is left out, or is one of that stream's names."""
    return path is None or path.as_posix() in ("-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1")


def _check_place(path: Path) -> None:
    if path.is_dir():
        raise InputError(f"{path} is a folder. Give the name of a file.")
    folder = next(filter(os.path.exists, _real(path).parents))
    if (path.is_file() or not path.exists()) and not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise InputError(f"{path} cannot be written, because {folder} is no folder that you may write in.")


@contextmanager
def recording(outputs: Iterable[Output]) -> Iterator[None]:
    """Keep a ledger of the block, which writes these outputs."""
    ledger = _Ledger()
    for output in outputs:
        if is_standard_output(output.path):
            output = Output(STREAM)
        else:
            _check_place(output.path)
        key = _identity(output.path, sys.stdout) or output.path
        if key in ledger.outputs and output.path != Path(os.devnull):
            raise InputError(f"{output} is the same file as another output. Give each its own.")
        ledger.outputs[key] = output
    token = _current.set(ledger)
    try:
        yield
    finally:
        _current.reset(token)


@contextmanager
def recording_flags(given: Mapping[str, object], written: Collection[str]) -> Iterator[None]:
    """Keep the ledger of a command line. Each path in it is an input, but for those of the `written` flags."""
    values = ((name, one) for name, value in given.items() for one in (value if isinstance(value, list) else [value]))
    paths = [(name, one) for name, one in values if isinstance(one, Path)]
    outputs = [Output(path, updated=name == "write_baseline") for name, path in paths if name in written]
    # Results are printed unless -o takes them. A command that has no -o writes its other outputs after them.
    if not given.get("output", any(is_standard_output(one.path) for one in outputs)):
        outputs.append(Output(STREAM))
    with recording(outputs):
        note_folders(stored_folders())
        for name, path in paths:
            if name not in written:
                note_inputs([path], updated=name == "baseline")
        yield


def note_inputs(paths: Iterable[str | os.PathLike[str]], *, updated: bool = False) -> None:
    """Files that are read, or would be if they were there. With `updated` they may be outputs of that kind."""
    if not (ledger := _current.get()):
        return
    for path in map(Path, paths):
        output = ledger.outputs.get(_identity(path, sys.stdin))
        if not output or (updated and output.updated):
            continue
        if path != STREAM and not path.exists():
            ledger.refuse(f"{output} would be read as an input by the next run. Put it in another folder.")
        other = "" if path == output.path else f" (read as {'standard input' if path == STREAM else path})"
        ledger.refuse(f"{output} is both input and output{other}, and would be lost. Choose another output file.")


def outputs_in(folder: Path) -> Iterator[Path]:
    """The outputs that a later search of the folder will meet, as it will spell them. It passes over hidden ones."""
    ledger = _current.get()
    paths = [output.path for output in ledger.outputs.values() if output.path != STREAM] if ledger else []
    for path, root in ((spelled(one), spelled(folder)) for one in paths for spelled in (_real, _absolute)):
        if path.is_relative_to(root) and not any(part.startswith(".") for part in path.relative_to(root).parts):
            yield folder / path.relative_to(root)


def note_folders(folders: Iterable[Path]) -> None:
    """Folders of stored things, which other processes and libraries read. No output may lie in one."""
    if not (ledger := _current.get()):
        return
    paths = [output.path for output in ledger.outputs.values() if output.path != STREAM]
    for folder in set(folders) - ledger.folders:
        ledger.folders.add(folder)
        for path in paths:
            if _real(folder) in map(_real, (*_absolute(path).parents, *_real(path).parents)):
                ledger.refuse(f"{path} lies in {folder}, whose files clte reads. Choose another output file.")
        if any(map(Path.is_file, paths)):  # a link may lead out of the folder
            note_inputs(Path(parent, name) for parent, _, names in os.walk(folder) for name in names)


def check_ledger() -> None:
    """Call this before an output takes its place. A refusal stands, even if something has caught it."""
    if (ledger := _current.get()) and ledger.refusal:
        raise ledger.refusal
