"""How far a memory's evidence moves the log odds of each word and each label. `tools/fit_memory.py` fits it.

A pair is moved as far as the memory knows its words, so a small memory changes little, and an empty one nothing.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..features.columns import Table
from ..labels import BIDIRECTIONAL, LABELS, SWAPPED
from ..odds import LEAST, expit, logit, softmax
from ..signals.contract import PairBatch, Signal

WEIGHTS = Path(__file__).parent / "data" / "weights.json"
ASKED_FROM = 0.6
"""The probability of differing from which other languages vote."""
MOST_RELIEF = 2.0
"""In log odds. All languages also differ from a source that was edited, so they cannot clear a plain fault."""
_SUREST_VOTE, _SUREST_LABEL = 4, 8  # in log odds
_EXCUSED = 0.6
_WELL_KNOWN = 0.3  # the share of a text's weight from which the memory counts in full


class Weights(NamedTuple):
    """`words` are those of a word's support and surprise, and `votes` those of `vote_columns`.

    A pair's columns go through one hidden layer: `hidden` has the weights of each, and `labels` those of the layer.
    """

    words: Sequence[float]
    hidden: Mapping[str, Sequence[float]]
    labels: Sequence[Sequence[float]]
    votes: Sequence[float]
    caution: float = 0
    """What is taken from the log odds of a difference, so that a memory lessens false alarms."""


@cache
def weights_of(system: str) -> Weights:
    return Weights(**json.loads(WEIGHTS.read_text("utf-8"))[system])


def doubt_of(probabilities: np.ndarray) -> np.ndarray:
    return 1 - probabilities[:, BIDIRECTIONAL]


def log_odds(probabilities: np.ndarray) -> np.ndarray:
    """Each label's against `bidirectional`."""
    logs = np.log(probabilities.clip(LEAST**2))
    return logs - logs[:, [BIDIRECTIONAL]]


def word_columns(seen: Signal) -> np.ndarray:
    assert seen.support is not None and seen.surprise is not None
    return np.column_stack([seen.support, seen.surprise])


def words_weighed(lacking: np.ndarray, seen: Signal, weights: Weights) -> np.ndarray:
    shift = word_columns(seen) @ weights.words
    return np.where(shift == 0, lacking, expit(logit(lacking) + shift))


def to_name(lacking: np.ndarray, seen: Signal) -> np.ndarray:
    """The words' probabilities for the findings. One with precedents is named only if no other explains the label."""
    return lacking * (1 - _EXCUSED * word_columns(seen)[:, 0])


def _text_columns(batch: PairBatch, seen: Signal, lacking: np.ndarray, moved: np.ndarray) -> Table:
    (support, surprise), words, weight = word_columns(seen).T, batch.words, batch.profiles.weight
    is_content = words.facts["is_content"]

    def highest(values: np.ndarray) -> np.ndarray:
        return np.maximum.reduceat(values, words.starts[:-1])

    def mean(values: np.ndarray) -> np.ndarray:
        return words.sums(values * weight) / words.sums(weight)

    return {
        "highest": logit(highest(moved)) - logit(highest(lacking)),
        "amount": np.log1p(3 * words.sums(moved * weight)) - np.log1p(3 * words.sums(lacking * weight)),
        "surprise": np.sqrt(highest(surprise)),
        "content_surprise": highest(surprise * is_content),
        "doubted_surprise": highest(lacking * np.sqrt(surprise)),
        "mean_surprise": mean(surprise),
        "support": mean(support),
        "least_support": -highest(-support),
        "content_support": -highest(-np.where(is_content, support, 1)) * (highest(support) > 0),
        "doubted_support": words.sums(lacking * support) / (words.sums(lacking) + LEAST),
        "known": mean(np.maximum(support, 1 - np.exp(-surprise))),
        "twin": seen.columns["twin"].ravel(),
        "length": np.log(words.sizes),
    }


def pair_columns(batch: PairBatch, seen: Signal, lacking: np.ndarray, moved: np.ndarray, fitted: np.ndarray) -> Table:
    """With the source first. The words' probabilities are `lacking` without the memory, and `moved` with it."""
    texts, source = _text_columns(batch, seen, lacking, moved), batch.source
    sides = {"source": source, "target": 1 - source}
    found = {f"{side}.{name}": own[at::2] for name, own in texts.items() for side, at in sides.items()}
    for name in ("surprise", "content_surprise", "content_support"):
        found[f"both.{name}"] = texts[name].reshape(-1, 2).min(axis=1)
    odds = log_odds(fitted[:, SWAPPED] if source else fitted).clip(-_SUREST_LABEL, _SUREST_LABEL)
    marked = np.array([max((one.strength for one in own), default=0) for own in seen.marks])
    found |= {"marked": marked, "doubt": logit(doubt_of(fitted)), "bias": np.ones(len(fitted))}
    return found | dict(zip(LABELS[1:], odds.T[1:]))


def share_known(columns: Table) -> np.ndarray:
    """How far the memory counts for each pair, from 0 to 1."""
    known = np.maximum(columns["source.known"], columns["target.known"]) / _WELL_KNOWN
    return np.maximum(known.clip(max=1), columns["target.twin"])


def _shifted(probabilities: np.ndarray, shift: np.ndarray) -> np.ndarray:
    return np.where(shift.any(axis=1, keepdims=True), softmax(log_odds(probabilities) + shift), probabilities)


def labels_weighed(fitted: np.ndarray, columns: Table, weights: Weights, source: int) -> np.ndarray:
    hidden = np.tanh(np.column_stack([columns[name] for name in weights.hidden]) @ np.array([*weights.hidden.values()]))
    shift = hidden @ np.array(weights.labels) - weights.caution * (np.arange(len(LABELS)) != BIDIRECTIONAL)
    shift *= share_known(columns)[:, None]
    return _shifted(fitted, shift[:, SWAPPED] if source else shift)


def vote_columns(votes: Sequence[Sequence[float]]) -> np.ndarray:
    """From each other language's probability of differing from the same source."""
    odds = [logit(np.array(one)).clip(-_SUREST_VOTE, _SUREST_VOTE) for one in votes]
    return np.array([(len(one) / (len(one) + 1), one.sum() / (len(one) + 1)) for one in odds])


def votes_weighed(fitted: np.ndarray, votes: Sequence[Sequence[float]], weights: Weights) -> np.ndarray:
    shift = (vote_columns(votes) @ weights.votes).clip(-MOST_RELIEF)
    return _shifted(fitted, np.outer(shift, np.arange(len(LABELS)) != BIDIRECTIONAL))
