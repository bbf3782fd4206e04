"""Which quantities of two texts have the same value."""

from collections.abc import Iterator
from itertools import islice, pairwise, product
from typing import NamedTuple

from ..language.values.quantities import Quantity
from ..language.values.units import AFTERNOON, METRIC, Unit, converted

_ROUNDING, _WHOLE_ROUNDING = 0.05, 0.2  # of a converted amount; and of one that is rounded to a whole number
_CALENDAR, _BINARY = 0.08, 0.1  # a fortnight is fifteen days, and a kilobyte may have 1,024 bytes
_CHOICES = 5  # among equal numbers
_YEARS = frozenset(range(1000, 2100))


class Values(NamedTuple):
    """The quantities that answer each other; and for T1 and T2, those whose value the other text lacks."""

    pairs: list[tuple[Quantity, Quantity]]
    missing: tuple[list[Quantity], list[Quantity]]


def units_differ(own: Quantity, other: Quantity) -> bool:
    """Whether the same number would be another amount. A length of time is often a word beside a date or an age."""
    both = list(product(own.units, other.units))
    if not both or any(a == b or (a.kind == b.kind and a.size == b.size != 0) for a, b in both):
        return False
    return any(a.kind == b.kind or not {a.kind, b.kind} & {"duration", "clock"} for a, b in both)


def _equal(first: list[Quantity], second: list[Quantity]) -> list[tuple[Quantity, Quantity]]:
    """Equal values, each used once. A firm quantity chooses before a weak one, and prefers a firm partner."""
    free: dict[object, list[Quantity]] = {}
    for quantity in sorted(second, key=lambda quantity: quantity.kind == "weak"):
        for value in quantity.values:
            free.setdefault(value, []).append(quantity)
    pairs = []
    for quantity in sorted(first, key=lambda quantity: quantity.kind == "weak"):
        options = [one for value in quantity.values for one in free.get(value, [])[:_CHOICES]]
        if options:
            pairs.append((quantity, other := min(options, key=lambda one: (units_differ(quantity, one), one.first))))
            for value in other.values:
                free[value].remove(other)
    return pairs


def _numbers(quantity: Quantity) -> list[float]:
    return [value for value in quantity.values if not isinstance(value, str)]


def _is_near(amount: float, value: float, unit: Unit, into: Unit) -> bool:
    if unit.kind == "temperature":
        return abs(amount - value) <= 1
    if unit.is_imperial != into.is_imperial:
        whole = min(0.5, _WHOLE_ROUNDING * amount) if value % 1 == 0 else 0
        return abs(amount - value) <= max(_ROUNDING * amount, whole)
    is_calendar = unit.kind == "duration" and min(unit.size, into.size) > 3600
    share = _CALENDAR if is_calendar else 0.02 if unit.kind == "volume" else 0
    return abs(amount - value) <= (_BINARY if unit.kind == "digital" else share + 1e-3) * amount


def _converts(parts: tuple[Quantity, ...], other: Quantity) -> bool:
    """Whether one amount, or two such as 6 feet 2 inches, come to the other. Its unit may be unknown to us."""
    for units in product(*(part.units for part in parts)):
        for into in other.units or (METRIC if units[0].is_imperial else ()):
            if into.size and all(unit.kind == into.kind for unit in units) and units != (into,):
                for values in product(*map(_numbers, parts)):
                    amount = sum(converted(value, unit, into) for value, unit in zip(values, units))
                    if any(_is_near(amount, value, units[0], into) for value in _numbers(other)):
                        return True
    return False


def _stands_for(own: Quantity, other: Quantity) -> bool:
    """An amount in other units; a year by its last digits; the 1800s as the 19th century; 15 as 3 p.m.; ½ as 50%."""
    years = [
        value
        for value in _numbers(own)
        if value in _YEARS and not any(one.size for one in own.units if one.kind != "duration")
    ]
    is_time = AFTERNOON in own.units | other.units or (_has(own, "hour") and not _has(other, "hour"))
    return _converts((own,), other) or any(
        any(value == year % 100 or (year % 100 == 0 and value == year // 100 + 1) for year in years)
        or (is_time and 0 < value < 12 and value + 12 in own.values)
        or (_has(other, "percent") and not own.units and value < 100 and round(value / 100, 6) in own.values)
        for value in _numbers(other)
    )


def _has(quantity: Quantity, unit: str) -> bool:
    return any(one.name == unit for one in quantity.units)


def _is_split(own: Quantity, parts: tuple[Quantity, Quantity]) -> bool:
    """10.15 may be the two numbers of 10:15; 3/4 those of "3 of 4", or the 4th of March; 1.88 m is 6 feet 2 inches."""
    if parts[1].first - parts[0].last > 4:
        return False
    values = [value for value in _numbers(own) if 0 < value < 24 and value % 1]
    a, b = ([*_numbers(part), *(int(v[1:]) for v in part.values if isinstance(v, str))] for part in parts)
    clocks = [divmod(round(100 * value), 100) for value in values]
    clocks += [divmod(round(10 * value), 10) for value in values if parts[1].start - parts[0].end == 1]  # 9·2
    is_ratio = any(round(min(x, y) / max(x, y), 6) in values for x in a for y in b if x > 0 and y > 0)
    return is_ratio or any(hour in a and minute in b for hour, minute in clocks) or _converts(parts, own)


def _equivalent(ours: list[Quantity], theirs: list[Quantity]) -> Iterator[tuple[Quantity, Quantity]]:
    """Among those left over, where the first is written another way."""
    free = list(theirs)
    for own in ours:
        halves = (both for both in pairwise(free) if _is_split(own, both))
        for other in next(halves, None) or list(islice((one for one in free if _stands_for(own, one)), 1)):
            free.remove(other)
            yield own, other


def _with_shared_units(found: list[Quantity]) -> dict[Quantity, Quantity]:
    """A unit may stand after a range: 2 to 4 inches."""
    ranges = ((a, b) for a, b in pairwise(found) if not a.units and b.first - a.last <= 2)
    return {first: first._replace(units=second.units) for first, second in ranges}


def match_values(first: list[Quantity], second: list[Quantity]) -> Values:
    """Two weak quantities are no pair, and a weak one is never missing."""
    if all(one.kind == "weak" for one in (*first, *second)):
        return Values([], ([], []))
    pairs = [pair for pair in _equal(first, second) if not pair[0].kind == pair[1].kind == "weak"]

    def left(side: int) -> list[Quantity]:
        used = {pair[side] for pair in pairs}
        return [one for one in (first, second)[side] if one.kind != "weak" and one not in used]

    for side in (0, 1) if left(0) and left(1) else ():
        shared = _with_shared_units((first, second)[side])
        ours = {shared.get(one, one): one for one in left(side)}
        found = _equivalent(list(ours), left(1 - side))
        pairs += [(other, ours[own]) if side else (ours[own], other) for own, other in found]
    return Values(pairs, (left(0), left(1)))
