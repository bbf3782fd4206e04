"""Which quantities of two texts have the same value."""

from typing import NamedTuple

from ..language.numbers import Quantity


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


def match_values(first: list[Quantity], second: list[Quantity]) -> Values:
    """Two weak quantities are no pair, and a weak one is never missing."""
    pairs = [pair for pair in _equal(first, second) if not pair[0].kind == pair[1].kind == "weak"]
    paired = [{pair[side] for pair in pairs} for side in (0, 1)]
    ours, theirs = (
        [q for q in own if q.kind != "weak" and q not in used] for own, used in zip((first, second), paired)
    )
    return Values(pairs, (ours, theirs))
