"""The days of the week that a text names."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from ..analysis import Token
from ..codes import PIVOT
from ..locales import locale

_MOST_WORDS, _SHORTEST_STEM = 3, 6  # a name of this many bytes is known under any ending


class Weekday(NamedTuple):
    start: int
    end: int
    number: int


@cache
def _stems(lang: str) -> tuple[str, ...]:
    return tuple(sorted((name for name in locale(lang).weekdays if len(name.encode()) >= _SHORTEST_STEM), key=len))


@cache
def _beginnings(lang: str) -> frozenset[str]:
    return frozenset(name[:end] for name in locale(lang).weekdays for end in range(1, len(name)))


def _number(words: Sequence[Token], lang: str) -> int | None:
    names, written = locale(lang).weekdays, "".join(word.key for word in words)
    if written in names or len(words) > 1:
        return names.get(written)
    stems = [stem for stem in _stems(lang) if written.startswith(stem)] if written.startswith(_stems(lang)) else ()
    return names.get(stems[-1] if stems else words[0].lemma, locale(PIVOT).weekdays.get(words[0].gloss))


def may_start_weekday(word: Token, lang: str) -> bool:
    return word.key in _beginnings(lang) or _number([word], lang) is not None


def weekdays(words: Sequence[Token], lang: str, starts: Iterable[int]) -> Iterator[Weekday]:
    """`starts` are the words to try."""
    done = 0
    for at in starts:
        for end in range(min(len(words), at + _MOST_WORDS), at, -1) if at >= done else ():
            if (number := _number(words[at:end], lang)) is not None:
                done = end
                yield Weekday(words[at].start, words[end - 1].end, number)
                break
