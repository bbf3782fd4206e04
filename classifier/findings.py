"""Name the words behind a decision. Nothing here changes it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..language.analysis import CONTENT_TAGS, Token
from ..matcher.matcher import Match
from .decision import Decision
from .labels import BIDIRECTIONAL, EXTRA
from .marks import Mark, Place, facing
from .spans import graded_spans, phrases
from .verdict import Finding, Span, Words, described

_SHORT = 3  # words


@dataclass(frozen=True)
class Differences:
    """What differs in a pair if anything does, so that any threshold can be held against its `score`."""

    score: float
    says_more: Sequence[float]
    """The probabilities that T1 does, and that T2 does."""
    label: int
    findings: Sequence[Finding]
    """Errors first, and the surest first."""
    doubts: Sequence[Sequence[Span]]
    """For T1 and for T2, every run of words that may lack a counterpart."""
    fitted: Sequence[float] = ()
    """The labels' probabilities before the checks, where a model gave them."""

    @classmethod
    def of(cls, decision: Decision) -> "Differences":
        doubts = [[*graded_spans(decision, side)] for side in (0, 1)]
        says_more = (decision.probabilities @ EXTRA).tolist()
        found = findings(decision)
        return cls(decision.difference, says_more, _label(decision), found, doubts, decision.fitted.tolist())

    @classmethod
    def from_dict(cls, row: Mapping[str, Any]) -> "Differences":
        doubts = [[Span(**one) for one in side] for side in row["doubts"]]
        return cls(**{**row, "findings": list(map(Finding.from_dict, row["findings"])), "doubts": doubts})


def _label(decision: Decision) -> int:
    """The likeliest but `bidirectional`."""
    return 1 + int(decision.probabilities[1:].argmax()) if decision.difference else BIDIRECTIONAL


def _words(match: Match, side: int, place: Place | None) -> list[int]:
    tokens = match.passages[side].tokens
    return [at for at, token in enumerate(tokens) if place and place[0] <= token.start < place[1]]


def _tokens(match: Match, mark: Mark) -> list[list[Token]]:
    return [[own.tokens[at] for at in _words(match, s, mark.places[s])] for s, own in enumerate(match.passages)]


def _size(match: Match, mark: Mark) -> int:
    return max(map(len, _tokens(match, mark)))


def _in_one_place(match: Match, mark: Mark) -> bool:
    """Whether its two sides stand between the same words, and are of a like size."""
    first, second = _words(match, 0, mark.t1), _words(match, 1, mark.t2)
    partners, sizes = match.sides[0].partners_near(first), sorted(map(len, (first, second)))
    is_beside = not partners or any(second[0] - 2 <= at <= second[-1] + 2 for at in partners)
    return is_beside and sizes[1] <= _SHORT * sizes[0] + 1


def _is_replaced(decision: Decision, mark: Mark) -> bool:
    words = [_words(decision.match, side, place) for side, place in enumerate(mark.places)]
    return any(a[at] @ (b[at] - 0.5) > 0 for a, b, at in zip(decision.lacking, decision.replaced, words))


def _kind(match: Match, mark: Mark) -> str:
    tokens = _tokens(match, mark)
    if all(side[-1].is_name and len(side) <= _SHORT + 1 for side in tokens):
        return "name"
    return "number" if all(token.tag == "NUM" for side in tokens for token in side) else "mistranslation"


def _coupled(decision: Decision, lone: list[Mark]) -> Iterator[Mark]:
    """An omission and an addition in one place are one mistranslation."""
    match, (ours, theirs) = decision.match, ([one for one in lone if one.places[side]] for side in (0, 1))
    for i, j in facing(match, *([one.t1 or one.t2 or (0, 0) for one in side] for side in (ours, theirs))):
        both = Mark("", ours[i].t1, theirs[j].t2, max(ours[i].strength, theirs[j].strength))
        if _is_replaced(decision, both) or _in_one_place(match, both):
            lone = [one for one in lone if not one.overlaps(both)]
            yield both._replace(kind=_kind(match, both))
    yield from lone


def _signalled(decision: Decision, label: int, lacking: Sequence[Mark]) -> Iterator[Mark]:
    """The signals' marks that the label allows: the sure ones, and those that tell what a short phrase is."""
    match, sure = decision.match, decision.model.tuning.sure
    for mark in (one for one in decision.marks if one.label | label == label):
        short = [one.strength for one in lacking if one.overlaps(mark) and _size(match, one) <= _SHORT]
        if short or mark.strength >= sure:
            if not all(mark.places):  # "never" against "always"
                words = (one for one in lacking if one.strength >= sure and bool(one.t1) != bool(mark.t1))
                both = (mark._replace(t1=mark.t1 or w.t1, t2=mark.t2 or w.t2) for w in words if _size(match, w) == 1)
                mark = next((one for one in both if _in_one_place(match, one)), mark)
            yield mark._replace(strength=min(max([mark.strength, *short]), 1 - decision.fitted[BIDIRECTIONAL]))


def _is_told(match: Match, phrase: Mark, marks: Sequence[Mark]) -> bool:
    """Whether these marks leave little of a phrase. A dropped clause is an omission, whatever it holds."""
    side, touching = int(not phrase.t1), [one for one in marks if one.overlaps(phrase)]
    told = {token for one in touching for token in _tokens(match, one)[side]}
    left = [token for token in _tokens(match, phrase)[side] if token not in told and token.tag in CONTENT_TAGS]
    return bool(touching) and len(left) < _SHORT


def _named(decision: Decision) -> list[Mark]:
    match, tuning, label, named = decision.match, decision.model.tuning, _label(decision), list(decision.failed)
    is_doubted = 1 - decision.fitted[BIDIRECTIONAL] > tuning.threshold
    if named and (not is_doubted or named[0].kind == "untranslated"):
        return named
    every = (one for side in (0, 1) if EXTRA[label][side] for one in phrases(decision, side))
    lacking = [one for one in every if not _is_told(match, one, named)]
    for mark in sorted(_signalled(decision, label, lacking), key=lambda one: -_size(match, one)):
        if not any(map(mark.overlaps, named)):
            named.append(mark)
    explained = EXTRA[[one.label for one in named]].sum(axis=0)
    wanted = (one for one in lacking if one.strength >= tuning.sure or not explained[int(not one.t1)])
    return [*named, *_coupled(decision, [one for one in wanted if not _is_told(match, one, named)])]


def finding(match: Match, mark: Mark) -> Finding:
    t1, t2 = (at and Words(*at, own.text[slice(*at)]) for own, at in zip(match.passages, mark.places))
    return described(mark.kind, float(mark.strength), t1, t2, message=mark.message)


def _is_error(decision: Decision, mark: Mark, is_surest: bool) -> bool:
    """A failed check makes its pair certain to differ, which says nothing for the other findings.

    A few added words are mostly what the source left implied.
    """
    least = decision.model.tuning.error_threshold
    is_sure = round(1 - decision.fitted[BIDIRECTIONAL], 4) >= least
    is_sure &= mark.kind != "addition" or _size(decision.match, mark) > _SHORT
    return mark in decision.failed or (is_sure and (is_surest or round(mark.strength, 4) >= least))


def findings(decision: Decision) -> list[Finding]:
    """Errors first, and the surest first. Where a check or a signal explains the label, only a sure phrase is added."""
    marks = sorted(_named(decision), key=lambda one: (one not in decision.failed, -one.strength))
    return [
        replace(finding(decision.match, mark), severity="error" if _is_error(decision, mark, at == 0) else "warning")
        for at, mark in enumerate(marks)
    ]
