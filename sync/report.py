"""What `clte diff` finds. Offsets and lines are those of the files."""

from dataclasses import asdict, dataclass, field
from typing import Any

from ..classifier.verdict import Finding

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


@dataclass(frozen=True)
class Report:
    """One pair of documents. Its `only_in_t1` and `only_in_t2` also hold the doubts that are below the threshold."""

    path: str
    files: tuple[str | None, str | None]
    langs: str
    system: str
    segments: list[Segment]
    only_in_t1: list[Excerpt]
    only_in_t2: list[Excerpt]
    error: str | None = None

    @property
    def differences(self) -> list[Segment]:
        """The segments that pass the threshold."""
        return [segment for segment in self.segments if segment.status != "same"]

    def to_dict(self) -> dict[str, Any]:
        """An object of `clte diff --format jsonl`."""
        row = asdict(self) | {"files": list(self.files), "differences": len(self.differences)}
        for segment in row["segments"]:
            del segment["marks"]
        return row
