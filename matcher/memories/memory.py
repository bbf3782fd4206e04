"""An open memory."""

import shutil
import tempfile
import weakref
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from ...errors import InputError, NotFoundError, StorageError
from ...files.storage import StrPath
from ...indexer.aligned import AlignedIndex, Entry
from ...indexer.index import MANIFEST
from ...language.codes import language_pair
from .counts import Counts
from .evidence import Evidence, evidence
from .stems import words_of
from .store import LUCENE, Entries, existing_folder, stored_manifest, write_memory

if TYPE_CHECKING:
    from .nearest import Nearest
    from .terms import Term

_ALIKE = 10  # entries with one text that are read


class _Stored:
    """One pair of languages, as it is stored."""

    def __init__(self, folder: Path, manifest: Mapping[str, Any], langs: str) -> None:
        self._folder, self.langs, self.facts = folder, langs, manifest["pairs"][langs]
        self._own = folder / manifest["generation"] / langs
        arrays = {path.stem: np.asarray(np.load(path, "r")) for path in self._own.glob("*.npy")}
        self.counts = Counts(langs.split("-"), arrays)

    @cached_property
    def index(self) -> AlignedIndex:
        """Java starts only now. If the memory was built again meanwhile, the texts are those of its new state."""
        folder = self._own
        while True:
            try:
                return AlignedIndex(folder / LUCENE)
            except StorageError:
                manifest = stored_manifest(self._folder)
                newer = self._folder / manifest["generation"] / self.langs if manifest else folder
                if newer == folder:
                    raise
                folder = newer


class Bitext:
    """A memory's entries in two languages, with T1 in the first, whichever way they are stored."""

    def __init__(self, memory: "Memory", stored: _Stored, is_reversed: bool) -> None:
        self._memory, self._stored, self._step = memory, stored, -1 if is_reversed else 1
        self.sides, self.source = stored.counts.sides[:: self._step], int(is_reversed)
        """`source` is the side that the other was translated from."""
        self.langs, self.version = [side.lang for side in self.sides], stored.facts["version"]

    def evidence(self, pairs: Sequence[Sequence[str]], written: Sequence[Sequence[str]] = ()) -> list[Evidence]:
        """`written` has each pair's texts before anything was cut from them."""
        turned = ([tuple(one)[:: self._step] for one in own] for own in (pairs, written or pairs))
        return [one.reversed() if self.source else one for one in evidence(self._stored.counts, *turned)]

    def row(self, texts: Sequence[str]) -> object:
        """The same for an entry, its copies, and its message's other forms."""
        wholes = tuple(words_of(*both).whole for both in zip(texts, self.langs))[:: self._step]
        return wholes if (found := self._stored.counts.row(wholes)) is None else found

    def _turned(self, entries: Iterator[Entry] | Sequence[Entry]) -> list[Entry]:
        return [one.reversed() if self.source else one for one in entries]

    def nearest(self, side: int, stems: Sequence[str], limit: int) -> list[Entry]:
        return self._turned(self._stored.index.nearest(side ^ self.source, stems, limit))

    def holding(self, stems: Sequence[str], limit: int) -> list[Entry]:
        """Entries that have the first stem in T1 and the second in T2."""
        return self._turned(self._stored.index.holding(stems[:: self._step], limit))

    def having(self, side: int, text: str) -> list[Entry]:
        """Entries that have this text, but for capitals, marks and endings."""
        whole = words_of(text, self.langs[side]).whole
        is_known = self.sides[side].beside(whole)
        return self._turned(self._stored.index.having(side ^ self.source, whole, _ALIKE) if is_known else [])

    def sample(self, most: int) -> list[Entry]:
        return self._turned(self._stored.index.sample(most))

    @cached_property
    def others(self) -> list["Bitext"]:
        """Those that translate from the same language into another, with the source first. The largest come first."""
        source, sizes = self.langs[self.source], self._memory.sizes
        names = (one for one in sizes if one != self._stored.langs and one.split("-")[0] == source)
        return [self._memory.between(one) for one in sorted(names, key=lambda one: (-sizes[one].bit_length(), one))]


class Memory:
    """A project's own translations, by the name that `clte memory build` gave them. Threads may share it.

    It goes on answering from the state that it opened. `sizes` has the number of pairs by their languages.
    """

    def __init__(self, name: str | Path, home: StrPath | None = None) -> None:
        self.folder = name if isinstance(name, Path) else existing_folder(name, home)
        while not self._open():
            pass
        self.sizes = {langs: one.facts["size"] for langs, one in self._stored.items()}
        self._bitexts: dict[str, Bitext] = {}

    def _open(self) -> bool:
        """False if a build took the files away between reading the manifest and opening them."""
        if not (manifest := stored_manifest(self.folder)):
            raise NotFoundError(f"{self.folder} holds no memory. Make one with `clte memory build`.")
        try:
            self._stored = {langs: _Stored(self.folder, manifest, langs) for langs in manifest["pairs"]}
        except (OSError, ValueError, EOFError, KeyError) as error:
            if stored_manifest(self.folder) == manifest:
                raise StorageError(f"The memory {self.folder.name!r} is damaged. Build it again.") from error
        return stored_manifest(self.folder) == manifest

    def __reduce__(self) -> tuple:
        return _current, (self.folder,)

    def has(self, langs: Sequence[str]) -> bool:
        return "-".join(langs) in self._stored or "-".join(langs[::-1]) in self._stored

    def between(self, langs: str | None) -> Bitext:
        """Without `langs`, its only pair of languages."""
        known = ", ".join(self._stored) or "none"
        if not langs and len(self._stored) != 1:
            raise InputError(f"The memory {self.folder.name!r} has the languages {known}. Choose with --langs.")
        if not self.has(codes := language_pair(langs or known)):
            name = "-".join(codes)
            raise InputError(f"The memory {self.folder.name!r} has no pairs in {name}. Its languages are {known}.")
        if (name := "-".join(codes)) not in self._bitexts:
            stored = self._stored.get(name) or self._stored["-".join(codes[::-1])]
            self._bitexts[name] = Bitext(self, stored, name != stored.langs)
        return self._bitexts[name]

    def search(self, text: str, langs: str | None = None, k: int = 5, *, least: int = 30) -> list["Nearest"]:
        """The `k` earlier translations of the texts that are most like this one, from a match of `least` per cent."""
        from .nearest import nearest

        return nearest(self.between(langs), text, k, least)

    def terms(self, langs: str | None = None, limit: int | None = None) -> list["Term"]:
        """The project's terms with their usual translations, the weightiest first."""
        from .terms import terms

        return terms(self.between(langs))[:limit]


def passing_memory(entries: Entries) -> Memory:
    """One that is deleted when nothing holds it."""
    folder = Path(tempfile.mkdtemp(prefix="clte-"))
    try:
        write_memory(folder, entries)
        memory = Memory(folder)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    weakref.finalize(memory, shutil.rmtree, folder, ignore_errors=True)
    return memory


@lru_cache(maxsize=8)
def _opened(folder: Path, _manifest: bytes) -> Memory:
    return Memory(folder)


def _current(folder: Path) -> Memory:
    return _opened(folder, (folder / MANIFEST).read_bytes())


def current_memory(memory: str | Memory, home: StrPath | None = None) -> Memory:
    """A shared one, which is opened again after a build."""
    return memory if isinstance(memory, Memory) else _current(existing_folder(memory, home))
