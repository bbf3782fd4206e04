"""A number that was changed."""

from ...matcher.matcher import Match
from ...matcher.values import match_values


def has_changed_number(match: Match) -> bool:
    """Whether each text has digits whose value the other lacks."""
    found = [passage.quantities for passage in match.passages]
    return all(found) and all(any(one.kind == "digits" for one in side) for side in match_values(*found).missing)
