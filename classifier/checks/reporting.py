"""Make findings from places in the two texts."""

from collections.abc import Iterator, Sequence

from ...matcher.matcher import Match
from ..verdict import Finding, Words

Place = tuple[int, int]
_LONGEST_QUOTE, _CHOICES = 60, 20
_BARE = ("number", "date", "unit", "placeholder", "link", "code")


def _quoted(words: Words, kind: str) -> str:
    text = " ".join(words.text.split())
    text = text if len(text) <= _LONGEST_QUOTE else f"{text[: _LONGEST_QUOTE // 2]}…{text[-_LONGEST_QUOTE // 2 :]}"
    return text if kind in _BARE else f'"{text}"'


def described(kind: str, score: float, t1: Words | None, t2: Words | None) -> Finding:
    """A finding with its plain line."""
    shown = [_quoted(words, kind) for words in (t1, t2) if words]
    message = " against ".join(shown) if len(shown) == 2 else f"{shown[0]} has no counterpart"
    return Finding(kind, round(score, 4), message, t1, t2)


def finding(match: Match, kind: str, first: Place | None, second: Place | None, score: float = 1.0) -> Finding:
    places = zip(match.passages, (first, second))
    t1, t2 = (place and Words(*place, passage.text[slice(*place)]) for passage, place in places)
    return described(kind, score, t1, t2)


def facing(match: Match, ours: Sequence[Place], theirs: Sequence[Place]) -> Iterator[tuple[int, int]]:
    """Pair off places of T1 and of T2, by their numbers: in order if they are as many, and else the nearest."""
    if len(ours) == len(theirs) or len(ours) * len(theirs) > _CHOICES**2:
        yield from zip(range(len(ours)), range(len(theirs)))
        return
    sizes, taken = [len(passage.text) for passage in match.passages], (set(), set())
    gaps = ((abs(a[0] / sizes[0] - b[0] / sizes[1]), i, j) for i, a in enumerate(ours) for j, b in enumerate(theirs))
    for _, i, j in sorted(gaps):
        if i not in taken[0] and j not in taken[1]:
            taken[0].add(i)
            taken[1].add(j)
            yield i, j
