"""What a cached verdict or report rests on in a memory, so that it outlives the memory's other changes."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from ...classifier.memory.citing import may_cite
from ...classifier.memory.voting import translated
from ...classifier.memory.weighing import ASKED_FROM, MOST_RELIEF
from ...classifier.pairs import Pair
from ...matcher.memories.evidence import Evidence
from ...matcher.memories.memory import Bitext
from ..project.cache import digest
from ..report import Report

DOUBTED = 1 / (1 + math.exp(MOST_RELIEF) * (1 / ASKED_FROM - 1)) - 0.001
"""Under this score no other language has voted on a pair, and no finding quotes a count."""


def _habits(bitext: Bitext, evidence: Evidence) -> Iterator[object]:
    """The counts and the words that a finding may quote."""
    for side, other, seen in zip(bitext.sides, bitext.sides[::-1], evidence.sides):
        for at in np.flatnonzero(seen.surprise):
            usual = (one for one in side.renderings(seen.words[at]) if 2 * one.entries >= seen.df[at])
            yield from ((int(seen.df[at]), one.entries, other.forms(one.word)[0]) for one in usual)


def _ballot(bitext: Bitext, texts: Sequence[str]) -> list[object]:
    return [(other.langs, wholes) for other, wholes in translated(bitext, texts[bitext.source])]


def pair_stamps(bitext: Bitext, pairs: Sequence[Pair]) -> list[tuple[bytes, bytes]]:
    """For each, what it rests on if its score is under `DOUBTED`, and if it is not."""
    found = bitext.evidence([(one.t1, one.t2) for one in pairs], [one.as_written for one in pairs])
    return [
        (own.digest(), digest(own.digest(), *_habits(bitext, own), _ballot(bitext, pair.as_written)))
        for pair, own in zip(pairs, found)
    ]


def report_stamp(bitext: Bitext, report: Report, earlier: Sequence[str] = ()) -> list[str]:
    """The version of its languages' entries; and what it rests on in those, and in other languages'.

    The `earlier` stamp saves work if it is of this version.
    """
    both = [((s.t1.text, s.t2.text), s.score >= DOUBTED) for s in report.segments if s.t1 and s.t2 and s.is_prose]
    if earlier and earlier[0] == str(bitext.version):
        counts = earlier[1]
    elif any(one.t1 and one.t2 and one.is_prose and may_cite(one.findings) for one in report.segments):
        counts = str(bitext.version)  # any entry may be one to cite
    else:
        found = zip(bitext.evidence([texts for texts, _ in both]), (is_doubted for _, is_doubted in both))
        counts = digest(*(digest(one.digest(), *(_habits(bitext, one) if more else ())) for one, more in found)).hex()
    return [str(bitext.version), counts, digest([_ballot(bitext, texts) for texts, more in both if more]).hex()]
