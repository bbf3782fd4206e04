"""A word in the place of its opposite: left and right, red and green. Encoders hardly tell these apart; lexicons do."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ...language.codes import PIVOT
from ...matcher.matcher import Match
from ...matcher.passage import Passage
from ..marks import Mark
from ..systems.models import Model
from .contract import PairBatch, Signal

SYSTEMS = ("hybrid",)
TABLE = Path(__file__).parents[1] / "data" / "opposites.txt"
# Chosen on the true pairs that the judge is trained on.
_SURE, _POSSIBLE = 0.3, 0.2  # the score of a translation that counts; of one that may answer a word
_NEARLY_BEST, _REACH = 0.6, 2  # a share of the best translation's score; words on each side
_TURNING = ("less", "least", "without", "non")
Table = Mapping[str, set[str]]


class Opposed(NamedTuple):
    words: tuple[int, int]
    english: tuple[str, str]


def tabled(couples: Iterable[Iterable[str]]) -> dict[str, set[str]]:
    """Each word's opposites."""
    found: dict[str, set[str]] = {}
    for first, second in couples:
        found.setdefault(first, set()).add(second)
        found.setdefault(second, set()).add(first)
    return found


@cache
def _shipped() -> Table:
    return tabled(map(str.split, TABLE.read_text("utf-8").splitlines()))


def _english(passage: Passage) -> list[dict[str, float]]:
    """What each word may be in English."""
    if passage.lang == PIVOT:
        return [dict.fromkeys(use.forms, 1.0) for use in passage.uses]
    entries = passage.pack.to_english
    return [{word: score for key in use.keys[::-1] for word, score in entries.get(key).items()} for use in passage.uses]


def _unanswered(own: list[dict[str, float]], other: list[dict[str, float]], table: Table) -> Iterator[tuple[int, str]]:
    """The words that surely mean a word of the table, which no word of the other text may mean."""
    possible = {word for options in other for word, score in options.items() if score >= _POSSIBLE}
    for at, options in enumerate(own):
        least = max(_SURE, _NEARLY_BEST * max(options.values(), default=0))
        is_turned = at > 0 and any(own[at - 1].get(word, 0) >= _SURE for word in _TURNING)
        if not is_turned and possible.isdisjoint(sure := [word for word, score in options.items() if score >= least]):
            yield from ((at, word) for word in sure if word in table)


def _in_one_place(match: Match, first: int, second: int) -> bool:
    """They are paired, or a word beside the one is paired with a word beside the other."""
    return any(abs(at - second) <= _REACH for at in match.sides[0].partners_near([first], _REACH))


def facing_opposites(match: Match, table: Table) -> Iterator[Opposed]:
    """None if one text has more negations, since "not long" may well be "short"; nor right after "less"."""
    if len({sum(use.denies for use in passage.uses) for passage in match.passages}) > 1:
        return
    first, second = map(_english, match.passages)
    theirs = list(_unanswered(second, first, table))
    for at, word in _unanswered(first, second, table):
        for other, opposite in theirs:
            if opposite in table[word] and _in_one_place(match, at, other):
                yield Opposed((at, other), (word, opposite))


def marks(match: Match) -> Iterator[Mark]:
    for words in dict.fromkeys(one.words for one in facing_opposites(match, _shipped())):
        first, second = (passage.tokens[at] for passage, at in zip(match.passages, words))
        yield Mark("mistranslation", (first.start, first.end), (second.start, second.end))


def signal(batch: PairBatch, model: Model) -> Signal:
    return Signal(marks=[list(marks(match)) for match in batch.matches])
