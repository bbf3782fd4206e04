"""A catalogue's entries as they once were."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ..catalogues.flaws import Flaw
from ..catalogues.pairing import Paired
from ..documents import Document
from ..readers.catalogues.messages import Message
from ..rows import Row, keyed_rows
from .earlier import Earlier, History
from .passages import Edited, Texts, every_text
from .review import EditJudge, Version


def entry_texts(paired: Iterable[Paired], sources: Sequence[str], codes: Sequence[str]) -> list[Texts]:
    """Of those that are judged, and of those that wait."""
    return every_text(*keyed_rows([one for own in paired for one in (*own.couples, *own.waiting)], sources, codes))


def _flaw(flaw: Flaw) -> tuple[int, str, str]:
    return flaw.side, flaw.block.name, flaw.block.fault


class Entries(NamedTuple):
    """`old` has the earlier sources beside the translations that they are known by, and `then` beside their own."""

    earlier: Earlier
    old: Sequence[Texts]
    then: Sequence[Texts] | None
    flaws: Sequence[Flaw]

    @property
    def known(self) -> frozenset[Texts]:
        return frozenset(self.old if self.then is None else self.then)

    def _edited(self, today: Sequence[Texts], rows: Sequence[Row]) -> Iterator[Edited]:
        """An entry is known by its key and its translation. Where keys repeat, as gettext's contexts do, it is new."""
        known, counts = {(key, source) for key, source, _ in self.old}, Counter(key for key, *_ in self.old)
        sources = {(key, translation): source for key, source, translation in self.old if counts[key] == 1}
        for at, (row, (key, source, translation)) in enumerate(zip(rows, today)):
            if (key, source) not in known and not row.lacking:
                yield Edited(range(at, at + 1), row, sources.get((key, translation), ""), not row.places[1])

    def version(self, today: Sequence[Texts], rows: Sequence[Row]) -> Version:
        translations = None if self.then is None else frozenset(text for *_, text in self.then)
        return Version(self.earlier, list(self._edited(today, rows)), translations, self.known)


@dataclass(frozen=True)
class Entered:
    """A catalogue's past."""

    history: History
    entries: Sequence[Entries] = ()

    def versions(self, documents: Sequence[Document], rows: Sequence[Row], _: EditJudge) -> list[Version]:
        today = every_text(documents, rows)
        return [one.version(today, rows) for one in self.entries]

    @cached_property
    def _known(self) -> frozenset[Texts]:
        return frozenset[Texts]().union(*(one.known for one in self.entries if self.history.judges_changes))

    def had(self, message: Message) -> bool:
        """Whether a fuzzy entry is as it was, where only changes are judged."""
        source, target = (" ".join(own[0].text.split()) for own in (message.sources, message.targets))
        return (message.key or None, source, target) in self._known

    def counting(self, today: Sequence[Texts], rows: Sequence[Row]) -> list[Row]:
        """Those of the rows that this run is about."""
        return [row for row, texts in zip(rows, today) if texts not in self._known and not self.history.only_stale]

    def counting_flaws(self, found: Iterable[Flaw]) -> list[Flaw]:
        known = {_flaw(flaw) for one in self.entries for flaw in one.flaws if self.history.only_changes}
        return [one for one in found if _flaw(one) not in known and not self.history.only_stale]
