"""The answer for one pair. It is the same in Python, on the command line and over HTTP."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

Severity = Literal["error", "warning"]


@dataclass(frozen=True)
class Span:
    """Characters `start` to `end` of a text as it was given. `score` runs from 0 to 1."""

    start: int
    end: int
    text: str
    score: float


@dataclass(frozen=True)
class Words:
    """Characters `start` to `end` of a text as it was given."""

    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Precedent:
    """An entry of a memory, with the file that it came from."""

    t1: str
    t2: str
    origin: str


KINDS = {
    "omission": "T1 says something that T2 lacks",
    "addition": "T2 says something that T1 lacks",
    "negation": "One text denies what the other affirms",
    "mistranslation": "Other words stand in the same place",
    "number": "A number, fraction, version or numeric address was changed",
    "date": "A date, time, month or weekday was changed",
    "unit": "A unit or currency was changed, or an amount wrongly converted",
    "name": "Another name stands in a name's place",
    "placeholder": "A placeholder or tag was changed, lost or added",
    "link": "A URL or e-mail address was changed, lost or added",
    "code": "Inline code was changed, lost or added, or an identifier was changed",
    "term": "A term of the glossary is not translated as it requires",
    "inconsistent": "By the project's other translations, a term stands for another, or the text for another source",
    "untranslated": "In two languages, one text is a copy of the other",
    "wrong_language": "A text is plainly not in the language that was named",
    "missing": "A sentence, key, plural form or page has no counterpart",
    "stale": "The source was edited, and the translation still says what it said before",
}
_BARE, _LONGEST_QUOTE = ("number", "date", "unit", "placeholder", "link", "code"), 60


@dataclass(frozen=True)
class Finding:
    """One difference, of one of `KINDS`. `t1` or `t2` is None where that side has no words.

    An `error` is exact, or sure enough to fail a build. A `warning` is worth reading.
    """

    kind: str
    severity: Severity = field(default="error", kw_only=True)
    score: float
    message: str
    t1: Words | None
    t2: Words | None
    suggestion: str | None = field(default=None, kw_only=True)
    """From a memory: the likely translation of the source's words."""
    precedents: Sequence[Precedent] = field(default=(), kw_only=True)

    def __str__(self) -> str:
        return f"{self.kind}: {self.message}"

    def advice(self) -> list[str]:
        """A line for the suggestion, and one for each precedent."""
        cited = (
            f"precedent: {one.t1} → {one.t2}" + (f" ({one.origin})" if one.origin else "") for one in self.precedents
        )
        return [*([f"suggestion: {self.suggestion}"] if self.suggestion else []), *cited]

    def to_dict(self) -> dict[str, Any]:
        row = vars(self) | {side: (words := getattr(self, side)) and dict(vars(words)) for side in ("t1", "t2")}
        row["precedents"] = [dict(vars(one)) for one in self.precedents]
        return {name: value for name, value in row.items() if value or name not in ("suggestion", "precedents")}

    @classmethod
    def from_dict(cls, row: Mapping[str, Any], words: type[Words] = Words) -> "Finding":
        read = {side: row[side] and words(**row[side]) for side in ("t1", "t2")}
        return cls(**{**row, **read, "precedents": tuple(Precedent(**one) for one in row.get("precedents", ()))})


def quoted(text: str, kind: str) -> str:
    """As a message shows it."""
    text = " ".join(text.split())
    text = text if len(text) <= _LONGEST_QUOTE else f"{text[: _LONGEST_QUOTE // 2]}…{text[-_LONGEST_QUOTE // 2 :]}"
    return text if kind in _BARE else f'"{text}"'


def described(kind: str, score: float, t1: Words | None, t2: Words | None, *, message: str | None = None) -> Finding:
    """A finding, by default with the plain line that its words make."""
    shown = [quoted(words.text, kind) for words in (t1, t2) if words]
    message = message or (" against ".join(shown) if len(shown) == 2 else f"{shown[0]} has no counterpart")
    return Finding(kind, round(score, 4), message, t1, t2)


def found_spans(findings: Iterable[Finding], side: int) -> list[Span]:
    """The findings' words in one text, in order and without overlaps. A copy has none that only it says."""
    own = ((one.score, (one.t1, one.t2)[side]) for one in findings if one.kind != "untranslated")
    spans, kept = [Span(**vars(words), score=score) for score, words in own if words], []
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        if not kept or kept[-1].end <= span.start:
            kept.append(span)
    return kept


@dataclass(frozen=True)
class WordEvidence:
    """One word: its idf, what it costs in the match score, and what it was matched with and why."""

    start: int
    end: int
    text: str
    lemma: str
    tag: str
    weight: float
    cost: float
    kind: str
    counterpart: str | None
    counterpart_span: tuple[int, int] | None = None
    via: str | None = None
    similarity: float = 0.0


def _word_dict(word: WordEvidence) -> dict[str, Any]:
    return {**vars(word), "counterpart_span": word.counterpart_span and list(word.counterpart_span)}


@dataclass(frozen=True)
class Verdict:
    """`contradiction` is given by `hybrid` alone, and `words` (for `t1` and `t2`) when it is asked for."""

    id: str | None
    label: str
    system: str
    langs: str
    probabilities: dict[str, float]
    match_scores: dict[str, float]
    similarity: float
    only_in_t1: list[Span]
    only_in_t2: list[Span]
    weights: dict[str, str]
    untranslated: bool = False
    contradiction: float | None = None
    words: dict[str, list[WordEvidence]] | None = None
    warnings: list[str] | None = None
    """For each text that is plainly not in the language that was named."""
    findings: list[Finding] = field(default_factory=list)
    """What differs, errors and the surest first. There is at least one, unless the label is `bidirectional`."""

    def to_dict(self) -> dict[str, Any]:
        """The verdict as JSON's types."""
        row = {name: value for name, value in vars(self).items() if value is not None or name == "id"}
        row |= {name: [dict(vars(span)) for span in getattr(self, name)] for name in ("only_in_t1", "only_in_t2")}
        row["findings"] = [finding.to_dict() for finding in self.findings]
        if self.words is not None:
            row["words"] = {side: [_word_dict(word) for word in words] for side, words in self.words.items()}
        return row
