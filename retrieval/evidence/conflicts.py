"""Where a sentence and its passages give one thing two values, or one denies what the other says.

In a translation any two values that are left over are a fault. Articles each have values of their own, so here two
must also stand among the same words. `tools/fit_gaps.py` fits what that is worth.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from ...classifier.checks.amounts import in_prose, whole_value
from ...classifier.decision import Decision
from ...classifier.odds import logit
from ...language.analysis import CONTENT_TAGS
from ...language.values.quantities import Quantity
from ...language.words.tokens import Place
from ...matcher.pairing import MATCHED
from ...matcher.passage import Passage
from ...matcher.values import units_differ
from .hearing import Question
from .weights import weighed

# These define the fitted columns.
_FADING, _FARTHEST = (2.0, 6.0), 99  # words over which a neighbour's say falls to a third
_YEAR = re.compile(r"(?<![\d.,])(?:1\d|20)\d\d(?![.,]?\d)")
# Chosen with `benchmarks/gaps.py --tuning`.
_RIVALS = 0.4  # the score from which two values are in conflict
_DENIED, _DENIED_FROM, _REPLACED_FROM = 0.6, 0.8, 0.95  # a negation's strength; the contradiction that each kind needs
_REST, _SHORT = 0.15, 3  # the share of the other words that may be lacking; the most words that are replaced
_MOST_VALUES = 400  # couples in one sentence; a table has more


class Conflict(NamedTuple):
    """`own` is a place in the sentence, and `other` one in that `passage`."""

    kind: str
    score: float
    own: Place
    passage: int
    other: Place


class Rivals(NamedTuple):
    """A value that only the sentence has, and one that only its passages have."""

    own: Quantity
    other: Quantity
    columns: dict[str, float]


def _is_measured(value: Quantity) -> bool:
    return any(one.kind not in ("duration", "clock") for one in value.units)


def _sort(passage: Passage, value: Quantity) -> str:
    if any(isinstance(one, str) for one in value.values):
        return "month"
    if (
        not _is_measured(value)
        and _YEAR.search(passage.text, value.start, value.end)
        and max(map(float, value.values)) < 2100
    ):
        return "year"
    return "day" if whole_value(passage, value)[1] else "amount"


def _distances(passage: Passage, value: Quantity) -> np.ndarray:
    """Of each word, from 0 beside the value. Its own words, and those of another sentence, are far."""
    at, starts = np.arange(len(passage.tokens)), np.array([token.start for token in passage.tokens])
    start, end = next((span for span in passage.sentences if span[1] > value.start), (0, len(passage.text)))
    found = np.maximum(value.first - at, at - value.last) - 1
    return np.where((found >= 0) & (starts >= start) & (starts < end), found, _FARTHEST)


def _surroundings(decision: Decision, side: int, values: tuple[Quantity, Quantity]) -> dict[str, Any]:
    """How far the words around one value are said around the other. `values` has this side's first."""
    own, other, paired = decision.match.passages[side], decision.match.passages[1 - side], decision.match.sides[side]
    ours, theirs = _distances(own, values[0]), _distances(other, values[1])[paired.partner]
    weights = np.array([min(w.weight, 7) + 1 if t.tag in CONTENT_TAGS else 1 for t, w in zip(own.tokens, own.words)])
    found, sure, inside = {}, paired.strength * (paired.strength >= MATCHED), slice(values[0].first, values[0].last + 1)
    for fading in _FADING:
        near = weights * np.exp(-ours / fading)
        found[f"near_{fading:.0f}"] = near @ (sure * np.exp(-abs(ours - theirs) / fading / 2)) / (near.sum() + 2)
        found[f"lacking_{fading:.0f}"] = near @ decision.lacking[side] / (near.sum() + 2)
    shared = weights @ (sure * (np.maximum(ours, theirs) < _FARTHEST))
    found |= {"shared": shared / (weights @ (ours < _FARTHEST) + 2), "weight_shared": np.log1p(shared / 8)}
    found["touching"] = (sure * (ours == 0) * (theirs == 0) * np.sqrt(weights)).sum()
    return found | {"replaced": logit(decision.replaced[side][inside].max()) / 4}


