"""What every format tells: each finding with its place, and the counts."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ...classifier.verdict import Finding
from ...language.codes import language_name
from ...sync.project.coverage import not_judged
from ...sync.report import Excerpt, PlacedWords, Report, Segment, Stale

_LONGEST_CODE = 300  # characters of a block that are shown


def was_label(finding: Stale) -> str:
    return ("was" if finding.was else "new") + (f" ({finding.commit})" if finding.commit else "")


def left_marks(finding: Stale) -> list[tuple[int, int]]:
    """Where the words that left stand in `was`."""
    marks = [(0, 0)]
    for words in finding.left:
        if found := re.compile(rf"(?<!\w){re.escape(words)}(?!\w)").search(finding.was, marks[-1][1]):
            marks.append(found.span())
    return marks[1:]


class Notice(NamedTuple):
    """A segment that counts. It is placed in the translation, or in the source where only that has it."""

    report: Report
    segment: Segment
    finding: Finding | None = None
    """The one whose words give the lines. By default it is the first."""

    def _placed(self, side: int, excerpt: Excerpt) -> Excerpt:
        finding = self.finding or self.segment.findings[0]
        words = (finding.t1, finding.t2)[side]
        if not self.segment.is_prose and len(excerpt.text) > _LONGEST_CODE:
            excerpt = replace(excerpt, text=f"{excerpt.text[:_LONGEST_CODE]}…")
        return replace(excerpt, line=words.line, end_line=words.end_line) if isinstance(words, PlacedWords) else excerpt

    def of(self, finding: Finding) -> "Notice":
        return self._replace(finding=finding)

    @property
    def sides(self) -> list[tuple[int, str, Excerpt]]:
        """The number, file and text of each side that has one, with the lines of the finding's words."""
        both = enumerate(zip(self.report.files, (self.segment.t1, self.segment.t2)))
        return [(side, file or self.report.path, self._placed(side, text)) for side, (file, text) in both if text]

    @property
    def stale(self) -> Stale | None:
        return next((one for one in self.segment.findings if isinstance(one, Stale)), None)

    @property
    def _place(self) -> tuple[str, Excerpt]:
        """What was added to the source is placed where it belongs in the translation."""
        if self.stale and not self.segment.t2 and (file := self.report.files[1]):
            return file, Excerpt(0, 0, "", self.stale.line, self.stale.line, 1.0)
        return self.sides[-1][1:]

    @property
    def file(self) -> str:
        return self._place[0]

    @property
    def excerpt(self) -> Excerpt:
        return self._place[1]

    @property
    def earlier(self) -> list[str]:
        """For a stale passage, a line on the source as it was."""
        return [f"{was_label(self.stale)}: {self.stale.was}".rstrip(": ")] if self.stale else []

    @property
    def advice(self) -> list[str]:
        """What a memory suggests and cites."""
        return [line for one in ([self.finding] if self.finding else self.segment.findings) for line in one.advice()]

    def message(self, finding: Finding) -> str:
        other = self.report.files[1] or self.report.path
        where = f" ({other})" if not self.segment.t2 and other != self.file else ""
        if (line := self.of(finding).excerpt.line) != self.excerpt.line:
            where += f" (line {line})"
        return (f"{self.segment.key}: " if self.segment.key else "") + finding.message + where

    def lines(self) -> Iterator[str]:
        """One for each finding, for a format that gives the whole segment one severity."""
        for one in self.segment.findings:
            yield f"{one.kind}: {self.message(one)}" + ("" if one.severity == self.segment.severity else " (warning)")

    def texts(self) -> list[str]:
        own = (f"{file}:{excerpt.line}: {' '.join(excerpt.text.split())}" for _, file, excerpt in self.sides)
        return [*self.earlier, *own, *self.advice]


def notices(reports: Sequence[Report]) -> list[Notice]:
    """Errors first, and the worst first."""
    found = (Notice(report, segment) for report in reports for segment in report.differences)
    return sorted(found, key=lambda one: (one.segment.severity != "error", -one.segment.score))


def waiting(reports: Sequence[Report]) -> Iterator[tuple[str, str]]:
    """The file of each page that is not translated and does not count, and a line about it."""
    for report in (one for one in reports if one.untranslated and not one.segments):
        yield report.files[1] or report.files[0] or report.path, f"not translated into {target_name(report)} yet"


def target_name(report: Report) -> str:
    return language_name(report.langs.rpartition("-")[2])


def counted_noun(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def kind_counts(reports: Sequence[Report]) -> Counter[str]:
    return Counter(one.kind for report in reports for segment in report.differences for one in segment.findings)


def severity_counts(reports: Sequence[Report]) -> dict[str, int]:
    """Of the differences, each by its worst finding."""
    errors = sum(len(report.errors) for report in reports)
    return {"error": errors, "warning": sum(len(report.differences) for report in reports) - errors}


def by_language(reports: Sequence[Report]) -> dict[str, str]:
    """For each language that has findings, their counts by kind."""
    groups: dict[str, list[Report]] = {}
    for report in (one for one in reports if one.differences):
        groups.setdefault(target_name(report), []).append(report)
    counts = {name: kind_counts(own).most_common() for name, own in sorted(groups.items())}
    return {name: ", ".join(f"{number:,} {kind}" for kind, number in own) for name, own in counts.items()}


def totals(reports: Sequence[Report]) -> str:
    segments = [segment for report in reports for segment in report.segments]
    others = Counter(accepted=sum(one.accepted for one in segments), moved=sum(one.moved for one in segments))
    found = (
        f"{counted_noun(sum(one.counts for one in segments), 'difference')} in {counted_noun(len(segments), 'segment')}"
    )
    if (count := len({report.files for report in reports})) > 1:
        found += f" of {count:,} files"
    if any((counts := severity_counts(reports)).values()):
        found += ": " + ", ".join(counted_noun(number, severity) for severity, number in counts.items())
    return "; ".join([found, *(f"{number:,} {name}" for name, number in (+others).items())]) + "."


def summary(reports: Sequence[Report]) -> str:
    """The totals, and what was not judged."""
    return f"{totals(reports)} {not_judged(reports)}".strip()
