"""Where a sentence and the other text give one thing two values, or one denies what the other says."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from ...classifier.decision import Decision
from ...language.words.tokens import Place
from ...matcher.pairing import MATCHED
from .hearing import Question
from .rivals import Rivals, rivals
from .weights import weighed

# Chosen with `benchmarks/gaps.py articles`, and with `--tuning`.
_RIVALS = 0.35  # the score from which two values are in conflict
_DENIED, _DENIED_FROM, _REPLACED_FROM = 0.6, 0.8, 0.95  # a negation's strength; the contradiction that each kind needs
_REST, _SHORT = 0.15, 3  # the share of the other words that may be lacking; the most words that are replaced


class Conflict(NamedTuple):
    """`own` is a place in the sentence, and `other` one in that `passage`."""

    kind: str
    score: float
    own: Place
    passage: int
    other: Place


def _likeliest(found: Iterator[Rivals]) -> list[Conflict]:
    """Of one sentence, in its order. A value has one rival at most, and a date is named once."""
    taken, kept = set(), {}
    scored = ((float(weighed("values", one.columns)), one) for one in found)
    for score, (_, own, passage, other, _) in sorted(scored, key=lambda one: -one[0]):
        if score >= _RIVALS and taken.isdisjoint(both := {own.quantity, (passage, other.quantity)}):
            taken |= both
            is_date = {own.sort, other.sort} & {"month", "day"} or own.sort == other.sort == "year"
            conflict = Conflict("date" if is_date else "number", score, own.place, passage, other.place)
            kept.setdefault(own.place, conflict)
    return [kept[place] for place in sorted(kept)]


def of_values(asked: Sequence[Question]) -> Iterator[list[Conflict]]:
    """For each question. No judge is asked: it added little to the words around the values."""
    for (chooser, side), own in groupby(asked, lambda one: (one.chooser, one.side)):
        sentences = [(one.number, one.grounds) for one in own]
        every = groupby(rivals(chooser, side, (one for one in sentences if one[1].passages)), lambda one: one.number)
        found = {number: _likeliest(alike) for number, alike in every}
        yield from (found.get(number, []) for number, _ in sentences)


def _run(decision: Decision, side: int, scores: np.ndarray) -> tuple[range, Place]:
    """The words around the highest that score over half as much."""
    first = last = int(scores.argmax())
    while first and scores[first - 1] > scores.max() / 2:
        first -= 1
    while last + 1 < len(scores) and scores[last + 1] > scores.max() / 2:
        last += 1
    tokens = decision.match.passages[side].tokens
    return range(first, last + 1), (tokens[first].start, tokens[last].end)


def _facing(decision: Decision, side: int, place: Place) -> Place:
    """The word of the other text that answers the nearest word to a place."""
    tokens, paired = decision.match.passages[side].tokens, decision.match.sides[side]
    away = [abs(t.start - place[1]) + 1000 * (own < MATCHED) for t, own in zip(tokens, paired.strength)]
    return decision.match.passages[1 - side].tokens[paired.partner[int(np.argmin(away))]][:2]


def of_words(question: Question, decision: Decision) -> Iterator[Conflict]:
    """Only where the rest of the sentence is covered."""
    side, contradiction = question.side, decision.contradiction
    words, place = _run(decision, side, decision.lacking[side])
    if np.delete(decision.lacking[side], words[:_SHORT]).sum() > _REST * len(decision.lacking[side]):
        return
    denials = [one for one in decision.marks if one.kind == "negation" and one.strength >= _DENIED]
    is_one = denials and all(map(denials[0].overlaps, denials))  # two signals may mark the same word
    if is_one and (contradiction is None or contradiction >= _DENIED_FROM):
        where = int(not denials[0].t1)
        marked = denials[0].places[where] or (0, 0)
        places = {where: marked, 1 - where: _facing(decision, where, marked)}
        score = min(denials[0].strength, contradiction or 1)
        yield Conflict("negation", score, places[side], *question.located(places[1 - side]))
    elif (contradiction or 0) >= _REPLACED_FROM:
        replaced = [lacking * own for lacking, own in zip(decision.lacking, decision.replaced)]
        others, theirs = _run(decision, 1 - side, replaced[1 - side])
        tokens = [decision.match.passages[at].tokens[n] for at, own in ((side, words), (1 - side, others)) for n in own]
        is_sure = min(replaced[side][words].max(), replaced[1 - side].max()) > 0.5
        if is_sure and max(len(words), len(others)) <= _SHORT and not any(t.tag == "NUM" for t in tokens):
            kind = "name" if all(token.is_name for token in tokens) else "wording"
            yield Conflict(kind, contradiction or 0, place, *question.located(theirs))
