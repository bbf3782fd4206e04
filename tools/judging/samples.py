"""A training pair for the judge, and how changes to two texts make one."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from clte.classifier.labels import BACKWARD, BIDIRECTIONAL, FORWARD, NO_ENTAILMENT
from clte.classifier.neural.heads import COVERED

UNKNOWN, NOT_COVERED = -1, -2
"""Beside the classes of a word: it may have any, or any but `COVERED`."""
SAME, NEITHER, DIFFERENT = (BIDIRECTIONAL,), (NO_ENTAILMENT,), (FORWARD, BACKWARD, NO_ENTAILMENT)
ANY = SAME + DIFFERENT
MORE = (FORWARD,), (BACKWARD,)
"""By the side that says more."""
Marking = tuple[int, int, int]
"""Offsets and the class of the words between them. A later mark overrides an earlier one."""


class Sample(NamedTuple):
    """`labels` are those that the pair may have. `contradicts` is None where that is not known."""

    corpus: str
    edit: str
    langs: tuple[str, str]
    texts: tuple[str, str]
    labels: tuple[int, ...]
    contradicts: bool | None = False
    marks: tuple[list[Marking], list[Marking]] = ([], [])
    taught: Sequence[float] = ()
    """For a pair that nobody has labelled, the teacher's probabilities that T1 and that T2 says more."""


class Change(NamedTuple):
    """Characters of one side get the class `mark`, and become `text` unless that is None."""

    side: int
    start: int
    end: int
    text: str | None = None
    mark: int = COVERED


def _changed(text: str, changes: Iterable[Change]) -> tuple[str, list[Marking]]:
    made, marks, at = "", [], 0
    for change in sorted(changes, key=lambda one: (one.start, one.end)):
        if change.start >= at:
            made += text[at : change.start]
            new = text[change.start : change.end] if change.text is None else change.text
            marks += [(len(made), len(made) + len(new), change.mark)] if new and change.mark != COVERED else []
            made, at = made + new, change.end
    made += text[at:]
    capital = made[:1].upper()
    return (capital + made[1:] if text[:1].isupper() and len(capital) == 1 else made), marks


def edited(
    sample: Sample, edit: str, changes: list[Change], labels: tuple[int, ...], contradicts: bool | None
) -> Sample:
    """A true pair after some changes. Of two that overlap, the first in the text is made."""
    texts, marks = zip(*(_changed(sample.texts[s], (one for one in changes if one.side == s)) for s in (0, 1)))
    return Sample(sample.corpus, edit, sample.langs, texts, labels, contradicts, marks)
