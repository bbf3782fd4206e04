"""Edits that leave the words alike, and turn the meaning: "select" to "deselect", "must" to "may", two that swap."""

import re
from collections.abc import Iterator, Sequence
from itertools import product

from rapidfuzz.distance import Postfix

from ...language.analysis import CONTENT_TAGS, Token
from ...matcher.matcher import Match
from ..signals.opposites import marks as opposites
from .changes import Change

_FEW, _SHARED, _STEM = 6, 0.5, 3  # words of a change; the share and the letters of the ending that two words have
_SCALES = (
    "must shall | should | may can might could",
    "all every each | most | some",
    "always | usually often | sometimes | rarely",
    "before | after | during",
    "and | or",
    "with | without",
    "least | most",
)
"""Small words, in English. Those between two bars say the same."""


def _is_another_step(old: Token, new: Token) -> bool:
    for scale in _SCALES:
        steps = [
            [at for at, own in enumerate(scale.split("|")) if (t.gloss or t.key) in own.split()] for t in (old, new)
        ]
        if all(steps) and steps[0] != steps[1]:
            return True
    return False


def _is_turned(old: Token, new: Token) -> bool:
    digits = [re.findall(r"\d+", one.key) for one in (old, new)]
    if all(digits):
        return digits[0] != digits[1] and not (old.tag == new.tag == "NUM")  # the checks know numbers better
    ending = Postfix.similarity(old.lemma, new.lemma)
    return old.key[:2] != new.key[:2] and ending >= max(_STEM, _SHARED * max(len(old.lemma), len(new.lemma)))


def _swapped(old: Sequence[Token], new: Sequence[Token]) -> Iterator[tuple[int, int]]:
    """The items of a list may stand in any order."""
    places = [at for at, (a, b) in enumerate(zip(old, new)) if a.key != b.key]
    if len(old) == len(new) and len(places) == 2:
        first, last = places
        is_swap = (old[first].key, old[last].key) == (new[last].key, new[first].key) and old[first].tag in CONTENT_TAGS
        if is_swap and any(token.tag != "CCONJ" for token in old[first + 1 : last]):
            yield from ((at, at) for at in places)


def reversals(changes: Sequence[Change], between: Match) -> Iterator[tuple[int, int]]:
    """The numbers of an old word and of the new one in its place."""
    both = [passage.tokens for passage in between.passages]
    old, new = both

    def words(places: Sequence[tuple[int, int] | None]) -> list[list[int]]:
        return [[n for n, t in enumerate(own) if at and at[0] <= t.start < at[1]] for own, at in zip(both, places)]

    yield from _swapped(old, new)
    for mark in opposites(between):
        left, entered = words(mark.places)
        yield from product(left, entered)
    for left, entered in map(words, changes):
        if len(left) == len(entered) == 1 and _is_another_step(old[left[0]], new[entered[0]]):
            yield left[0], entered[0]
        elif max(len(left), len(entered)) <= _FEW:
            yield from ((a, b) for a, b in product(left, entered) if _is_turned(old[a], new[b]))
