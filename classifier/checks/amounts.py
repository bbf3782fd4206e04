"""Numbers, dates, times and units that were changed. They are compared by value."""

import re
from collections.abc import Iterator, Sequence

from ...language.values.quantities import Quantity
from ...language.values.weekdays import Weekday, weekdays
from ...matcher.matcher import Match
from ...matcher.pairing import MATCHED
from ...matcher.passage import Passage
from ...matcher.values import units_differ
from ..marks import Mark, Place, facing

_IN_A_DATE = re.compile(r"[\s.,/:-]{0,2}(?:\w{1,2}\s)?")  # what may stand between two parts of one
_DECIMAL = re.compile(r"\d+[.,]\d+")


def _is_month(quantity: Quantity) -> bool:
    return any(isinstance(value, str) for value in quantity.values)


def _is_time(quantity: Quantity) -> bool:
    return _is_month(quantity) or any(unit.kind == "clock" for unit in quantity.units)


def whole_value(passage: Passage, quantity: Quantity) -> tuple[Place, bool]:
    """The offsets of the date, time or ratio that a quantity is a part of, or its own; and whether it is a date."""
    found, text = passage.quantities, passage.text
    first = last = found.index(quantity)

    def joins(a: Quantity, b: Quantity) -> bool:
        return "weak" not in (a.kind, b.kind) and (a.end >= b.start or bool(_IN_A_DATE.fullmatch(text, a.end, b.start)))

    while first and joins(found[first - 1], found[first]):
        first -= 1
    while last + 1 < len(found) and joins(found[last], found[last + 1]):
        last += 1
    run = found[first : last + 1]
    place = run[0].start, max(one.end for one in run)
    if len(run) <= 5 and (any(map(_is_time, run)) or re.fullmatch(r"\d\d?:\d\d", text[slice(*place)])):
        return place, True
    return place if re.fullmatch(r"\d+[/:]\d+", text[slice(*place)]) else (quantity.start, quantity.end), False


def _changed(match: Match, pair: Sequence[Quantity], kind: str = "number") -> Mark:
    (first, is_date), (second, is_too) = map(whole_value, match.passages, pair)
    return Mark("date" if is_date and is_too else kind, first, second)


def in_prose(passage: Passage, quantity: Quantity) -> bool:
    """Digits in an address or a placeholder are no amount. Those of an identifier may be one in the other text."""
    hidden = (one for one in passage.literals if one.kind not in ("identifier", "version"))
    return not any(one.start < quantity.end and quantity.start < one.end for one in hidden)


def _count_the_same(match: Match, ours: Quantity, theirs: Quantity) -> bool:
    """Whether two numbers have one unit, or stand before two words that answer each other."""
    if ours.units and theirs.units:
        return bool(ours.units & theirs.units)
    side, after = match.sides[0], ours.last + 1
    if after >= len(side.partner) or match.passages[0].tokens[after].tag not in ("NOUN", "ADJ"):
        return False
    return side.partner[after] == theirs.last + 1 and side.strength[after] >= 2 * MATCHED


def _other_values(match: Match) -> Iterator[Mark]:
    """Each text must have a value that the other lacks. Numbers in words are vaguer, and must stand in one place."""
    if not all(match.values.missing):
        return
    left = [[one for one in side if in_prose(own, one)] for own, side in zip(match.passages, match.values.missing)]
    for belongs in (_is_month, lambda one: one.kind == "digits"):
        ours, theirs = ([one for one in side if belongs(one)] for side in left)
        for i, j in facing(match, *([(one.start, one.end) for one in side] for side in (ours, theirs))):
            yield _changed(match, (ours[i], theirs[j]), "unit" if units_differ(ours[i], theirs[j]) else "number")
            left[0].remove(ours[i])
            left[1].remove(theirs[j])
    for own in left[0]:
        if other := next(
            (one for one in left[1] if "month" not in (own.kind, one.kind) and _count_the_same(match, own, one)), None
        ):
            yield _changed(match, (own, other))


def _is_label(match: Match, pair: Sequence[Quantity]) -> bool:
    """Whether two decimals name something: they follow a noun, or both keep a point and count no noun."""
    sides = [(own.tokens, one.first) for own, one in zip(match.passages, pair)]
    follows = any(at and (tokens[at - 1].is_name or tokens[at - 1].tag in ("NOUN", "PROPN")) for tokens, at in sides)
    counts = all(at + 1 < len(tokens) and tokens[at + 1].tag == "NOUN" for tokens, at in sides)
    has_points = all("." in tokens[at].text for tokens, at in sides)
    return not any(one.units for one in pair) and (follows or (has_points and not counts))


def _equal_but_for_their_form(match: Match) -> Iterator[Mark]:
    """5 MB is not 5 GB, and Python 3.10 is not Python 3.1."""
    for pair in match.values.pairs:
        if pair[0].values & pair[1].values and all(map(in_prose, match.passages, pair)):
            written = [own.text[one.start : one.end] for own, one in zip(match.passages, pair)]
            if units_differ(*pair):
                yield _changed(match, pair, "unit")
            elif (
                len(written[0]) != len(written[1]) and all(map(_DECIMAL.fullmatch, written)) and _is_label(match, pair)
            ):
                yield _changed(match, pair)


def _weekdays(passage: Passage) -> list[Weekday]:
    starts = [at for at, use in enumerate(passage.uses) if use.may_be_weekday]
    return list(weekdays(passage.tokens, passage.lang, starts))


def changed_weekdays(match: Match) -> Iterator[Mark]:
    if not (first := _weekdays(match.passages[0])):
        return
    second = _weekdays(match.passages[1])
    ours, theirs = (
        [(day.start, day.end) for day in own if day.number not in {one.number for one in other}]
        for own, other in ((first, second), (second, first))
    )
    yield from (Mark("date", ours[i], theirs[j]) for i, j in facing(match, ours, theirs))


def changed_amounts(match: Match) -> list[Mark]:
    return list(dict.fromkeys([*_equal_but_for_their_form(match), *_other_values(match)]))
