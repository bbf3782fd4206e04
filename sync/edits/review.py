"""Judge a pair's rows in the light of its earlier versions."""

import bisect
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from math import inf
from typing import NamedTuple

from ...classifier.edits.changes import changes
from ...classifier.edits.evidence import Hearing
from ...classifier.edits.outcomes import THRESHOLD, Edit, Outcome, as_a_whole, outcomes
from ...classifier.pairs import Pair, batches
from ...classifier.verdict import Finding
from ...language.words.tokens import LONGEST_TEXT, is_word
from ...matcher.matcher import Matcher
from ..differ import Differ, Excerpts, as_same, lone_segment
from ..documents import Document
from ..report import Segment
from ..rows import Row
from .earlier import Earlier, History
from .passages import Edited, Texts, texts_of
from .segments import as_stale, stale_segment, word_count

_AT_ONCE = 48  # edits


class Version(NamedTuple):
    """What an `Earlier` says of today's rows."""

    earlier: Earlier
    edited: Sequence[Edited]
    translation: Container[str] | None = None
    """What it held then."""
    rows: frozenset[Texts] | None = None
    """Those of that time, where only changes are judged and any other row may be one."""

    def is_rewritten(self, passage: str) -> bool | None:
        """Whether a passage of today's translation has changed since, if that is known."""
        if self.translation is None:
            return None
        if passage in self.translation:
            return False
        return None if self.earlier.is_mended(passage) else True


class _Spared(NamedTuple):
    """An edited passage that is not stale."""

    edit: Edit
    matters: bool


@dataclass(frozen=True)
class EditJudge:
    """`across` judges the source against the translation, and `within` two texts in the source's language.

    The decision on edits was fitted without a memory. `plain` has the run's, and judges what is not stale.
    """

    across: Differ
    within: Differ
    plain: Differ
    chosen_threshold: float | None = None

    @property
    def matchers(self) -> tuple[Matcher, Matcher]:
        return self.across.comparer.matcher, self.within.comparer.matcher

    @property
    def threshold(self) -> float:
        return THRESHOLD if self.chosen_threshold is None else self.chosen_threshold

    def hear(self, edits: Sequence[Edit]) -> list[Hearing]:
        old = self.across.differences([Pair(one.old, one.translation) for one in edits])
        new = self.across.differences([Pair(one.new, one.translation) for one in edits])
        return list(map(Hearing, old, new, self.within.differences([Pair(one.old, one.new) for one in edits])))

    def _whole(self, edit: Edit) -> Outcome:
        """Of a passage that lacks a text, or that has no words, as a cell with a tick."""
        old, new, translation, _ = edit
        if old and new and translation and not all(map(is_word, edit[:3])):
            before, after = (self.across.findings_in(text, translation) for text in (old, new))
            return as_a_whole(edit, float(bool(after) and not before))
        if old and new and not translation and max(len(old), len(new)) <= LONGEST_TEXT:
            return Outcome(matters=bool(changes(*map(self.matchers[0].readers[0].read, (old, new)))))
        return as_a_whole(edit, float(not new or not (old or translation)))

    def outcomes(self, edits: Sequence[Edit]) -> list[Outcome]:
        full = {e[:3]: e for e in edits if all(is_word(text) and len(text) <= LONGEST_TEXT for text in e[:3])}
        found: dict[tuple[str, ...], Outcome] = {}
        for batch in batches([Pair(*texts[:2], t3=texts[2]) for texts in full], _AT_ONCE):
            own = [full[pair.t1, pair.t2, pair.t3 or ""] for pair in batch]
            found |= zip((e[:3] for e in own), outcomes(own, self.matchers, self.across.comparer.system, self.hear))
        return [found.get(edit[:3]) or self._whole(edit) for edit in edits]


def _beside(stale: Segment, plain: Sequence[Segment]) -> Segment:
    """What an exact check finds away from the edit stays, and a passage that would have failed the run still does."""
    changed = [*stale.only_in_t1], [*stale.only_in_t2]
    left = " ".join(getattr(stale.findings[0], "left", ()))

    def is_apart(one: Finding) -> bool:
        own = [(words, places) for words, places in zip((one.t1, one.t2), changed) if words]
        return not any(w.text in left or any(w.start < p.end and p.start < w.end for p in at) for w, at in own)

    errors = [one for segment in plain for one in segment.findings if one.severity == "error"]
    kept = [one for one in errors if one.score == 1 and one.kind not in ("missing", "untranslated") and is_apart(one)]
    first = replace(stale.findings[0], severity="error") if errors else stale.findings[0]
    return replace(stale, findings=[first, *kept])


def _gist(finding: Finding) -> tuple[str | None, ...]:
    return finding.kind, *(words and words.text for words in (finding.t1, finding.t2))


def _only(segment: Segment, findings: Sequence[Finding]) -> Segment:
    return replace(segment, findings=list(findings)) if findings else as_same(segment)


