"""What the judge is shown of a pair: short pieces, in which a value that both texts have is written alike."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...language.values.literals import ARGUMENT_NUMBER
from ...matcher.matcher import Match
from ...matcher.sentences.groups import SentenceGroups
from ...matcher.values import units_differ
from ..checks.amounts import whole_value

Place = tuple[int, int]
# In English characters of both texts together. Chosen on the tuning part of benchmarks/errors.py.
_SHORT, _LONGEST = 400, 2000


class Piece(NamedTuple):
    """The places of a part of T1 and of T2. Where `only` is given, the rest is there as context for that place."""

    places: tuple[Place, Place]
    only: tuple[int, Place] | None = None


class Shown(NamedTuple):
    """A text for the judge, and for each of its characters the offsets that it stands for."""

    text: str
    starts: np.ndarray
    ends: np.ndarray


def _digits(text: str) -> list[str]:
    return sorted(re.findall(r"\d+|[¼-¾⅐-⅞]", re.sub(r"(?<=\d)[\s.,'](?=\d{3}(?!\d))", "", text)))


def respellings(match: Match) -> tuple[dict[Place, str], dict[Place, str]]:
    """For each text, the values to write as the other does. A model cannot tell that 10 miles are 16 kilometres."""
    couples: list[list[Place]] = []
    for pair in sorted(match.values.pairs, key=lambda pair: pair[0].start):
        if not (pair[0].values & pair[1].values and units_differ(*pair)):
            places = [whole_value(passage, one)[0] for passage, one in zip(match.passages, pair)]
            if couples and any(a[0] < b[1] and b[0] < a[1] for a, b in zip(couples[-1], places)):
                places = [(min(a[0], b[0]), max(a[1], b[1])) for a, b in zip(couples.pop(), places)]
            couples.append(places)
    first, second = ({one.span(): "" for one in ARGUMENT_NUMBER.finditer(own.text)} for own in match.passages)
    found = first, second
    for places in couples:
        texts = [passage.text[slice(*place)] for passage, place in zip(match.passages, places)]
        sides = list(zip(match.passages, places, match.values.missing))
        inside = [[one for one in own.quantities if start <= one.start < end] for own, (start, end), _ in sides]
        is_whole = all(one not in missing for found_inside, (*_, missing) in zip(inside, sides) for one in found_inside)
        with_units = {any(unit.kind != "clock" for one in side for unit in one.units) for side in inside}
        is_date = any(whole_value(own, side[0])[1] for own, side in zip(match.passages, inside))
        is_alike = is_date or len(with_units) == 1
        if is_whole and is_alike and all(map(_digits, texts)) and _digits(texts[0]) != _digits(texts[1]):
            kept = min((0, 1), key=lambda side: (match.passages[side].lang != "en", texts[side]))
            found[1 - kept][places[1 - kept]] = texts[kept]
    return found


def shown(text: str, place: Place, respelt: dict[Place, str]) -> Shown:
    parts, starts, ends, at = [], [], [], place[0]
    for (start, end), new in (*sorted(respelt.items()), ((place[1], place[1]), "")):
        if at <= start and end <= place[1]:
            parts += [text[at:start], new]
            starts += [*range(at, start), *[start] * len(new)]
            ends += [*range(at + 1, start + 1), *[end] * len(new)]
            at = end
    return Shown("".join(parts), np.array(starts), np.array(ends))


def _hull(places: Sequence[Place]) -> Place:
    return min(start for start, _ in places), max(end for _, end in places)


def _by_sentence(sentences: SentenceGroups) -> Iterator[Piece]:
    """A sentence without a counterpart is shown beside what is most like it, in case that says it too."""
    for group in sentences.groups:
        yield Piece(sentences.places(group))
    for side in (0, 1):
        for number in sentences.lone(side):
            own, (other, neighbour) = sentences.spans[side][number], sentences.context(side, number)
            ours = _hull([own, neighbour]) if neighbour else own
            yield Piece((other, ours) if side else (ours, other), (side, own))


def pieces(match: Match, sentences: SentenceGroups) -> list[Piece]:
    """Every word of both texts is judged in one."""
    size = sum(len(passage.text) / passage.pack.length_ratio for passage in match.passages)
    if size <= _SHORT or (size <= _LONGEST and min(map(len, sentences.spans)) == 1):
        return [Piece(((0, len(match.passages[0].text)), (0, len(match.passages[1].text))))]
    return list(_by_sentence(sentences))
