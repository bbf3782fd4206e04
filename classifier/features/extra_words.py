"""For each word, the probability that the other text lacks what it says.

A word without a counterpart is often only a paraphrase. It is extra information when it stands with
other such words, and nothing unmatched faces it in the other text. Boosted trees weigh that.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from ...files.archives import Arrays, load_archive
from ...language.analysis import CONTENT_TAGS
from ...language.table import LANGUAGES
from ...matcher.matcher import Match
from ...matcher.pairing import Side, align
from ...matcher.passage import Passage
from ...runtime.trees import boosted_scores

MODEL = Path(__file__).parents[1] / "data" / "coverage.npz"
_TAG_ORDER = "PROPN NUM NOUN X ADJ VERB ADV INTJ SYM PRON ADP SCONJ CCONJ PART AUX DET PUNCT".split()
TAG_NUMBERS = {tag: number for number, tag in enumerate(_TAG_ORDER)}
_REACH = 5


@dataclass(frozen=True)
class Profile:
    """One text's words as arrays. A run is an anchor (a well-matched content word) and the words after it."""

    side: Side
    tags: np.ndarray
    names: np.ndarray
    negations: np.ndarray
    weight: np.ndarray
    """The idf, reduced for function words."""
    content: np.ndarray
    lost: np.ndarray
    """The weight that has no counterpart."""
    clause: np.ndarray
    run: np.ndarray
    run_lost: np.ndarray
    anchors: np.ndarray
    facts: np.ndarray


def _profile(passage: Passage, side: Side) -> Profile:
    negations, clause, clauses = LANGUAGES[passage.lang].negations, 0, []
    for token in passage.everything:
        if token.is_word:
            clauses.append(clause)
        elif token.key in ",;:().!?–—":
            clause += 1
    facts = np.array(
        [
            (
                TAG_NUMBERS[t.tag],
                t.is_name,
                t.key in negations,
                t.tag in CONTENT_TAGS,
                w.weight,
                w.confidence,
                len(w.parts),
            )
            for t, w in zip(passage.tokens, passage.words)
        ],
        np.float32,
    ).T
    content = facts[3] > 0
    weight = (np.minimum(facts[4], 8) + 1) * (0.25 + 0.75 * facts[3]) / 5
    is_anchor = content & (side.strength >= 0.5)
    lost, run = weight * (1 - side.strength), np.cumsum(is_anchor)
    run_lost = np.bincount(run, lost * ~is_anchor)
    by_word = facts[0], facts[1], facts[2], weight, content, lost, np.array(clauses), run
    return Profile(side, *by_word, run_lost, np.flatnonzero(is_anchor), facts)


def _surroundings(own: Profile) -> list[np.ndarray]:
    """The share of weight that is lost near each word, in its clause and in its run."""
    size, rows = len(own.lost), []
    totals = np.zeros((2, size + 2 * _REACH + 1), np.float32)
    totals[0, _REACH + 1 : -_REACH], totals[1, _REACH + 1 : -_REACH] = own.lost, own.weight
    totals = totals.cumsum(axis=1)
    before, through = totals[:, _REACH : _REACH + size], totals[:, _REACH + 1 : _REACH + 1 + size]
    for reach in (1, 2, _REACH):
        left = before - totals[:, _REACH - reach : _REACH - reach + size]
        right = totals[:, _REACH + 1 + reach : _REACH + 1 + reach + size] - through
        rows += [(left[0] + 0.02) / (left[1] + 0.04), (right[0] + 0.02) / (right[1] + 0.04)]
    in_clause = np.bincount(own.clause, own.lost)[own.clause]
    run_words = np.bincount(own.run, own.content)[own.run] - (own.run > 0)
    clause_share = in_clause / np.bincount(own.clause, own.weight)[own.clause]
    return [*rows, in_clause, clause_share, own.run_lost[own.run], run_words, np.bincount(own.run)[own.run]]


def _opposite(own: Profile, other: Profile) -> list[np.ndarray]:
    """What is unmatched in the other text beside the partners of the anchors on each side of a word."""
    ends = other.run[own.side.partner[own.anchors]]
    ends = np.concatenate([[0], ends, [len(other.run_lost)]])
    left, right = ends[own.run], ends[own.run + 1]
    lost = np.concatenate([other.run_lost, [0, 0]])
    facing = np.maximum(lost[left], lost[right - 1])
    beside = np.maximum(lost[left - 1], lost[right])
    free = other.content & (other.side.strength < 0.5)
    remainder = other.lost @ other.side.meanings
    return [
        facing,
        beside,
        np.minimum(lost[left], lost[right - 1]),
        own.run_lost[own.run] - facing,
        np.minimum(np.abs(right - left - 1), 6),
        (own.side.cosines * free).max(axis=1),
        own.side.cosines.max(axis=1),
        own.side.meanings @ remainder / (np.sqrt(remainder @ remainder) + 0.5),
    ]


def _word_features(own: Profile, other: Profile) -> np.ndarray:
    size = len(own.lost)
    missing = np.zeros(size)
    for quantity in own.side.missing:
        missing[quantity.first : quantity.last + 1] = 2 if quantity.kind == "digits" else 1
    mine, theirs = own.lost.sum(), other.lost.sum()
    overall = (
        mine / own.weight.sum(),
        theirs / other.weight.sum(),
        (mine - theirs) / np.sqrt(size),
        np.log(size / len(other.lost)),
    )
    rows = [
        *own.facts,
        *own.side.best,
        own.side.strength,
        own.lost,
        missing,
        *_surroundings(own),
        *_opposite(own, other),
    ]
    features = np.empty((len(rows) + len(overall), size), np.float32)
    features[: len(rows)], features[len(rows) :].T[:] = rows, overall
    return features.T


@dataclass(frozen=True)
class Coverage:
    """A pair's profiles and, for each word of each text, the probability that it is extra."""

    profiles: tuple[Profile, Profile]
    extra: tuple[np.ndarray, np.ndarray]


def profiles(match: Match) -> tuple[Profile, Profile]:
    """Align a pair and describe both texts."""
    first, second = map(_profile, match.passages, align(match))
    return first, second


def word_features(pair: tuple[Profile, Profile]) -> np.ndarray:
    """One row for each word of T1, then of T2."""
    return np.concatenate([_word_features(*pair), _word_features(*pair[::-1])])


def expit(odds: np.ndarray) -> np.ndarray:
    """Probabilities from log odds. SciPy's would add a third of a second to every command."""
    return 1 / (1 + np.exp(-odds))


def logit(probabilities: np.ndarray) -> np.ndarray:
    """The inverse of `expit`."""
    return np.log(probabilities / (1 - probabilities))


@cache
def _shipped() -> Arrays:
    return load_archive(MODEL, "coverage model")[1]


def cover(matches: Sequence[Match]) -> list[Coverage]:
    """The coverage of each pair."""
    pairs = [profiles(match) for match in matches]
    if not pairs:
        return []
    scores = boosted_scores(_shipped(), np.concatenate([word_features(pair) for pair in pairs]))
    extra = np.split(expit(scores), np.cumsum([len(text.lost) for pair in pairs for text in pair]))
    return [Coverage(pair, (extra[2 * at], extra[2 * at + 1])) for at, pair in enumerate(pairs)]
