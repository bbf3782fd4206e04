"""Two values that may be of one thing: one in a sentence, and one in any sentence that is like it.

In a translation any two values that are left over are a fault. Articles each have values of their own, so here two
must also stand among the same words, and have no better counterpart. `tools/fit_gaps.py` fits the columns' weights.
"""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product
from typing import Any, NamedTuple

import numpy as np

from ...classifier.checks.amounts import in_prose, whole_value
from ...language.analysis import CONTENT_TAGS
from ...language.values.quantities import Quantity
from ...language.words.tokens import Place
from ...matcher.matcher import Match
from ...matcher.passage import Passage
from ...matcher.values import units_differ
from .choosing import Chooser, Grounds

# These define the fitted columns.
_FADING, _WIDELY, _FARTHEST = (2.0, 6.0), 8.0, 99  # words over which a neighbour's say falls to a third
_CHANCE, _CERTAIN = 0.35, 0.9  # strengths at which a word has no counterpart, and surely has one
_ALIKE, _GENERATION, _SMALL = 0.25, 40, 10  # the least likeness of two sentences; years; a number
_NEAR = 0.035  # the share by which a rounded amount may be off
_YEAR, _YEARS = re.compile(r"(?<![\d.,])\d{4}(?![.,]?\d)"), frozenset(range(1000, 2100))
_MOST_COUPLES, _BATCH = 400, 100  # of two sentences' values, where a table has more; pairs of sentences


class Value(NamedTuple):
    """One that the other sentence lacks. `place` is that of the whole date, if it is a part of one."""

    quantity: Quantity
    sort: str
    place: Place
    distances: np.ndarray
    """Of each word, from 0 beside the value. Its own words, and those of another sentence, are far."""

    @property
    def size(self) -> float:
        return min((abs(one) for one in self.quantity.values if not isinstance(one, str)), default=0)

    def holds(self, other: Quantity) -> bool:
        return self.place[0] <= other.start < self.place[1]


class Rivals(NamedTuple):
    """`own` is in the sentence of this `number`, and `other` in that `passage`."""

    number: int
    own: Value
    passage: int
    other: Value
    columns: dict[str, float]


def sureness(match: Match, side: int) -> np.ndarray:
    """From 0 to 1, that a word is one of the other text's. There is a row for each word of this side."""
    return ((match.among.table.answers(side, match.number) - _CHANCE) / (_CERTAIN - _CHANCE)).clip(0, 1)


def _is_measured(value: Quantity) -> bool:
    """A unit that may be one of time does not count: Russian shortens years and grams alike."""
    return bool(value.units) and all(one.kind not in ("duration", "clock") for one in value.units)


def _value(passage: Passage, one: Quantity) -> Value:
    (place, is_date), at = whole_value(passage, one), np.arange(len(passage.tokens))
    if any(isinstance(value, str) for value in one.values):
        sort = "month"
    elif not _is_measured(one) and _YEAR.search(passage.text, one.start, one.end) and one.values & _YEARS:
        sort = "year"
    else:
        sort = "day" if is_date else "amount"
    starts = np.array([token.start for token in passage.tokens])
    start, end = next((span for span in passage.sentences if span[1] > one.start), (0, len(passage.text)))
    away = np.maximum(one.first - at, at - one.last) - 1
    return Value(one, sort, place, np.where((away >= 0) & (starts >= start) & (starts < end), away, _FARTHEST))


def _is_rounded(short: float, long: float) -> bool:
    """Whether the first is the second, rounded up or down to whole units or thousands or more, and is near it."""
    digits, power = f"{short:.9e}".split("e")
    step = 10.0 ** (int(power) + 1 - len(digits.replace(".", "").rstrip("0")))
    is_shorter = abs(long - short) < step and round(long / step, 6) % 1 > 0
    return is_shorter and abs(long - short) <= _NEAR * long and (step >= 1000 or long % 1 > 0)


def _may_vie(a: Value, b: Value) -> bool:
    """A month that is spelt out has only months for rivals, and a year has nothing that is measured."""
    if "month" in (a.quantity.kind, b.quantity.kind):
        return a.sort == b.sort
    if "year" in (a.sort, b.sort):
        return not (_is_measured(a.quantity) or _is_measured(b.quantity))
    return not (_is_rounded(a.size, b.size) or _is_rounded(b.size, a.size))


def _of_values(a: Value, b: Value, lone: Sequence[Sequence[Value]], pairs: Sequence[Sequence[Quantity]]) -> dict:
    """What the two are, and what other values their sentences have. Each argument has this side's first."""
    ours, theirs, sort = a.quantity, b.quantity, a.sort if a.sort == b.sort else None
    alike = [sum(one.sort == own.sort for one in side) for own, side in zip((a, b), lone)]
    return {
        **{f"both_{name}": sort == name for name in ("year", "month", "day", "amount")},
        "day_and_amount": {a.sort, b.sort} == {"day", "amount"},
        "in_words": "words" in (ours.kind, theirs.kind),
        "one_unit": bool(ours.units & theirs.units),
        "other_unit": units_differ(ours, theirs),
        "lone_unit": _is_measured(ours) != _is_measured(theirs),
        "magnitudes": min(1, abs(math.log((a.size + _SMALL) / (b.size + _SMALL)))) * (sort != "year"),
        "ages": sort == "year" and abs(a.size - b.size) > _GENERATION,
        "date_same": sum(a.holds(own) and b.holds(other) for own, other in pairs),
        "date_other": min(sum(own.holds(one.quantity) for one in side) for own, side in zip((a, b), lone)) - 1,
        "other_years": sort == "amount" and all(any(one.sort == "year" for one in side) for side in lone),
        "own.alike": math.log(alike[0]),
        "other.alike": math.log(alike[1]),
        "shared_values": math.log1p(len(pairs)),
    }


