"""What `clte diff` and `clte check` find. Offsets and lines are those of the files."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ..classifier.verdict import Finding, Severity, Words

STATUSES = {
    "same": "the same",
    "a_says_more": "A says more",
    "b_says_more": "B says more",
    "differ": "they differ",
    "only_in_a": "only in A",
    "only_in_b": "only in B",
    "untranslated": "not translated",
}


@dataclass(frozen=True)
class Excerpt:
    """Prose, and where it is in its file. `score` is how likely it is that the other document lacks it."""

    start: int
    end: int
    text: str
    line: int
    end_line: int
    score: float


@dataclass(frozen=True)
class PlacedWords(Words):
    """A finding's words in a file."""

    line: int
    end_line: int


@dataclass(frozen=True)
class Stale(Finding):
    """`t1` has the source's new words, and `t2` the translation's words to revisit."""

    was: str
    """The passage in the earlier source. It is empty for one that was added."""
    commit: str | None
    left: list[str]
    entered: list[str]
    """The runs of words that left the source, and those that entered it."""
    words: int
    """How many there are to translate: those of the source's passage."""
    line: int
    """In the translation. For a passage that was added, it is the line at or after which that belongs."""


def _finding(row: Mapping[str, Any]) -> Finding:
    return (Stale if "was" in row else Finding).from_dict(row, PlacedWords)


def _excerpts(rows: list[Mapping[str, Any]]) -> list[Excerpt]:
    return [Excerpt(**row) for row in rows]


def _spans(holder: "Segment | Report") -> dict[str, Any]:
    return {name: [dict(vars(one)) for one in getattr(holder, name)] for name in ("only_in_t1", "only_in_t2")}


@dataclass(frozen=True)
class Segment:
    """Sentences of A (`t1`) and of B (`t2`) that correspond, or one that has no counterpart.

    `score` is the probability that the two do not say the same. `marks` holds, for each side, the
    offsets of `only_in_t1` and `only_in_t2` within that side's `text`.
    """

    status: str
    score: float
    t1: Excerpt | None
    t2: Excerpt | None
    only_in_t1: list[Excerpt]
    only_in_t2: list[Excerpt]
    marks: tuple[list[tuple[int, int]], list[tuple[int, int]]]
    moved: bool = False
    findings: list[Finding] = field(default_factory=list)
    key: str | None = None
    """In a catalogue."""
    accepted: bool = False
    """Whether the baseline holds it."""
    is_prose: bool = True
    """Else it is about a block of code, or a link's target."""

    @property
    def counts(self) -> bool:
        return self.status != "same" and not self.accepted

    @property
    def severity(self) -> Severity | None:
        """That of its worst finding."""
        return min((one.severity for one in self.findings), key=lambda own: own != "error", default=None)

    def to_dict(self) -> dict[str, Any]:
        row = vars(self) | _spans(self) | {"findings": [one.to_dict() for one in self.findings]}
        return row | {side: row[side] and dict(vars(row[side])) for side in ("t1", "t2")}

    @classmethod
    def from_dict(cls, row: Mapping[str, Any]) -> "Segment":
        read = {side: row[side] and Excerpt(**row[side]) for side in ("t1", "t2")}
        read |= {name: _excerpts(row[name]) for name in ("only_in_t1", "only_in_t2")}
        read |= {"marks": tuple([tuple(mark) for mark in side] for side in row["marks"])}
        return cls(**{**row, **read, "findings": list(map(_finding, row["findings"]))})


@dataclass(frozen=True)
class Report:
    """One pair of documents. Its `only_in_t1` and `only_in_t2` also hold the doubts that are below the threshold."""

    path: str
    files: tuple[str | None, str | None]
    langs: str
    system: str
    segments: list[Segment] = field(default_factory=list)
    only_in_t1: list[Excerpt] = field(default_factory=list)
    only_in_t2: list[Excerpt] = field(default_factory=list)
    error: str | None = None
    untranslated: bool = False
    """Whether the translation is absent, empty, or a copy of its source."""
    skipped: dict[str, int] = field(default_factory=dict)
    """By the reason, how many parts were not judged: `fuzzy`, `empty`, `switched off`, `included file` and others."""
    warnings: list[str] = field(default_factory=list)
    """For each file that is plainly in another language, and so was not judged."""
    left_out: dict[str, list[str]] = field(default_factory=dict)
    """In a run's last report: by the reason, the files and languages that the run passed over."""
    baseline: str | None = None
    """The file of accepted findings that the run read."""
    strict: bool = False
    """Whether a warning fails the run too."""
    only_changes: bool = False
    """Whether what has not changed was passed over."""

    @property
    def differences(self) -> list[Segment]:
        """The segments that pass the threshold, and are not in the baseline."""
        return [segment for segment in self.segments if segment.counts]

    @property
    def errors(self) -> list[Segment]:
        """The differences that have an error. The others have only warnings."""
        return [segment for segment in self.differences if segment.severity == "error"]

    @property
    def failures(self) -> list[Segment]:
        """The differences that give the exit status 1."""
        return self.differences if self.strict else self.errors

    def to_dict(self, marks: bool = False) -> dict[str, Any]:
        """An object of `--format jsonl`. With `marks` it is whole, for `from_dict`."""
        segments = [segment.to_dict() for segment in self.segments]
        for segment in () if marks else segments:
            del segment["marks"]
        row = vars(self) | _spans(self) | {"files": list(self.files), "segments": segments}
        return row if marks else row | {"differences": len(self.differences), "errors": len(self.errors)}

    @classmethod
    def from_dict(cls, row: Mapping[str, Any]) -> "Report":
        read = {name: _excerpts(row[name]) for name in ("only_in_t1", "only_in_t2")}
        read |= {"files": tuple(row["files"]), "segments": [*map(Segment.from_dict, row["segments"])]}
        return cls(**{**row, **read})
