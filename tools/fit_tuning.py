"""Fit a model's `Tuning` for words and phrases, on pairs whose differing words are known."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from judging.samples import SAME, UNKNOWN, Sample
from sklearn.linear_model import LogisticRegression

from clte.classifier.decision import WORDS, Decision, decide
from clte.classifier.findings import findings
from clte.classifier.neural.heads import COVERED
from clte.classifier.odds import logit
from clte.classifier.signals.contract import PairBatch
from clte.classifier.systems.models import Model, Tuning
from clte.classifier.verdict import found_spans
from clte.matcher.matcher import Match

SEARCHED = ("word", "of_the_best", "function_word", "leads_in", "bridge", "sentence", "lone_sentence", "sure")
STEP, LEAST_GAIN = 0.1, 0.002
"""A setting moves by this step for as long as each step gains that much F1."""
Batches = Sequence[tuple[list[Sample], PairBatch]]


def word_classes(sample: Sample, match: Match) -> np.ndarray:
    """Of T1's words and then T2's."""
    found = []
    for passage, marks in zip(match.passages, sample.marks):
        by_character = np.full(len(passage.text), COVERED)
        for start, end, mark in marks:
            by_character[start:end] = mark
        found.append(by_character[[token.end - 1 for token in passage.tokens]])
    return np.concatenate(found)


def with_word_weights(model: Model, batches: Batches) -> Model:
    """How far each signal's view of a word counts."""
    signals = [{name: batch.signal(name, model) for name in model.signals if name != WORDS} for _, batch in batches]
    names = [name for name, one in signals[0].items() if one.lacking is not None]
    odds = np.column_stack([logit(np.concatenate([own[name].lacking for own in signals])) for name in names])
    classes = np.concatenate([word_classes(*both) for rows, batch in batches for both in zip(rows, batch.matches)])
    slopes = LogisticRegression().fit(odds[classes != UNKNOWN], classes[classes != UNKNOWN] != COVERED).coef_[0]
    weights = dict(zip(names, (slopes / slopes.sum()).round(3).tolist()))
    return replace(model, tuning=replace(model.tuning, word_weights=weights))


def words_f1(cases: Sequence[tuple[Decision, np.ndarray]], model: Model) -> float:
    """Of the findings' words against the marked ones. Each pair counts alike."""
    scores = []
    for decision, classes in cases:
        found = findings(replace(decision, model=model))
        sides = ((own.tokens, found_spans(found, side)) for side, own in enumerate(decision.match.passages))
        named = np.array([any(s.start <= t.start < s.end for s in spans) for tokens, spans in sides for t in tokens])
        named, marked = named[classes != UNKNOWN], classes[classes != UNKNOWN] != COVERED
        scores.append(2 * (named & marked).sum() / (named.sum() + marked.sum()))
    return float(np.mean(scores))


def with_phrase_tuning(model: Model, batches: Batches) -> Model:
    """A search along each setting in turn, from the defaults, on the false pairs that the model finds."""
    decided = (both for rows, batch in batches for both in zip(rows, decide(batch, model)))
    cases = [(own, word_classes(row, own.match)) for row, own in decided if row.labels != SAME and own.difference > 0.5]
    cases = [(own, classes) for own, classes in cases if not np.isin(classes, (COVERED, UNKNOWN)).all()]

    def moved(tuning: Tuning, **values: float) -> Model:
        return replace(model, tuning=replace(tuning, **values))

    model = moved(model.tuning, **{name: getattr(Tuning(), name) for name in SEARCHED})
    best = words_f1(cases, model)
    for name, step in ((name, step) for name in SEARCHED for step in (-STEP, STEP)):
        while 0 < (value := round(getattr(model.tuning, name) + step, 2)) < 1:
            if (score := words_f1(cases, moved(model.tuning, **{name: value}))) < best + LEAST_GAIN:
                break
            model, best = moved(model.tuning, **{name: value}), score
    print(f"{model.system.name}: F1 {best:.3f} of {len(cases)} pairs' words, with {model.tuning}")
    return model
