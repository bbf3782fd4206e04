"""What the trained judge makes of a pair; or, where another entailment model than its base is named, that model."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from ...matcher.matcher import Match
from ..labels import BACKWARD, BIDIRECTIONAL, EXTRA, FORWARD, NO_ENTAILMENT, independent
from ..neural import heads
from ..neural.entailment import CONTRADICTION, ENTAILMENT, entailment_model
from ..neural.judge import Judge, Prediction
from ..neural.windows import Window, windows
from ..odds import LEAST, logit
from ..systems.models import Model
from .contract import PairBatch, Signal
from .negation import negation_marks

SYSTEMS = ("hybrid",)
_NOTICED = 0.1  # a lower probability is not worth a mark


def _word_classes(match: Match, side: int, parts: Sequence[tuple[Window, Prediction]]) -> np.ndarray:
    """A word has the mean of the tokens that overlap it. A token's offsets may start at the space before it."""
    words = np.array([token[:2] for token in match.passages[side].tokens])
    found = np.eye(len(heads.WORD_CLASSES))[[heads.COVERED] * len(words)]
    for window, prediction in parts:
        if place := window.judged[side]:
            text, offsets = window.texts[side], prediction.offsets[side]
            rows = np.flatnonzero((words[:, 0] >= place[0]) & (words[:, 0] < place[1]))
            starts, ends = text.starts[offsets[:, 0].clip(max=len(text.text) - 1)], text.ends[offsets[:, 1] - 1]
            overlaps = (starts < words[rows, 1:]) & (ends > words[rows, :1])
            seen = overlaps.any(axis=1)
            found[rows[seen]] = overlaps[seen] @ prediction.classes[side] / overlaps[seen].sum(axis=1, keepdims=True)
    return found


def _whole(match: Match, parts: Sequence[tuple[Window, Prediction]]) -> tuple[np.ndarray, float, np.ndarray]:
    """A pair's labels, contradiction and words' classes. A text says as much more as its worst window."""
    says_more = np.array([np.where([*map(bool, own.judged)], one.labels @ EXTRA, 0) for own, one in parts])
    first, second = says_more.argmax(axis=0)
    is_one = first == second and all(parts[first][0].judged)
    labels = parts[first][1].labels if is_one else independent(says_more.max(axis=0))
    contradiction = max((one.contradiction for own, one in parts if all(own.judged)), default=0)
    return labels, contradiction, np.concatenate([_word_classes(match, side, parts) for side in (0, 1)])


def _columns(labels: np.ndarray, contradiction: np.ndarray) -> dict[str, np.ndarray]:
    logs = np.log(labels + LEAST)
    return {
        "more": logs[:, [FORWARD, BACKWARD]] - logs[:, [BIDIRECTIONAL]],
        "neither": logs[:, [NO_ENTAILMENT]] - logs[:, [BACKWARD, FORWARD]],
        "contradiction": logit(np.column_stack([contradiction, contradiction])),
    }


def _by_judge(batch: PairBatch, judge: Judge) -> Signal:
    shown = list(map(windows, batch.matches, batch.sentences))
    said = iter(judge.predict([(one.texts[0].text, one.texts[1].text) for own in shown for one in own]))
    found = (_whole(match, [*zip(own, islice(said, len(own)))]) for match, own in zip(batch.matches, shown))
    labels, contradiction, by_pair = zip(*found)
    classes, contradiction = np.concatenate(by_pair), np.array(contradiction)
    negated = np.where(classes[:, heads.NEGATED] >= _NOTICED, classes[:, heads.NEGATED], 0)
    marks = list(map(negation_marks, batch.matches, batch.words.by_pair(negated)))
    lacking = 1 - classes[:, heads.COVERED]
    replaced = 1 - classes[:, heads.EXTRA] / np.maximum(lacking, 1e-9)
    return Signal(_columns(np.array(labels), contradiction), marks, lacking, replaced, contradiction)


def signal(batch: PairBatch, model: Model) -> Signal:
    if judge := model.judge and model.judge.on(batch.resources.nli_model):
        return _by_judge(batch, judge)
    found = entailment_model(batch.resources.nli_model).both_ways(batch.matches)[0]
    contradiction, labels = found[..., CONTRADICTION].mean(axis=1), independent(1 - found[:, ::-1, ENTAILMENT])
    return Signal(_columns(labels, contradiction), [[] for _ in labels], contradiction=contradiction)
