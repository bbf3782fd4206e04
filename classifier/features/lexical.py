"""The features of `lexical`: for each text, how much of it the other lacks, of what kind, and how it stands."""

import math

import numpy as np

from ...matcher.matcher import Match
from .extra_words import TAG_NUMBERS, Coverage, Profile

CONFLICTS = slice(-4, -1)
"""The columns on unmatched numbers and negation, which the entailment model often overlooks."""
_KINDS = [TAG_NUMBERS[tag] for tag in ("PROPN", "NOUN", "ADJ", "VERB", "ADV", "ADP", "CCONJ")]


def heaviest_run(gains: np.ndarray) -> float:
    """The largest sum of neighbouring values, or 0."""
    totals = gains.cumsum()
    return max(0.0, float((totals - np.minimum.accumulate(np.minimum(totals, 0))).max()))


def _side(own: Profile, extra: np.ndarray, score: float, characters: int) -> list[float]:
    weighted, total = extra * own.weight, float(own.weight.sum())
    highest = [*np.sort(extra[own.content]).tolist()[:-5:-1], 0, 0, 0, 0]
    by_tag = np.bincount(own.tags.astype(int), own.lost, len(TAG_NUMBERS))[_KINDS].tolist()
    missing = [quantity.kind for quantity in own.side.missing]
    lost, odd = float(own.lost.sum()), float(weighted.sum())
    amounts = [
        lost,
        odd,
        heaviest_run(weighted - 0.25 * own.weight),
        heaviest_run(weighted - 0.5 * own.weight),
        heaviest_run(own.lost - 0.5 * own.weight),
        float(own.run_lost.max()),
        float(own.lost @ (own.names * (own.side.strength < 0.4))),
        float(weighted @ own.names),
        float(own.content @ (own.side.strength < 0.3)),
        *by_tag,
        missing.count("words"),
        missing.count("month"),
        float(own.negations.sum()),
        total,
        len(extra),
        characters,
    ]
    return [*map(math.log1p, amounts), *highest[:4], lost / total, odd / total, score, "digits" in missing]


def pair_features(match: Match, coverage: Coverage) -> np.ndarray:
    """One row for T1 and one for T2, alike in form, so that swapping the texts swaps the rows."""
    first, second = profiles = coverage.profiles
    remainders = [profile.lost @ profile.side.meanings for profile in profiles]
    sizes = [math.sqrt(vector @ vector) + 0.3 for vector in remainders]
    shared = [
        bool(first.side.missing and second.side.missing),  # a value that was changed
        first.negations.any() != second.negations.any(),
        float(remainders[0] @ remainders[1]) / (sizes[0] * sizes[1]),  # whether what is left is a paraphrase
    ]
    return np.array(
        [
            [*_side(profile, extra, score, len(passage.text)), *shared]
            for profile, extra, score, passage in zip(profiles, coverage.extra, match.scores, match.passages)
        ]
    )
