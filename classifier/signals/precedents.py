"""What a memory has seen of each word, and a term that stands in the place of another."""

from bisect import bisect
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...language.analysis import CONTENT_TAGS
from ...matcher.matcher import Match
from ...matcher.memories.counts import Rendering
from ...matcher.memories.evidence import Evidence, Seen
from ...matcher.memories.memory import Bitext
from ...matcher.passage import Passage
from ..marks import Mark, Place, facing
from ..systems.models import Model
from ..verdict import quoted
from .contract import PairBatch, Signal

SYSTEMS = ()  # no model is fitted on it: `classifier/memory` weighs it, where there is a memory
_NEARLY_ALWAYS, _MOSTLY, _FEWEST = 0.7, 0.5, 3  # shares of a word's entries; entries
_LEAST_STRENGTH, _ONE_PRECEDENT = 0.6, 0.5  # of a mark; the most support that one entry gives


class Habit(NamedTuple):
    """A word of a pair, which `of` other entries have. Most of them give it a `usual` rendering that this one lacks."""

    place: Place
    word: int
    usual: Rendering
    of: int

    @property
    def share(self) -> float:
        return self.usual.entries / self.of


def is_content(passage: Passage, place: Place) -> bool:
    at = bisect(passage.tokens, place[0], key=lambda token: token.end)
    return at < len(passage.tokens) and passage.tokens[at].tag in CONTENT_TAGS


def broken_habits(bitext: Bitext, evidence: Evidence, passage: Passage, side: int, least: float) -> Iterator[Habit]:
    seen, theirs = evidence.sides[side], evidence.sides[1 - side].words
    for at in np.flatnonzero((seen.surprise > 0) & (seen.support <= _ONE_PRECEDENT) & (seen.df >= _FEWEST)).tolist():
        place, word, df = seen.places[at], int(seen.words[at]), int(seen.df[at])
        for usual in bitext.sides[side].renderings(word) if is_content(passage, place) else ():
            if usual.word not in theirs and usual.entries >= max(_FEWEST, least * df):
                yield Habit(place, word, usual, df)


def _marks(bitext: Bitext, evidence: Evidence, match: Match) -> Iterator[Mark]:
    source = bitext.source
    habits = [
        list({one.word: one for one in broken_habits(bitext, evidence, passage, side, least)}.values())
        for side, passage in enumerate(match.passages)
        for least in [_NEARLY_ALWAYS if side == source else _MOSTLY]
    ]
    for both in facing(match, *([one.place for one in own] for own in habits)):
        first, second = chosen = [own[at] for own, at in zip(habits, both)]
        word, stray = (match.passages[side].text[slice(*chosen[side].place)] for side in (source, 1 - source))
        usual, meant = (bitext.sides[1 - side].forms(chosen[side].usual.word)[0] for side in (source, 1 - source))
        counts = f"in {chosen[source].usual.entries:,} of {chosen[source].of + 1:,} strings"
        names = [quoted(one, "inconsistent") for one in (word, usual, stray, meant)]
        strength = _LEAST_STRENGTH + (1 - _LEAST_STRENGTH) * min(first.share * second.share, 1)
        message = "{} is {} {counts}; {} stands for {}".format(*names, counts=counts)
        yield Mark("inconsistent", first.place, second.place, round(strength, 2), message)


def _by_token(seen: Seen, passage: Passage) -> np.ndarray:
    """Each token's support and surprise. A compound is as doubtful as its worst part."""
    starts, ends = np.array(seen.places, int).reshape(-1, 2).T
    first = ends.searchsorted([one.start for one in passage.tokens], "right").tolist()
    last = starts.searchsorted([one.end for one in passage.tokens]).tolist()
    support, surprise = seen.support.tolist(), seen.surprise.tolist()
    return np.array([(min(support[a:b], default=0), max(surprise[a:b], default=0)) for a, b in zip(first, last)])


def signal(batch: PairBatch, model: Model) -> Signal:
    if not (bitext := batch.resources.bitext):
        return Signal()
    found = list(zip(batch.evidence, batch.matches))
    support, surprise = np.concatenate(
        [_by_token(*both) for one, own in found for both in zip(one.sides, own.passages)]
    ).T
    twins = np.array([one.twins for one in batch.evidence], float)
    return Signal({"twin": twins}, [list(_marks(bitext, *both)) for both in found], support=support, surprise=surprise)
