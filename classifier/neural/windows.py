"""What the judge is shown of a pair: short windows, in which a value that both texts have is written alike."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...language.values.literals import ARGUMENT_NUMBER
from ...matcher.matcher import Match
from ...matcher.sentences.groups import SentenceGroups
from ...matcher.values import units_differ
from ..checks.amounts import whole_value
from ..marks import Place
from ..pairs import Rewritten, rewritten

# In English characters of both texts together. Chosen on the tuning part of benchmarks/errors.py.
_SHORT, _LONGEST = 400, 2000


class Window(NamedTuple):
    """A part of T1 and of T2. Whatever they hold outside the places that are `judged` is there as context."""

    texts: Sequence[Rewritten]
    judged: Sequence[Place | None]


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


def _parts(match: Match, sentences: SentenceGroups) -> Iterator[tuple[Sequence[Place], Sequence[Place | None]]]:
    """What is shown and what is judged. A lone sentence is shown beside what is most like it, which may say it too."""
    size = sum(len(passage.text) / passage.pack.length_ratio for passage in match.passages)
    if size <= _SHORT or (size <= _LONGEST and min(map(len, sentences.spans)) == 1):
        yield (whole := [(0, len(passage.text)) for passage in match.passages]), whole
        return
    yield from ((places, places) for places in map(sentences.places, sentences.groups))
    for side in (0, 1):
        for number in sentences.lone(side):
            own, (other, neighbour) = sentences.spans[side][number], sentences.context(side, number)
            ours = (min(*own, *neighbour), max(*own, *neighbour)) if neighbour else own
            yield ((other, ours), (None, own)) if side else ((ours, other), (own, None))


def windows(match: Match, sentences: SentenceGroups) -> list[Window]:
    """Every word of both texts is judged in one."""
    respelt, texts = respellings(match), [passage.text for passage in match.passages]
    return [Window([*map(rewritten, texts, respelt, shown)], judged) for shown, judged in _parts(match, sentences)]
