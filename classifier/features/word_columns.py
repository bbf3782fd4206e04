"""The columns of the word model: a word's own evidence, its surroundings, and what faces it in the other text."""

import numpy as np

from ...matcher.word_table import KINDS
from .profiles import ANCHORED, Profile, both_tagged

WordColumns = dict[str, np.ndarray | float]
# These define stored models' columns. Another value needs columns of other names.
_REACHES = (1, 2, 5)
_PRIOR_LOST, _PRIOR_WEIGHT = 0.02, 0.04  # added to a share's two parts, so that an empty reach gives a half
_WIDEST_JUMP, _REMAINDER_DAMPING = 6, 0.5


def _own(own: Profile) -> WordColumns:
    missing = np.zeros(len(own.lost))
    for quantity in own.side.missing:
        missing[quantity.first : quantity.last + 1] = 2 if quantity.kind == "digits" else 1
    confidence, parts = np.array([(word.confidence, len(word.parts)) for word in own.passage.words]).T
    return {
        "tag": own.tags,
        "is_name": own.names,
        "negates": own.negations,
        "is_content": own.content,
        "idf": own.idf,
        "confidence": confidence,
        "parts": parts,
        **{f"best_{kind}": best for kind, best in zip(KINDS, own.side.best)},
        "strength": own.side.strength,
        "lost": own.lost,
        "value_missing": missing,
    }


def _surroundings(own: Profile) -> WordColumns:
    """The share of weight that is lost near each word, in its clause and in its run."""
    size, widest, found = len(own.lost), max(_REACHES), {}
    totals = np.zeros((2, size + 2 * widest + 1), np.float32)
    totals[0, widest + 1 : -widest], totals[1, widest + 1 : -widest] = own.lost, own.weight
    totals = totals.cumsum(axis=1)
    before, through = totals[:, widest : widest + size], totals[:, widest + 1 : widest + 1 + size]
    for reach in _REACHES:
        left = before - totals[:, widest - reach : widest - reach + size]
        right = totals[:, widest + 1 + reach : widest + 1 + reach + size] - through
        found[f"lost_left_{reach}"] = (left[0] + _PRIOR_LOST) / (left[1] + _PRIOR_WEIGHT)
        found[f"lost_right_{reach}"] = (right[0] + _PRIOR_LOST) / (right[1] + _PRIOR_WEIGHT)
    in_clause = np.bincount(own.clause, own.lost)[own.clause]
    return found | {
        "clause_lost": in_clause,
        "clause_lost_share": in_clause / np.bincount(own.clause, own.weight)[own.clause],
        "run_lost": own.run_lost[own.run],
        "run_content_words": np.bincount(own.run, own.content)[own.run] - (own.run > 0),
        "run_words": np.bincount(own.run)[own.run],
    }


def _opposite(own: Profile, other: Profile) -> WordColumns:
    """What is unmatched in the other text beside the partners of the anchors on each side of a word."""
    ends = np.concatenate([[0], other.run[own.side.partner[own.anchors]], [len(other.run_lost)]])
    left, right = ends[own.run], ends[own.run + 1]
    lost = np.concatenate([other.run_lost, [0, 0]])
    facing = np.maximum(lost[left], lost[right - 1])
    free, remainder = other.content & (other.side.strength < ANCHORED), other.lost @ other.passage.meanings
    return {
        "facing_most": facing,
        "beside_facing": np.maximum(lost[left - 1], lost[right]),
        "facing_least": np.minimum(lost[left], lost[right - 1]),
        "run_lost_over_facing": own.run_lost[own.run] - facing,
        "jump": np.minimum(np.abs(right - left - 1), _WIDEST_JUMP),
        "nearest_free": (own.side.cosines * free).max(axis=1),
        "nearest": own.side.cosines.max(axis=1),
        "near_remainder": own.passage.meanings @ remainder / (np.sqrt(remainder @ remainder) + _REMAINDER_DAMPING),
    }


def _overall(own: Profile, other: Profile) -> WordColumns:
    size, mine, theirs = len(own.lost), own.lost.sum(), other.lost.sum()
    lengths = [len(one.passage.text) / one.passage.pack.length_ratio for one in (own, other)]
    return {
        "own_lost_share": mine / own.weight.sum(),
        "other_lost_share": theirs / other.weight.sum(),
        "lost_difference": (mine - theirs) / np.sqrt(size),
        "log_word_ratio": np.log(size / len(other.lost)),
        "log_length_ratio": np.log(lengths[0] / lengths[1]),
        "both_tagged": both_tagged((own, other)),
        "own_known_share": own.known_share,
        "other_known_share": other.known_share,
    }


def word_columns(own: Profile, other: Profile) -> WordColumns:
    """For each column, a value for each word of `own`, or one for them all."""
    return _own(own) | _surroundings(own) | _opposite(own, other) | _overall(own, other)
