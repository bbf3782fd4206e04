"""From the signals to the four probabilities. One fitted model decides, and only an exact check overrules it.

Where there is a memory, its signal's fitted terms are added to that model's log odds.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..matcher.matcher import Match
from .checks.copies import is_same
from .checks.registry import CHECKS, Check, failures
from .features.columns import Table, chosen
from .features.profiles import heaviest_runs
from .labels import BIDIRECTIONAL, LABELS
from .marks import Mark
from .memory import weighing
from .odds import expit, logit
from .signals.contract import PairBatch, Signal, signals_of
from .systems.models import Model

WORDS = "words"
"""Beside the signals' columns stand these, which sum up the words' probabilities."""
PRECEDENTS = "precedents"
_AMOUNT_SCALE, _RUN_COST = 3, 0.3  # these define stored models' columns


@dataclass(frozen=True)
class Decision:
    """On the pair in this `row` of its `batch`. What is by word has an array for T1 and one for T2."""

    batch: PairBatch
    row: int
    model: Model
    probabilities: np.ndarray
    fitted: np.ndarray
    """The probabilities before the checks."""
    failed: Sequence[Mark]
    """What the checks found."""
    marks: Sequence[Mark]
    """What the signals saw."""
    lacking: tuple[np.ndarray, np.ndarray]
    replaced: tuple[np.ndarray, np.ndarray]
    contradiction: float | None

    @property
    def match(self) -> Match:
        return self.batch.matches[self.row]

    @property
    def difference(self) -> float:
        """The probability that the texts do not say the same."""
        return round(1 - float(self.probabilities[BIDIRECTIONAL].round(4)), 4)


def _lacking(batch: PairBatch, signals: Mapping[str, Signal], model: Model) -> np.ndarray:
    """The signals' log odds, weighted as the model has it. The papers' systems have their matcher alone to go by."""
    given = {name: one.lacking for name, one in signals.items() if one.lacking is not None}
    if not given:
        return np.array([1 - word.similarity for match in batch.matches for side in match.words for word in side])
    weights = [model.tuning.word_weights.get(name, 1) for name in given]
    return expit(np.average([logit(one) for one in given.values()], axis=0, weights=weights))


def _word_columns(batch: PairBatch, lacking: np.ndarray) -> Table:
    words, weight = batch.words, batch.profiles.weight
    highest = [np.sort(lacking[span])[-3:] for span in words.spans]
    found = {
        "highest": logit(np.array([one[-1] for one in highest])),
        "three_highest": logit(np.array([one.mean() for one in highest])),
        "amount": np.log1p(_AMOUNT_SCALE * words.sums(lacking * weight)),
        "run": np.log1p(_AMOUNT_SCALE * heaviest_runs((lacking - _RUN_COST) * weight, words.sizes)),
    }
    return {name: values.reshape(-1, 2) for name, values in found.items()}


def _strongest(marks: Sequence[Mark]) -> list[float]:
    return [max((one.strength for one in marks if one.places[side]), default=0) for side in (0, 1)] if marks else [0, 0]


def _seen(batch: PairBatch, model: Model, names: Iterable[str]) -> tuple[list[Signal], np.ndarray, Table]:
    """The signals, the words' probabilities, and every column by its full name."""
    signals = {name: batch.signal(name, model) for name in names if name != WORDS}
    lacking, table = _lacking(batch, signals, model), {}
    blocks = {name: dict(one.columns) for name, one in signals.items()}
    for name in (name for name, one in signals.items() if one.marks):
        blocks[name]["marked"] = np.array(list(map(_strongest, signals[name].marks)))
    if model.system.is_neural:
        blocks[WORDS] = _word_columns(batch, lacking)
    for block, columns in blocks.items():
        for name, values in columns.items():
            sides = {"t1.": values[:, 0], "t2.": values[:, 1]} if values.ndim == 2 else {"": values}
            table |= {f"{block}.{side}{name}": own for side, own in sides.items()}
    return list(signals.values()), lacking, table


def to_refit(model: Model, batch: PairBatch) -> Model:
    """The model with every column that its system's signals have now: T1's, and then T2's in the same order."""
    names = list(_seen(batch, model, signals_of(model.system.name))[2])
    first, second = ([name for name in names if other not in name] for other in (".t2.", ".t1."))
    return replace(model, columns=tuple(names if first == second else first + second))


def features(batch: PairBatch, model: Model) -> np.ndarray:
    """The model's columns for each pair."""
    return chosen(_seen(batch, model, model.signals)[2], model.columns)


def allowed(matches: Sequence[Match], failed: Iterable[Sequence[Mark]]) -> np.ndarray:
    """For each pair and label, the label that also has what the checks found."""
    targets = np.tile(np.arange(len(LABELS)), (len(matches), 1))
    for row, match, marks in zip(targets, matches, failed):
        for mark in marks:
            row |= mark.label  # a label's two bits say which text has more
        if not marks and is_same(match):
            row[:] = BIDIRECTIONAL
    return targets


def overruled(probabilities: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """Each label's probability goes to the one that is `allowed` for it, so no threshold hides a failed check."""
    return np.einsum("pl,plt->pt", probabilities, np.eye(len(LABELS))[targets])


def _remembering(batch: PairBatch, model: Model, fitted: np.ndarray, lacking: np.ndarray) -> tuple[np.ndarray, ...]:
    """The labels' and the words' probabilities, with a memory's precedents and its other languages' votes."""
    seen, weights = batch.signal(PRECEDENTS, model), weighing.weights_of(model.system.name)
    moved = weighing.words_weighed(lacking, seen, weights)
    columns = weighing.pair_columns(batch, seen, lacking, moved, fitted)
    fitted = weighing.labels_weighed(fitted, columns, weights, batch.source)
    if (voters := batch.resources.voters) and len(
        at := np.flatnonzero(weighing.doubt_of(fitted) >= weighing.ASKED_FROM)
    ):
        votes = voters.votes([batch.pairs[row].as_written[batch.source] for row in at.tolist()])
        fitted[at] = weighing.votes_weighed(fitted[at], votes, weights)
    return fitted, weighing.to_name(moved, seen)


def decide(batch: PairBatch, model: Model, checks: Sequence[Check] = CHECKS) -> list[Decision]:
    """Every verdict comes from here."""
    signals, lacking, table = _seen(batch, model, model.signals)
    fitted, failed = model.predict(chosen(table, model.columns)), [failures(one, checks) for one in batch.matches]
    if batch.resources.bitext:
        signals.append(batch.signal(PRECEDENTS, model))
        fitted, lacking = _remembering(batch, model, fitted, lacking)
    marks = [[mark for one in signals if one.marks for mark in one.marks[row]] for row in range(len(fitted))]
    replaced = next((one.replaced for one in signals if one.replaced is not None), np.zeros(len(lacking)))
    contradiction = next((one.contradiction for one in signals if one.contradiction is not None), [None] * len(fitted))
    by_word = map(batch.words.by_pair, (lacking, replaced))
    rows = zip(overruled(fitted, allowed(batch.matches, failed)), fitted, failed, marks, *by_word, contradiction)
    return [Decision(batch, row, model, *facts) for row, facts in enumerate(rows)]
