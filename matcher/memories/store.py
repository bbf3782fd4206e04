"""Memories on disk. One has a folder for each pair of languages, with a Lucene index and the counts."""

import json
import shutil
import zlib
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import numpy as np

from ...errors import NotFoundError, StorageError
from ...files.storage import StrPath, checked_name, flush, home_folder, locked, new_manifest, parse_manifest
from ...indexer.aligned import Entry, Indexed, write_entries
from ...indexer.index import MANIFEST
from ...language.words.tokens import text_fault
from ...runtime.progress import Advance, progress
from .stems import ANALYSIS, number_of, words_of

LUCENE = "lucene"
_NAMES = "names.npy"
_LONGEST_COPY = 3  # words
Entries = Iterable[tuple[str, Entry]]
"""Each with its two languages, as en-de."""


def memory_folder(name: str, home: StrPath | None = None) -> Path:
    """Where the memory of this name is, or would be."""
    return home_folder(home) / "memories" / checked_name(name)


def stored_manifest(folder: Path) -> Mapping[str, Any] | None:
    try:
        return parse_manifest((folder / MANIFEST).read_bytes(), "memory", folder)
    except (FileNotFoundError, NotADirectoryError):
        return None


def list_memories(home: StrPath | None = None) -> list[dict[str, Any]]:
    """Each one's `name`, when it was `built`, and by their languages its number of `pairs`."""
    found = (
        (path.parent.name, stored_manifest(path.parent)) for path in home_folder(home).glob(f"memories/*/{MANIFEST}")
    )
    return [
        {"name": name, "pairs": {langs: one["size"] for langs, one in own["pairs"].items()}, "built": own["built"]}
        for name, own in sorted(found, key=lambda one: one[0])
        if own
    ]


def existing_folder(name: str, home: StrPath | None = None) -> Path:
    if not ((folder := memory_folder(name, home)) / MANIFEST).is_file():
        known = ", ".join(sorted(path.parent.name for path in folder.parent.glob(f"*/{MANIFEST}"))) or "none"
        raise NotFoundError(
            f"There is no memory named {name!r} (memories: {known}). Make one with `clte memory build`."
        )
    return folder


def remove_memory(name: str, home: StrPath | None = None) -> None:
    """Delete a memory, unless it is being built. Its empty lock file stays, for a build that may be waiting on it."""
    with locked((folder := existing_folder(name, home)) / ".lock", f"the memory {name!r}"):
        (folder / MANIFEST).unlink()
        for one in filter(Path.is_dir, list(folder.iterdir())):
            shutil.rmtree(one)


def sound(rows: Entries, left_out: Counter[str] | None = None) -> Iterator[tuple[str, Entry]]:
    """A copy of a few words is how a project writes them. A longer one is not translated yet."""
    for langs, (t1, t2, origin, is_form) in rows:
        entry = Entry(" ".join(t1.split()), " ".join(t2.split()), origin.encode(errors="replace").decode(), is_form)
        is_copy = entry.t1 == entry.t2 and len(entry.t1.split()) > _LONGEST_COPY
        if not is_copy and not text_fault(entry.t1) and not text_fault(entry.t2):
            yield langs, entry
        elif left_out is not None:
            left_out["copied" if is_copy else "bad"] += 1


def _checksum(folder: Path) -> int:
    found = 0
    for path in sorted(folder.rglob("*")):
        if path.is_file() and path.name != "write.lock":
            with path.open("rb") as file:
                while piece := file.read(2**20):
                    found = zlib.crc32(piece, found)
    return found


def is_whole(folder: Path, manifest: Mapping[str, Any], langs: str) -> bool:
    """Whether the files of one pair of languages are as they were written."""
    own = manifest["pairs"].get(langs)
    return bool(own and _checksum(folder / manifest["generation"] / langs) == own["checksum"])


def _spooled(entries: Entries, draft: Path) -> dict[str, np.ndarray]:
    """A file for each pair of languages, in the order in which they first came. It gives the entries' names."""
    files, names = {}, dict[str, array]()
    with ExitStack() as stack:
        for langs, entry in entries:
            if langs not in files and (other := "-".join(langs.split("-")[::-1])) in files:
                langs, entry = other, entry.reversed()
            if langs not in files:
                files[langs] = stack.enter_context((draft / f"{langs}.jsonl").open("w", encoding="utf-8", newline="\n"))
            files[langs].write(line := json.dumps(entry, ensure_ascii=False) + "\n")
            names.setdefault(langs, array("q")).append(number_of(line))
    return {langs: np.asarray(own) for langs, own in names.items()}


def _write(folder: Path, names: np.ndarray, before: np.ndarray) -> None:
    """Lucene gets only what has changed. The counts are made anew."""
    from .counting import Tally

    counter, is_first = Tally(codes := folder.name.split("-")), np.zeros(len(names), bool)
    is_first[np.unique(names, return_index=True)[1]] = True

    def indexed(lines: Iterable[str], advance: Advance) -> Iterator[Indexed]:
        for line, name, is_wanted, is_old in zip(lines, map(int, names), is_first, np.isin(names, before)):
            advance(1)
            if is_wanted:
                words = list(map(words_of, (entry := Entry(*json.loads(line)))[:2], codes))
                counter.add(words, wholes := [one.whole for one in words], entry.is_form)
                yield from () if is_old else [Indexed(name, entry, [one.stems for one in words], wholes)]

    with (
        folder.with_suffix(".jsonl").open(encoding="utf-8", newline="\n") as file,
        progress(f"Remembering {folder.name}", len(names), " pairs") as advance,
    ):
        write_entries(folder / LUCENE, indexed(file, advance), np.setdiff1d(before, names).tolist())
    for name, values in (counter.arrays() | {Path(_NAMES).stem: np.unique(names)}).items():
        np.save(path := folder / f"{name}.npy", values)
        flush(path)


def _pair(folder: Path, earlier: Mapping[str, Any] | None, draft: Path, names: np.ndarray) -> dict[str, Any]:
    from ...indexer.generations import copy_generation

    langs, distinct, before = draft.name, np.unique(names), np.zeros(0, np.int64)
    facts = {"size": len(distinct), "version": number_of(distinct.tobytes().hex())}
    if earlier and is_whole(folder, earlier, langs):
        old = folder / earlier["generation"] / langs
        if earlier["pairs"][langs]["version"] == facts["version"]:
            copy_generation(old, draft)
            return earlier["pairs"][langs]
        copy_generation(old / LUCENE, draft / LUCENE)
        before = np.load(old / _NAMES)
    _write(draft, names, before)
    return facts | {"checksum": _checksum(draft)}


def write_memory(folder: Path, entries: Entries, *, wait: float = 0, **facts: Any) -> None:
    """Make these the memory's entries: all of them, or none. Readers go on with the state that they opened."""
    from ...indexer.generations import publish

    with locked(folder / ".lock", f"the memory {folder.name!r}", wait):
        shutil.rmtree(draft := folder / "work-build", ignore_errors=True)
        try:
            earlier = stored_manifest(folder)
        except StorageError:
            earlier = None
        try:
            draft.mkdir()
            pairs = {
                langs: _pair(folder, earlier, draft / langs, own) for langs, own in _spooled(entries, draft).items()
            }
            for langs in pairs:
                (draft / f"{langs}.jsonl").unlink()
            facts |= {"analysis_version": ANALYSIS, "built": datetime.now(UTC).isoformat(timespec="seconds")}
            publish(folder, draft, new_manifest("memory", pairs=dict(sorted(pairs.items())), **facts))
        finally:
            shutil.rmtree(draft, ignore_errors=True)
