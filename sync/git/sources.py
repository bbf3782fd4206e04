"""Find the sources that a translation was made from: at the commit that it names, or when each passage last changed."""

import logging
import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..checker import Checker
from ..edits.earlier import Earlier
from ..formats import read_content
from ..readers.documents.front_matter import FRONT_MATTER
from .blame import Passage, last_changes, passages_of
from .checkout import Checkout
from .lineage import Version
from .repository import DEEPEN, Blob
from .work import same_text

_log = logging.getLogger(__name__)
_Aged = tuple[int | None, int, int, str]
"""The place in the lineage of the version that gave a passage; its first and last lines; and its text."""


class Sources(NamedTuple):
    """Those that are not today's, the oldest first. With a `doubt`, which says why, there may be others."""

    earlier: Sequence[Earlier] = ()
    doubt: str | None = None


def named_commit(content: bytes, keys: Sequence[str]) -> str | None:
    """As it is written: YAML would take `1234e56` for a number. Of a key `l10n.commit` the last part counts."""
    names = [name for key in keys if (name := key.rpartition(".")[2]).encode() in content]
    text = content.decode("utf-8-sig", "replace").replace("\r\n", "\n") if names else ""
    front = FRONT_MATTER.match(text)
    lines = (rf"(?m)^[ \t]*[\"']?{re.escape(name)}[\"']?[ \t]*[:=][ \t]*[\"']?([^\s\"'#]+)" for name in names)
    return next((found[1] for line in lines if front and (found := re.search(line, front[2]))), None)


class Finder:
    """Each cause of doubt is one warning in a run."""

    def __init__(self, checkout: Checkout, checker: Checker, keys: Sequence[str]) -> None:
        self._checkout, self._repository, self._checker, self._keys = checkout, checkout.repository, checker, keys
        self._boundary, self._warned = self._repository.boundary(), set[str]()
        self._commit, self._source_at = cache(self._repository.commit), cache(self._find_source)
        self._lineage, self.content = cache(checkout.lineage), cache(read_content)

    def _doubt(self, cause: str, warning: str) -> str:
        if cause not in self._warned:
            self._warned.add(cause)
            _log.warning("Warning: %s", warning)
        return cause

    def _shallow(self) -> str:
        return self._doubt("the clone is shallow", f"this clone is shallow, so older edits are not seen. {DEEPEN}")

    def _find_source(self, source: Path, commit: str) -> Blob | None:
        """The source at a commit, unless it is as today. One that came later counts as it first was."""
        lineage = self._lineage(source)
        names = dict.fromkeys([self._repository.name(source) or "", *(one.blob.path for one in lineage)])
        there = [blob for name in names if (blob := self._repository.blob_at(commit, name))]
        own = [one.blob for one in lineage]
        blob = next(iter([one for one in there if one in own] or there or own[-1:]), None)
        return None if not blob or same_text(self._repository.content(blob), self.content(source)) else blob

    def _ages(self, translation: Path, lang: str, lineage: Sequence[Version]) -> list[_Aged]:
        def read(version: Version) -> Collection[Passage] | None:
            document = self._checkout.read(version.blob, translation, lang)
            return document and dict.fromkeys(passage for passage, _ in passages_of(document))

        passages = list(passages_of(self._checker.read(translation, lang)))
        changes = last_changes(dict.fromkeys(passage for passage, _ in passages), lineage, cache(read))
        places: dict[Version | None, int] = {version: at for at, version in enumerate(lineage)}
        ages = defaultdict[object, set[int | None]](set)  # copies cannot be told apart, so each has the ages of all
        for passage, _ in passages:
            ages[passage[:2]].add(places.get(changes.get(passage)))
        return [(at, one.line, one.end_line, one.text) for passage, one in passages for at in ages[passage[:2]]]

    def _earlier(self, source: Blob, versions: Mapping[int, Version], ages: Sequence[_Aged]) -> Earlier:
        """For the passages from these versions of the translation, all of which were made from that source."""
        lines = frozenset(line for at, first, last, _ in ages if at in versions for line in range(first, last + 1))
        own = {text for at, *_, text in ages if at in versions}
        beside = (text for _, first, last, text in ages if text not in own and not lines.isdisjoint((first, last)))
        read = self._repository.content
        return Earlier(read(source), None, lines, read(versions[min(versions)].blob), tuple(filter(None, beside)))

    def _by_passage(self, source: Path, translation: Path, content: bytes, lang: str) -> list[Earlier]:
        if len(self._lineage(source)) <= 1 and not self._checkout.is_changed(source):
            return []
        lineage, found = self._checkout.lineage(translation), defaultdict[Blob, dict[int, Version]](dict)
        if not any(blobs := [self._source_at(source, version.commit) for version in lineage]):
            return []
        inputs = "ages", content, translation.suffix, lang, lineage
        ages = self._checkout.kept(inputs, lambda: self._ages(translation, lang, lineage))
        left = {at for at, *_ in ages if at is not None}
        replaced = lineage[max(left)].parents if left else [0]  # they, and the first, show what the source has gained
        for at in sorted({*left, *replaced, len(lineage) - 1}, reverse=True):
            if blob := blobs[at]:
                found[blob][at] = lineage[at]
        return [self._earlier(blob, versions, ages) for blob, versions in found.items()]

    def _unknown_commit(self, translation: Path, name: str) -> str:
        if self._repository.is_shallow:
            return self._shallow()
        return self._doubt(
            "it names a commit that this clone lacks",
            f"{translation} names the commit {name}, which this clone lacks. Fetch it, or mend the page. "
            "Until then, each such page goes by its own history.",
        )

    def _untracked(self, path: Path) -> str:
        warning = (
            f"git has no history of {path}, so edits of such pages are not seen. Is it ignored, or in a submodule?"
        )
        return self._doubt("git has no history of it", warning)

    def sources(self, source: Path, translation: Path, content: bytes, lang: str) -> Sources:
        """`content` and `lang` are the translation's."""
        if not self._checkout.is_tracked(source):
            return Sources(doubt=self._untracked(source))
        name = named_commit(content, self._keys)
        if name and (commit := self._commit(name)):
            blob = self._source_at(source, commit)
            return Sources([Earlier(self._repository.content(blob))] if blob else [])
        doubt = name and self._unknown_commit(translation, name)
        if not self._checkout.is_tracked(translation):
            return Sources(doubt=doubt or self._untracked(translation))
        if self._boundary and any(one.commit in self._boundary for one in self._checkout.lineage(translation)):
            doubt = self._shallow()
        return Sources(self._by_passage(source, translation, content, lang), doubt)
