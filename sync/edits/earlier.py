"""What is known of a pair's past."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Earlier:
    """A source file as it once was, or a translators' file. `content` is empty if there was none."""

    content: bytes
    commit: str | None = None
    """What its stale findings name."""
    lines: frozenset[int] | None = None
    """The lines of today's translation, from 1, that it is held against. By default all are."""
    translation: bytes | None = None
    """The translation at that time, where it is known. It is empty if there was none."""
    others: tuple[str, ...] | None = None
    """The passages on those lines that date from another source. If they are known, the rest was at most mended."""

    def applies(self, first: int, last: int) -> bool:
        return self.lines is None or not self.lines.isdisjoint(range(first, last + 1))

    def is_another(self, passage: str) -> bool:
        """Whether a passage of today's translation is made of `others`."""
        rest = passage
        for text in sorted(self.others or (), key=len, reverse=True):
            rest = rest.replace(text, "")
        return bool(passage) and not rest.strip()

    def is_mended(self, passage: str) -> bool:
        """Of one that is not as it was. So small a change may be a typo's, or all that the source's edit called for."""
        return self.others is not None and not any(text in passage for text in self.others)


@dataclass(frozen=True)
class History:
    """A passage is stale by the first of the `earlier` sources that shows it to be.

    With `only_changes`, what has changed on neither side since then is not judged. With `only_stale` as well, nothing
    but stale findings is reported.
    """

    earlier: Sequence[Earlier] = ()
    only_changes: bool = False
    only_stale: bool = False

    @property
    def judges_changes(self) -> bool:
        """Whether the translation's own edits have to be told from the rest."""
        return self.only_changes and not self.only_stale

    def is_unchanged(self, source: bytes, translation: bytes) -> bool:
        """Whether nothing is left to judge."""
        return self.only_changes and all(
            one.content == source and one.translation in (None, translation) for one in self.earlier
        )

    def parts(self) -> list[object]:
        """For a digest."""
        own = ((e.content, e.commit, e.lines and sorted(e.lines), e.translation, e.others) for e in self.earlier)
        return [self.only_changes, self.only_stale, *(part for parts in own for part in parts)]


NO_HISTORY = History()
