"""Which quantities of two texts have the same value."""

from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from ..language.values.quantities import Quantity

_ROUNDING = 0.05  # of a converted amount
_YEARS = frozenset(range(1000, 2100))


class Values(NamedTuple):
    """The quantities that answer each other; and for T1 and T2, those whose value the other text lacks."""

    pairs: list[tuple[Quantity, Quantity]]
    missing: tuple[list[Quantity], list[Quantity]]


def _equal(first: list[Quantity], second: list[Quantity]) -> list[tuple[Quantity, Quantity]]:
    """Equal values, each used once. A firm quantity chooses before a weak one, and prefers a firm partner."""
    free: dict[object, list[Quantity]] = {}
    for quantity in sorted(second, key=lambda quantity: quantity.kind == "weak"):
        for value in quantity.values:
            free.setdefault(value, []).append(quantity)
    pairs = []
    for quantity in sorted(first, key=lambda quantity: quantity.kind == "weak"):
        options = [free[value][0] for value in quantity.values if free.get(value)]
        if options:
            pairs.append((quantity, other := min(options, key=lambda option: option.first)))
            for value in other.values:
                free[value].remove(other)
    return pairs


def _numbers(quantity: Quantity) -> list[float]:
    return [value for value in quantity.values if not isinstance(value, str)]


def _stands_for(own: Quantity, other: Quantity) -> bool:
    """The same amount in metric units; a year or decade by its last digits; the 1800s as the 19th century."""
    years = [value for value in _numbers(own) if value in _YEARS]
    return any(
        any(abs(value - metric) <= _ROUNDING * metric for metric in own.metric)
        or any(value == year % 100 or (year % 100 == 0 and value == year // 100 + 1) for year in years)
        for value in _numbers(other)
    )


def _equivalent(ours: list[Quantity], theirs: list[Quantity]) -> Iterator[tuple[Quantity, Quantity]]:
    """Among those left over, where the first is written another way. 10.15 may be the two numbers of 10:15."""
    free = list(theirs)
    for own in ours:
        clocks = [divmod(round(100 * value), 100) for value in _numbers(own) if 0 < value < 24 and value % 1]
        halves = (
            both for both in pairwise(free) if any(a in both[0].values and b in both[1].values for a, b in clocks)
        )
        for other in next(halves, None) or list(islice((one for one in free if _stands_for(own, one)), 1)):
            free.remove(other)
            yield own, other


def match_values(first: list[Quantity], second: list[Quantity]) -> Values:
    """Two weak quantities are no pair, and a weak one is never missing."""
    pairs = [pair for pair in _equal(first, second) if not pair[0].kind == pair[1].kind == "weak"]

    def left(side: int) -> list[Quantity]:
        used = {pair[side] for pair in pairs}
        return [one for one in (first, second)[side] if one.kind != "weak" and one not in used]

    if (ours := left(0)) and (theirs := left(1)):
        pairs += _equivalent(ours, theirs)
        pairs += [(own, other) for other, own in _equivalent(left(1), left(0))]
    return Values(pairs, (left(0), left(1)))
