"""The columns of the word model: a word's own evidence, its surroundings, and what faces it in the other text."""

import numpy as np

from ...matcher.batch import edges
from ...matcher.word_table import KINDS
from .columns import Table
from .profiles import ANCHORED, Profiles

# These define stored models' columns. Another value needs columns of other names.
_REACHES = (1, 2, 5)
_PRIOR_LOST, _PRIOR_WEIGHT = 0.02, 0.04  # added to a share's two parts, so that an empty reach gives a half
_WIDEST_JUMP, _REMAINDER_DAMPING = 6, 0.5


def _own(words: Profiles) -> Table:
    facts, missing = words.facts, np.zeros(len(words.lost))
    for text, first, last, kind in words.missing:
        missing[words.batch.spans[text]][first : last + 1] = 2 if kind == "digits" else 1
    return {
        **{name: facts[name] for name in ("tag", "is_name", "negates", "is_content")},
        "idf": facts["weight"],
        **{name: facts[name] for name in ("confidence", "parts")},
        **{f"best_{kind}": best for kind, best in zip(KINDS, words.matches.table.best)},
        "strength": words.strength,
        "lost": words.lost,
        "value_missing": missing,
    }


def _surroundings(words: Profiles) -> Table:
    """The share of weight that is lost near each word, in its clause and in its run."""
    batch, clause, run, found = words.batch, words.clause, words.run, {}
    totals = np.zeros((2, len(batch.sizes), width := batch.sizes.max() + 2 * max(_REACHES) + 1), np.float32)
    at = batch.text * width + batch.place + max(_REACHES)
    totals.reshape(2, -1)[:, at + 1] = words.lost, words.weight
    totals = totals.cumsum(axis=2).reshape(2, -1)
    for reach in _REACHES:
        for name, start in (("left", at - reach), ("right", at + 1)):
            lost, weight = totals.take(start + reach, axis=1) - totals.take(start, axis=1)
            found[f"lost_{name}_{reach}"] = (lost + _PRIOR_LOST) / (weight + _PRIOR_WEIGHT)
    in_clause = np.bincount(clause, words.lost)[clause]
    return found | {
        "clause_lost": in_clause,
        "clause_lost_share": in_clause / np.bincount(clause, words.weight)[clause],
        "run_lost": words.run_lost[run],
        "run_content_words": np.bincount(run, words.content & ~words.is_anchor)[run],
        "run_words": np.bincount(run)[run],
    }


def _opposite(words: Profiles) -> Table:
    """What is unmatched in the other text beside the partners of the anchors on each side of a word."""
    batch, run, lost, firsts = words.batch, words.run, words.run_lost, words.first_runs
    anchors, ends = np.flatnonzero(words.is_anchor), np.zeros(len(lost), int)
    ends[firsts[:-1]], ends[firsts[1:] - 1] = firsts[batch.other], firsts[batch.other + 1] - 1
    ends[run[anchors]] = run[batch.starts[batch.text[anchors] ^ 1] + words.matches.pairing.partner[anchors]]
    left, right = ends[run], ends[run + 1]
    facing = np.maximum(lost[left], lost[right - 1])
    return {
        "facing_most": facing,
        "beside_facing": np.maximum(lost[left - 1], lost[right]),
        "facing_least": np.minimum(lost[left], lost[right - 1]),
        "run_lost_over_facing": lost[run] - facing,
        "jump": np.minimum(np.abs(right - left - 1), _WIDEST_JUMP),
    }


def _nearness(words: Profiles) -> Table:
    """In meaning: to any word of the other text, to a free one, and to what that has left over."""
    batch, free = words.batch, words.content & (words.strength < ANCHORED)
    by_text = [table for one in words.matches.table.cosines for table in (one, one.T)]
    cosines, widths = np.concatenate(by_text, axis=None), batch.sizes[batch.text ^ 1]
    rows = edges(widths)[:-1]
    others = np.arange(len(cosines), dtype=np.int32) - np.int32(rows - batch.starts[batch.text ^ 1]).repeat(widths)
    lengths = np.linalg.norm(words.remainders, axis=1)[batch.text ^ 1] + _REMAINDER_DAMPING
    return {
        "nearest_free": np.maximum.reduceat(cosines * free.take(others), rows),
        "nearest": np.maximum.reduceat(cosines, rows),
        "near_remainder": np.add.reduceat(cosines * words.lost.take(others), rows) / lengths,
    }


def _overall(words: Profiles) -> Table:
    sizes, other, lost = words.batch.sizes, words.batch.other, words.lost_sums
    lengths, share = words.usual(words.characters, "length_ratio"), lost / words.weight_sums
    by_text = {
        "own_lost_share": share,
        "other_lost_share": share[other],
        "lost_difference": (lost - lost[other]) / np.sqrt(sizes),
        "log_length_ratio": np.log(lengths / lengths[other]),
        "both_tagged": np.full(len(sizes), words.both_tagged),
        "own_known_share": words.known_share,
        "other_known_share": words.known_share[other],
    }
    return {name: values.repeat(sizes) for name, values in by_text.items()}


def word_columns(words: Profiles) -> Table:
    """For each column, a value for each word of the batch."""
    return _own(words) | _surroundings(words) | _opposite(words) | _nearness(words) | _overall(words)
