"""A pair's earlier versions, read, and what they make of today's rows, code and pages."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ...classifier.verdict import Severity
from ..documents import Document
from ..report import Segment, Stale
from ..rows import Row, aligned_rows
from ..whole_pages import page_segment
from .earlier import NO_HISTORY, Earlier, History
from .passages import edited_passages, every_text
from .review import EditJudge, Version
from .segments import as_stale, word_count
from .verbatim import stale_verbatim, touch
from .verbatim import texts_of as verbatim_texts


class Then(NamedTuple):
    """An `Earlier`, with its source and its translation read."""

    earlier: Earlier
    source: Document
    translation: Document | None

    @property
    def asides(self) -> "Then":
        return Then(self.earlier, self.source.asides, self.translation and self.translation.asides)


@dataclass(frozen=True)
class Past:
    """Without `finds_stale` it only tells what has changed."""

    history: History = NO_HISTORY
    thens: Sequence[Then] = ()
    finds_stale: bool = True

    @property
    def asides(self) -> "Past":
        return replace(self, thens=[one.asides for one in self.thens])

    def versions(self, documents: Sequence[Document], rows: Sequence[Row], judge: EditJudge) -> Iterator[Version]:
        """For two documents."""
        for earlier, old, translation in self.thens:
            is_edited, known = old.prose != documents[0].prose, None
            edited = list(edited_passages(old, documents, rows, judge.matchers, earlier.applies)) if is_edited else []
            if self.history.judges_changes and translation and translation.prose != documents[1].prose:
                known = frozenset(every_text(both := (old, translation), aligned_rows(both, judge.matchers[0])))
            yield Version(earlier, edited, translation and translation.prose, known)

    def _stale_verbatim(
        self, documents: Sequence[Document], kinds: Sequence[str], prose: Sequence[Segment]
    ) -> Iterator[Segment]:
        """A link that came or went with a stale passage is part of that."""
        passages, seen = [one for one in prose if one.findings and isinstance(one.findings[0], Stale)], set()
        for (earlier, old, _), kind in ((then, kind) for then in self.thens for kind in kinds):
            for one in stale_verbatim(earlier, old, documents, kind, prose):
                is_told = kind == "link" and not (one.t1 and one.t2)
                is_told = is_told and any(touch(one.t1, own.t1) or touch(one.t2, own.t2) for own in passages)
                if not is_told and (one.t1, one.t2) not in seen:
                    seen.add((one.t1, one.t2))
                    yield one

    def verbatim(
        self,
        documents: Sequence[Document],
        kinds: Sequence[str],
        prose: Sequence[Segment],
        plainly: Callable[[Sequence[Document]], Iterable[Segment]],
    ) -> list[Segment]:
        """The stale code and links of these `kinds`, and what else counts of what is found `plainly`."""
        stale = list(self._stale_verbatim(documents, kinds, prose)) if self.finds_stale else []
        if self.history.only_stale:
            return stale
        thens = self.thens if self.history.only_changes else ()
        known = {verbatim_texts(one) for _, old, own in thens for one in plainly((old, own or documents[1]))}
        others = (one for one in plainly(documents) if verbatim_texts(one) not in known)
        return stale + [one for one in others if not any(touch(one.t1, s.t1) or touch(one.t2, s.t2) for s in stale)]

    def page(self, side: int, document: Document, name: str, severity: Severity) -> Segment | None:
        """For a page that only this side has, if that is because the source was added or removed."""
        then = next((one for one in self.thens if bool(one.earlier.content) == bool(side)), None)
        if not then or not self.finds_stale:
            return None
        words = 0 if side else word_count(document.prose, document.lang)
        message = "the source's page was removed" if side else "the source's page is new, and is not translated"
        found = as_stale(
            page_segment(side, document, name), name if side else "", then.earlier.commit, 1, words, message
        )
        return replace(found, findings=[replace(found.findings[0], severity=severity)])

    def counts_whole(self, content: Document) -> bool:
        """Whether something that concerns a whole translation counts: always, unless that is as it was."""
        changed = (one.translation and one.translation.source != content.source for one in self.thens)
        return not self.history.only_changes or (self.history.judges_changes and any(changed))