class _Side:
    """One of two sentences, with how surely each of its words is each word of the other."""

    def __init__(self, chooser: Chooser, match: Match, side: int, number: int) -> None:
        self.passage = own = match.passages[side]
        self.lone = [_value(own, one) for one in match.values.missing[side] if in_prose(own, one)]
        self.table = sureness(match, side)
        weights = [min(w.weight, 7) + 1 if t.tag in CONTENT_TAGS else 1 for t, w in zip(own.tokens, own.words)]
        self._weights = np.array(weights) * chooser.telling[side][number]

    def meaning(self, value: Value) -> np.ndarray:
        """That of the words around it."""
        found = (self._weights * np.exp(-value.distances / _WIDELY)) @ self.passage.meanings
        return found / max(1e-6, float(np.linalg.norm(found)))

    def around(self, own: Value, other: Value) -> dict[str, Any]:
        """How far the words around the one value are said around the other."""
        ours, theirs, weights = own.distances, other.distances, self._weights
        table = self.table * (ours < _FARTHEST)[:, None] * (theirs < _FARTHEST)
        anywhere, apart, found = table.max(axis=1), abs(ours[:, None] - theirs), {}
        for fading in _FADING:
            near = weights * np.exp(-ours / fading)
            near /= near.sum() + 2
            found[f"near_{fading:.0f}"] = near @ (table * np.exp(-apart / fading / 2)).max(axis=1)
            found[f"anywhere_{fading:.0f}"] = near @ anywhere
        return found


def _of_sentences(chooser: Chooser, side: int, both: tuple[int, int], grounds: Grounds) -> dict[str, float]:
    """How alike the two are, beside the sentence's other passages; and how alike their neighbours are."""
    (at, other), shares = both, chooser.shares(side, *both)
    rest = [sum(chooser.shares(side, at, one)) for one in grounds.candidates if one != other]
    sizes = len(chooser.texts[side]), len(chooser.texts[1 - side])
    steps = ((at + way, other + way) for way in (-1, 1) if 0 <= at + way < sizes[0] and 0 <= other + way < sizes[1])
    return {
        "crowd": math.log1p(sum(min(1, one / sum(shares)) ** 2 for one in rest)),
        "own.share": shares[0],
        "other.share": shares[1],
        "lead": sum(shares) - max(rest, default=0),
        "is_chosen": other in grounds.passages,
        "in_step": max((sum(chooser.shares(side, *step)) for step in steps), default=_ALIKE),
    }


def _elsewhere(chooser: Chooser, side: int, both: tuple[int, int], value: Value) -> dict[str, float]:
    """Whether the other text has a sentence's value in another passage, and how much liker that is."""
    others = [sum(chooser.shares(side, both[0], at)) for at in chooser.having(1 - side, value.quantity, both[1])]
    return {"elsewhere": bool(others), "liker": max(others) - sum(chooser.shares(side, *both)) if others else 0}


def _consulted(chooser: Chooser, side: int, both: tuple[int, int], match: Match) -> Iterator[tuple[int, int]]:
    """The other pairs that the columns of one need."""
    (at, other), missing = both, match.values.missing
    yield from ((at + way, other + way) for way in (-1, 1))
    yield from ((at, one) for value in missing[side] for one in chooser.having(1 - side, value, other))
    yield from ((one, other) for value in missing[1 - side] for one in chooser.having(side, value, at))


def _of_pair(chooser: Chooser, side: int, both: tuple[int, int], grounds: Grounds, match: Match) -> Iterator[Rivals]:
    own, other = _Side(chooser, match, side, both[0]), _Side(chooser, match, 1 - side, both[1])
    common = _of_sentences(chooser, side, both, grounds)
    pairs = [(pair[side], pair[1 - side]) for pair in match.values.pairs]
    for a, b in (couple for couple in product(own.lone, other.lone) if _may_vie(*couple)):
        found = common | _of_values(a, b, (own.lone, other.lone), pairs)
        found |= {"meaning": own.meaning(a) @ other.meaning(b)}
        ours = own.around(a, b) | _elsewhere(chooser, side, both, a)
        theirs = other.around(b, a) | _elsewhere(chooser, 1 - side, (both[1], both[0]), b)
        found |= {f"{who}.{name}": x for who, one in (("own", ours), ("other", theirs)) for name, x in one.items()}
        yield Rivals(both[0], a, both[1], b, {name: float(value) for name, value in found.items()})


def _alike(chooser: Chooser, side: int, at: int, grounds: Grounds) -> list[int]:
    """The passages that have values, as the sentence does."""
    chooser.measured(side, ((at, other) for other in grounds.candidates))  # of a long text, they were forgotten
    found = (other for other in grounds.candidates if chooser.values[1 - side][other])
    return [other for other in found if sum(chooser.shares(side, at, other)) >= _ALIKE]


def rivals(chooser: Chooser, side: int, asked: Iterable[tuple[int, Grounds]]) -> Iterator[Rivals]:
    """For the sentences of these numbers."""
    counted = ((at, grounds) for at, grounds in asked if chooser.values[side][at])
    pairs = (((at, other), grounds) for at, grounds in counted for other in _alike(chooser, side, at, grounds))
    while batch := list(islice(pairs, _BATCH)):
        matches = chooser.overlap.matches((both[side], both[1 - side]) for both, _ in batch)
        couples = (math.prod(map(len, values.missing)) for values in matches.values)
        lone = [(*one, match) for one, match, count in zip(batch, matches, couples) if 0 < count <= _MOST_COUPLES]
        chooser.measured(side, (pair for both, _, match in lone for pair in _consulted(chooser, side, both, match)))
        yield from (found for one in lone for found in _of_pair(chooser, side, *one))