def _is_beside(question: Question, side: int, numbers: list[int], value: Quantity) -> bool:
    """Whether a sentence beside these has the value, so that it is about something else."""
    near = {at for one in numbers for at in (one - 1, one + 1) if 0 <= at < len(question.chooser.texts[side])}
    passages = (question.chooser.overlap.passage(side, at) for at in near - {*numbers})
    return any(one.kind != "weak" and one.values & value.values for own in passages for one in own.quantities)


def _columns(question: Question, decision: Decision, own: Quantity, other: Quantity) -> dict[str, float]:
    side, match = question.side, decision.match
    sorts = _sort(match.passages[side], own), _sort(match.passages[1 - side], other)
    wholes = [whole_value(match.passages[at], one)[0] for at, one in ((side, own), (1 - side, other))]
    parts = (zip((pair[side], pair[1 - side]), wholes) for pair in match.values.pairs)
    alike = [
        sum(_sort(match.passages[at], one) == sort for one in match.values.missing[at])
        for at, sort in zip((side, 1 - side), sorts)
    ]
    found = {
        "one_sort": sorts[0] == sorts[1],
        "years": sorts == ("year", "year"),
        "one_date": any(all(a <= one.start < b for one, (a, b) in both) for both in parts),
        "one_unit": bool(own.units & other.units),
        "other_unit": units_differ(own, other),
        "lone_unit": _is_measured(own) != _is_measured(other),
        "in_words": "words" in (own.kind, other.kind),
        "is_best": question.located((other.start, other.end))[0] == question.grounds.passages[0],
        "other_values": np.log(alike).sum(),
        "shared_values": np.log1p(len(match.values.pairs)),
        "own.elsewhere": _is_beside(question, 1 - side, question.shown, own),
        "other.elsewhere": _is_beside(question, side, [question.number], other),
    }
    for name, around in (("own", (side, (own, other))), ("other", (1 - side, (other, own)))):
        found |= {f"{name}.{column}": value for column, value in _surroundings(decision, *around).items()}
    return {name: float(value) for name, value in found.items()}


def rivals(question: Question, decision: Decision) -> list[Rivals]:
    match, side = decision.match, question.side
    ours, theirs = ([v for v in match.values.missing[at] if in_prose(match.passages[at], v)] for at in (side, 1 - side))
    months = {one for one in (*ours, *theirs) if one.kind == "month"}
    dated = {one for one in (*ours, *theirs) if any(isinstance(value, str) for value in one.values)}
    couples = [(a, b) for a in ours for b in theirs if {a, b} <= dated or not {a, b} & months]
    years = {
        one for own, at in ((ours, side), (theirs, 1 - side)) for one in own if _sort(match.passages[at], one) == "year"
    }
    couples = [both for both in couples if not (years & {*both} and any(map(_is_measured, both)))]
    return [Rivals(*both, _columns(question, decision, *both)) for both in couples if len(couples) <= _MOST_VALUES]


def _of_values(question: Question, decision: Decision) -> Iterator[Conflict]:
    """A value has one rival at most."""
    taken, side = set(), question.side
    scored = ((float(weighed("values", decision, one.columns)), one) for one in rivals(question, decision))
    for score, (own, other, _) in sorted(scored, key=lambda one: -one[0]):
        if score >= _RIVALS and taken.isdisjoint(both := {(0, own), (1, other)}):
            taken |= both
            passages = decision.match.passages[side], decision.match.passages[1 - side]
            (ours, is_date), (theirs, is_too) = map(whole_value, passages, (own, other))
            is_date = is_date or is_too or _sort(passages[0], own) == _sort(passages[1], other) == "year"
            yield Conflict("date" if is_date else "number", score, ours, *question.located(theirs))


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


def _of_words(question: Question, decision: Decision) -> Iterator[Conflict]:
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


def conflicts(question: Question, decision: Decision) -> list[Conflict]:
    """In the sentence's order."""
    found = {one[2:]: one for one in reversed([*_of_values(question, decision)])}
    return sorted(found.values(), key=lambda one: one.own) or list(_of_words(question, decision))
