"""What `clte gaps` finds. Offsets and lines are those of the files, or of the articles' texts in their indexes."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from ...classifier.verdict import Finding, described
from ...language.words.tokens import Place, is_word, tokenize
from ...retrieval.evidence.answers import Answer, Status
from ...retrieval.evidence.conflicts import Conflict
from ..documents import Document
from ..report import Excerpt, PlacedWords

ERROR = 0.9  # the score from which a conflict is one


@dataclass(frozen=True)
class Evidence(PlacedWords):
    """The other article's sentence of this `number`, from 0."""

    number: int


@dataclass(frozen=True)
class Sentence(PlacedWords):
    """`new` has its words that the other article lacks, and `marks` their places in `text`."""

    status: Status
    new: list[Excerpt]
    evidence: list[Evidence]
    """The best first."""
    conflicts: list[Finding]
    """Each has the value of both articles."""
    marks: list[Place]
    paragraph: int
    is_heading: bool


@dataclass(frozen=True)
class Gaps:
    """`t1` and `t2` are the two articles' sentences. Each other pair has A's value, and then B's."""

    names: tuple[str, str]
    """Files or titles."""
    ids: tuple[str, str] | None
    found_by: str | None
    """If B was not named: `link` or `search`."""
    langs: str
    system: str
    lacks: tuple[int, int]
    """How many of the other's words each article lacks."""
    t1: list[Sentence]
    t2: list[Sentence]

    @property
    def conflicts(self) -> list[Finding]:
        """Each once, though both articles' sentences may have it."""
        every = (one for sentence in (*self.t1, *self.t2) for one in sentence.conflicts)
        return list({(one.t1, one.t2): one for one in every}.values())

    def to_dict(self) -> dict[str, Any]:
        """As JSON's types."""
        row = vars(self) | {name: list(value) for name, value in vars(self).items() if isinstance(value, tuple)}
        return row | {"t1": list(map(_as_dict, self.t1)), "t2": list(map(_as_dict, self.t2))}


def _as_dict(sentence: Sentence) -> dict[str, Any]:
    conflicts = [one.to_dict() for one in sentence.conflicts]
    return asdict(sentence) | {"conflicts": conflicts, "marks": list(map(list, sentence.marks))}


class Article:
    """A document as its sentences."""

    def __init__(self, document: Document) -> None:
        own = [(span, at) for at in range(len(document.blocks)) for span in document.sentences_of(at)]
        self.document, self.spans, self._blocks = document, [span for span, _ in own], [at for _, at in own]
        self.texts = [document.prose[start:end] for start, end in self.spans]

    def _excerpt(self, number: int, place: Place, score: float = 1) -> Excerpt:
        return self.document.excerpt(self.spans[number][0] + place[0], self.spans[number][0] + place[1], score)

    def _words(self, number: int, place: Place | None = None) -> PlacedWords:
        one = self._excerpt(number, place or (0, len(self.texts[number])))
        return PlacedWords(one.start, one.end, one.text, one.line, one.end_line)

    def _finding(self, number: int, conflict: Conflict, other: "Article", side: int) -> Finding:
        both = self._words(number, conflict.own), other._words(conflict.passage, conflict.other)
        found = described(conflict.kind, conflict.score, both[side], both[1 - side])
        return found if found.score >= ERROR else replace(found, severity="warning")

    def sentences(self, answers: Sequence[Answer], other: "Article", side: int) -> list[Sentence]:
        return [
            Sentence(
                **vars(self._words(at)),
                status=one.status,
                new=[self._excerpt(at, place, score) for place, score in one.new],
                evidence=[Evidence(**vars(other._words(number)), number=number) for number in one.passages],
                conflicts=[self._finding(at, conflict, other, side) for conflict in one.conflicts],
                marks=[(start, end) for (start, end), _ in one.new],
                paragraph=self._blocks[at],
                is_heading=self.document.blocks[self._blocks[at]].role in ("heading", "title"),
            )
            for at, one in enumerate(answers)
        ]

    def new_words(self, answers: Sequence[Answer]) -> int:
        texts = (text[start:end] for text, one in zip(self.texts, answers) for (start, end), _ in one.new)
        return sum(is_word(text[a:b]) for text in texts for a, b in tokenize(text, self.document.lang))