class Review:
    """`stale` has the stale passages' rows and segments, under each of their rows' numbers."""

    def __init__(self, judge: EditJudge, documents: Sequence[Document], rows: Sequence[Row]) -> None:
        self._judge, self._documents, self._rows = judge, documents, rows
        self.stale, self._spared = dict[int, tuple[range, Segment]](), dict[int, _Spared]()
        self._own = {at: documents[1].excerpt(*place, 0) for at, row in enumerate(rows) if (place := row.places[1])}
        self._translated = list(self._own)

    def _neighbours(self, numbers: range) -> list[int]:
        """The nearest rows before and after that the translation has."""
        at = bisect.bisect(self._translated, numbers.start)
        return self._translated[max(at - 1, 0) : at + 1]

    def _applies(self, earlier: Earlier, numbers: range) -> bool:
        own = [at for at in numbers if at in self._own] or self._neighbours(numbers)
        return not own or any(earlier.applies(self._own[at].line, self._own[at].end_line) for at in own)

    def _paragraph(self, at: int) -> int:
        return bisect.bisect(self._documents[0].spans, ((self._rows[at].places[0] or (-1,))[0], inf))

    def _line(self, numbers: range) -> int:
        """Where an added passage belongs: at the translation of the rest of its paragraph, or else after the last."""
        beside, own = self._neighbours(numbers), self._paragraph(numbers.start)
        at = min(beside, key=lambda at: self._paragraph(at) != own, default=None)
        if at is not None and at < numbers.start:
            return self._own[at].end_line
        return self._own[at].line if at is not None and self._paragraph(at) == own else 1

    def _segment(self, edited: Edited, outcome: Outcome, commit: str | None) -> Segment:
        if all(edited.row.places):
            return stale_segment(self._documents, edited, outcome, commit)
        side = int(not edited.row.places[0])
        lone = lone_segment(side, whole := self._documents[side].excerpt(*edited.row.places[side] or (0, 0), 1.0))
        words = 0 if side else word_count(whole.text, self._documents[0].lang)
        return as_stale(replace(lone, key=edited.row.key), edited.was, commit, self._line(edited.numbers), words)

    def hold_against(self, version: Version) -> None:
        free = (one for one in version.edited if self.stale.keys().isdisjoint(one.numbers))
        edited, edits = list[Edited](), list[Edit]()
        for one in free:
            _, new, own = texts_of(self._documents, one.row)
            if one.only_adds or (self._applies(version.earlier, one.numbers) and not version.earlier.is_another(own)):
                edited.append(one)
                edits.append(Edit(one.was, new, own, version.is_rewritten(own)))
        for one, edit, outcome in zip(edited, edits, self._judge.outcomes(edits)):
            if outcome.score > self._judge.threshold:
                segment = self._segment(one, outcome, version.earlier.commit)
                self.stale |= dict.fromkeys(one.numbers, (one.numbers, segment))
            else:
                self._spared = dict.fromkeys(one.numbers, _Spared(edit, outcome.matters)) | self._spared

    def _is_changed(self, at: int, versions: Sequence[Version]) -> bool:
        """Whether a row that is not stale is to be judged for having changed."""
        row = self._rows[at]
        if spared := self._spared.get(at):
            return spared.matters or bool(spared.edit.is_rewritten) or bool(row.reading and row.reading.faults)
        return any(one.rows is not None and texts_of(self._documents, row) not in one.rows for one in versions)

    def _unharmed(self, at: int, segment: Segment, history: History) -> Segment:
        """An edit that did no harm raises no alarm, unless a message would break at run time.

        Where only the source's edit is asked about, the judge's doubts that have nothing to do with it are left out.
        """
        if not segment.findings or not (spared := self._spared.get(at)):
            return segment
        old, _, translation, is_rewritten = spared.edit
        if not old or not translation:
            return segment
        before = set(map(_gist, self._judge.across.findings_in(old, translation)))
        if not spared.matters and not before:
            return _only(segment, [one for one in segment.findings if one.kind == "placeholder"])
        if history.only_changes and not is_rewritten:
            errors = (one for one in segment.findings if one.severity == "error")
            return _only(segment, [one for one in errors if one.score == 1 or _gist(one) not in before])
        return segment

    def _passed(self, row: Row) -> Segment:
        t1, t2 = (place and one.excerpt(*place, 0) for one, place in zip(self._documents, row.places))
        return Segment("same", 0.0, t1, t2, [], [], ([], []), row.moved, key=row.key)

    def _in_order(self, plain: dict[int, Segment]) -> Iterator[Segment]:
        for at, row in enumerate(self._rows):
            if at not in self.stale:
                yield plain.get(at) or self._passed(row)
            elif at == (found := self.stale[at])[0].start:
                yield _beside(found[1], [plain[number] for number in found[0] if number in plain])

    def judged_rows(self, history: History, versions: Sequence[Version]) -> tuple[list[Segment], Excerpts]:
        """As `Differ.judged_rows` gives them, with one segment for the rows of a stale passage."""
        for version in versions:
            self.hold_against(version)
        numbers = [] if history.only_stale else range(len(self._rows))
        if history.only_changes:
            numbers = [at for at in numbers if at not in self.stale and self._is_changed(at, versions)]
        segments, doubts = self._judge.plain.judged_rows(self._documents, [self._rows[at] for at in numbers])
        plain = {
            at: one if at in self.stale else self._unharmed(at, one, history) for at, one in zip(numbers, segments)
        }
        return list(self._in_order(plain)), doubts
