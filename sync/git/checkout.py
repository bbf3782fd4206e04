"""A run's files in their repository: what each was at one commit, and which commit made an edit."""

import posixpath
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from ...errors import InputError
from ...files.text import plain_suffix
from ..checker import Checker
from ..documents import Document
from ..formats import known_markup, source_of
from ..project.cache import Cache, digest, installation
from ..readers.blocks import naming
from ..report import Report, Segment, Stale
from .lineage import Lineages, Version, is_within, widened
from .repository import Blob, Repository
from .work import work_since

_SHORT = 7  # characters of a commit's id


def _folders(repository: Repository, groups: Iterable[Iterable[str | Path]]) -> list[str]:
    """For each group of files, the folder that holds them all."""
    found = ({name.rpartition("/")[0] for name in map(repository.name, files) if name} for files in groups)
    return sorted({posixpath.commonpath(list(own)) or "." for own in found if own})


def _wording(document: Document) -> str:
    links = (link for block in document.blocks for link in block.links)
    texts = document.prose, document.asides.prose, *(block.text for block in document.code), *links
    return "".join("".join(texts).split())


def _origin(lineage: Sequence[Version], holds: Callable[[Version], bool]) -> Version | None:
    """The version from which on something holds."""
    found, candidates = None, lineage[:1]
    while version := next(filter(holds, candidates), None):
        found, candidates = version, [lineage[at] for at in version.parents]
    return found


class Checkout:
    """`groups` are the run's files, in groups that lie together. With `since`, nothing before that commit is read."""

    def __init__(
        self, repository: Repository, checker: Checker, groups: Iterable[Iterable[str | Path]], since: str | None = None
    ) -> None:
        self.repository, self._checker, self._since = repository, checker, since
        self._folders, self._cache = _folders(repository, groups), Cache(checker.options.cache)
        self._wordings = dict[Hashable, str | None]()

    def _at(self, commit: str | None) -> tuple[dict[str, Blob], dict[str, Blob | None]]:
        """A commit's files, and the work since."""
        if not commit or not self._folders:
            return {}, dict.fromkeys(self.repository.untracked() + self.repository.tracked())
        work = work_since(self.repository, commit, lambda path: is_within(path, self._folders))
        return self.repository.files(commit, self._folders), work

    @cached_property
    def _head(self) -> tuple[dict[str, Blob], dict[str, Blob | None]]:
        return self._at(self.repository.commit("HEAD"))

    @cached_property
    def _base(self) -> tuple[dict[str, Blob], dict[str, Blob | None]]:
        return self._at(self._since) if self._since else self._head

    @cached_property
    def _lineages(self) -> Lineages:
        moved = (old.path for path, old in self._head[1].items() if old and is_within(path, self._folders))
        return Lineages(self.repository, widened(self._folders, moved), self._since)

    def is_tracked(self, path: Path) -> bool:
        """Or could be. Git has no text of a file that is ignored, compressed, in a submodule or outside."""
        name, (files, work) = self.repository.name(path), self._base
        return (name in files or name in work) and plain_suffix(path) == path.suffix.lower()

    def is_changed(self, path: str | Path) -> bool:
        """Since `since`, or else since the last commit."""
        return self.repository.name(path) in self._base[1]

    def _blob(self, path: str | Path, files: dict[str, Blob], work: dict[str, Blob | None]) -> Blob | None:
        return work.get(name := self.repository.name(path) or "", files.get(name))

    def was(self, path: str | Path) -> bytes:
        """A file's content at `since`, or else at the last commit, under whatever name."""
        return self.repository.content(blob) if (blob := self._blob(path, *self._base)) else b""

    def lineage(self, path: Path) -> list[Version]:
        return self._lineages.of(blob) if (blob := self._blob(path, *self._head)) else []

    def read(self, blob: Blob, path: Path, lang: str) -> Document | None:
        """A version of a file, unless it was broken then."""
        content, markup = self.repository.content(blob), self._checker.options.markup or known_markup(path)
        try:
            with naming(path):
                return Document(source_of(content, markup, path), markup, lang)
        except InputError:
            return None

    def kept(self, inputs: Sequence[object], make: Callable[[], Any]) -> Any:
        """What `make` gives, as JSON's types. The `inputs` must hold all the history that it goes by."""
        key = digest(installation(), self._checker.options.markup, *inputs)
        if not (found := self._cache.get([key])):
            self._cache.put(found := {key: make()})
        return found[key]

    def _edits(self, source: Path, lang: str, edits: Sequence[tuple[str, str]]) -> list[str | None]:
        """For each, the commit from which on the source has its old and its new text as often as today."""

        def counts(wording: str | None, texts: Sequence[str]) -> object:
            return wording and [text and wording.count("".join(text.split())) for text in texts]

        def wording(version: Version) -> str | None:
            if version.blob not in self._wordings:
                self._wordings[version.blob] = (document := self.read(version.blob, source, lang)) and _wording(
                    document
                )
            return self._wordings[version.blob]

        if source not in self._wordings:
            self._wordings[source] = _wording(self._checker.read(source, lang))
        today, lineage = self._wordings[source], self.lineage(source)
        origins = (
            _origin(lineage, lambda one, own=own: counts(wording(one), own) == counts(today, own)) for own in edits
        )
        return [version and version.commit[:_SHORT] for version in origins]

    def dated(self, report: Report) -> Report:
        """Each stale finding gets the commit that edited its source. An edit that is not committed has none."""
        found = {at: f for at, one in enumerate(report.segments) for f in one.findings if isinstance(f, Stale)}
        if not found or not report.files[0]:
            return report
        source, lang, segments = Path(report.files[0]), report.langs.partition("-")[0], list[Segment](report.segments)
        edits = [(one.was, whole.text if (whole := segments[at].t1) else "") for at, one in found.items()]
        inputs = "edits", source.read_bytes(), lang, self.lineage(source), edits
        for (at, one), commit in zip(found.items(), self.kept(inputs, lambda: self._edits(source, lang, edits))):
            findings = [replace(one, commit=commit) if own is one else own for own in segments[at].findings]
            segments[at] = replace(segments[at], findings=findings)
        return replace(report, segments=segments)
