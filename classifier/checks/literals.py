"""Links, code, placeholders, versions and identifiers that a translation did not keep."""

from collections.abc import Iterator

from rapidfuzz.distance import Indel

from ...language.values.literals import Literal, without_literals
from ...language.words.tokens import normalize
from ...matcher.matcher import Match
from ..marks import Mark, facing

_FINDINGS = {"placeholder": "placeholder", "link": "link", "code": "code", "version": "number", "identifier": "code"}
_MUST_BE_KEPT = ("placeholder", "link", "code")
"""Of the other kinds, one on one side only may have been put in words."""
_ALIKE = 0.5  # two identifiers that are less so may be two names for one thing


def _lacking(match: Match, side: int, kind: str) -> list[Literal]:
    """Code may have lost its backticks and so its case, and a language may repeat what another says once."""
    other = match.passages[1 - side]
    values, text = {one.value for one in other.literals if one.kind == kind}, normalize(other.text)
    found = [one for one in match.passages[side].literals if one.kind == kind and one.value not in values]
    if kind in ("code", "identifier"):
        found = [one for one in found if not _is_within(one.value, text)]
    if kind == "identifier" and found:
        squeezed = text.replace("-", "").replace(" ", "").casefold()
        found = [one for one in found if not _is_within(one.value.replace("-", "").casefold(), squeezed, "0123456789")]
    if kind == "code" and found:
        prose = normalize(without_literals(other.text, other.literals)).casefold()
        found = [one for one in found if not _is_within(one.value.casefold(), prose)]
    return list({one.value: one for one in found[::-1]}.values())[::-1]


def _is_within(value: str, text: str, continuing: str = "abcdefghijklmnopqrstuvwxyz0123456789_") -> bool:
    at = text.find(value)
    while at >= 0 and any(text[n] in continuing for n in (at - 1, at + len(value)) if 0 <= n < len(text)):
        at = text.find(value, at + 1)
    return at >= 0


def changed_literals(match: Match, but: str = "") -> Iterator[Mark]:
    """Of every kind `but` one."""
    for kind in sorted({one.kind for passage in match.passages for one in passage.literals} - {but}):
        ours, theirs = _lacking(match, 0, kind), _lacking(match, 1, kind)
        places = [[(one.start, one.end) for one in side] for side in (ours, theirs)]
        pairs = dict(facing(match, *places))
        for i, j in pairs.items():
            if kind != "identifier" or Indel.normalized_similarity(ours[i].value, theirs[j].value) >= _ALIKE:
                yield Mark(_FINDINGS[kind], places[0][i], places[1][j])
        if kind in _MUST_BE_KEPT:
            yield from (Mark(kind, one, None) for i, one in enumerate(places[0]) if i not in pairs)
            yield from (Mark(kind, None, one) for j, one in enumerate(places[1]) if j not in pairs.values())
