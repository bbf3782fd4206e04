"""Real errors and true translations, judged by `lexical` and `hybrid`. Nothing was fitted or tuned on these groups.

`--peers` measures the untouched entailment model and LaBSE's cosine instead. `--tuning` takes the rows to choose
settings on, and `--show` prints a seeded sample of the wrong answers. Name the sets or systems to run, or else all are.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby

import harness  # noqa: F401

import numpy as np
from error_sets import Case, error_sets, project_sets, small_cases
from judging.held_out import TUNING, UNSEEN_LANGUAGES, sample
from judging.teacher import says_more
from neural_cache import remembering
from parallel import MEASURING
from sklearn.metrics import roc_auc_score
from word_labels import plain_matcher

from clte import Comparer, Model, Pair
from clte.classifier.experiments.metrics import calibration_error
from clte.classifier.labels import BIDIRECTIONAL, LABELS, independent
from clte.classifier.systems.models import Tuning
from clte.matcher.packs.encoder import Encoder

SYSTEMS = "lexical", "hybrid"
PEERS_ON, SAMPLED = 400, ("godot", "django", "rewrites", "ntrex")  # pairs of each of those large sets
FALSE_ALARMS, IN_PROJECTS, SHOWN = 0.05, 0.02, 20
Scorer = Callable[[Sequence[Case]], np.ndarray]
"""For each case, the probabilities of the labels."""


def by_system(model: Model, cases: Sequence[Case]) -> np.ndarray:
    found = np.zeros((len(cases), len(LABELS)))
    for langs, rows in groupby(sorted(range(len(cases)), key=lambda at: cases[at].langs), lambda at: cases[at].langs):
        comparer, numbers = Comparer(langs, model=model, matcher=plain_matcher(tuple(langs.split("-")))), list(rows)
        found[numbers] = [one.probabilities for one in comparer.decide(Pair(*cases[at][1:3]) for at in numbers)]
    return found


def by_untouched_model(cases: Sequence[Case]) -> np.ndarray:
    """Both directions, taken as independent."""
    return independent(says_more([one[1:3] for one in cases]))


def by_cosine(encoder: Encoder, cases: Sequence[Case]) -> np.ndarray:
    """It only ranks: the cosine stands for `bidirectional`."""
    texts = sorted({text for one in cases for text in (one.t1, one.t2)})
    vectors = {text: row / np.linalg.norm(row) for text, row in zip(texts, encoder.encode(texts).astype(np.float32))}
    return np.array([[vectors[one.t1] @ vectors[one.t2], *[np.nan] * 3] for one in cases])


def _demetr(cases: Sequence[Case], scores: np.ndarray, flagged: np.ndarray) -> Iterator[tuple[str, float]]:
    """The false alarms are those on the good translations, from which the errors were made."""
    kinds, differs = np.array([one.kind for one in cases]), np.array([one.differs for one in cases])
    caught, kept = scores > np.quantile(scores[kinds == "good"], 1 - FALSE_ALARMS), kinds != "reference"
    yield "AUC", roc_auc_score(differs[kept], scores[kept])
    yield "caught", caught[differs].mean()
    yield (
        "caught, references counted as good too",
        (scores > np.quantile(scores[~differs], 1 - FALSE_ALARMS))[differs].mean(),
    )
    yield from ((f"caught, {kind}", caught[kinds == kind].mean()) for kind in sorted(set(kinds[differs])))
    unseen = np.array([one.langs[:2] in UNSEEN_LANGUAGES for one in cases])
    yield "caught in the unseen language", caught[differs & unseen].mean()
    for name, rows in {"errors": differs, "good": kinds == "good", "references": kinds == "reference"}.items():
        yield f"diff flags, {name}", flagged[rows].mean()


def _translations(cases: Sequence[Case], same: np.ndarray, flagged: np.ndarray) -> Iterator[tuple[str, float]]:
    langs = np.array([one.kind for one in cases])
    shares = {lang: same[langs == lang].mean() for lang in sorted(set(langs))}
    yield "called the same", same.mean()
    yield from ((f"called the same, {lang}", shares[lang]) for lang in sorted(shares, key=shares.__getitem__)[:5])
    yield "called the same, unseen languages", same[np.isin(langs, UNSEEN_LANGUAGES)].mean()
    yield "diff flags", flagged.mean()


def _of_a_project(differs: np.ndarray, scores: np.ndarray, tuning: Tuning) -> Iterator[tuple[str, float]]:
    """The calibration is on as many true pairs as false ones."""
    yield "AUC", roc_auc_score(differs, scores)
    yield "caught at 2%", (scores[differs] > np.quantile(scores[~differs], 1 - IN_PROJECTS)).mean()
    for what, flagged in {"findings": scores > tuning.threshold, "errors": scores >= tuning.error_threshold}.items():
        yield from (
            (f"{what}, {kind}", flagged[rows].mean()) for kind, rows in (("false", differs), ("true", ~differs))
        )
    size = min(differs.sum(), (~differs).sum())
    rows = [at for kind in (differs, ~differs) for at in sample(np.flatnonzero(kind).tolist(), size)]
    yield "calibration error", calibration_error(np.column_stack([1 - scores, scores])[rows], differs[rows].astype(int))


def figures(name: str, cases: Sequence[Case], found: np.ndarray, tuning: Tuning) -> Iterator[tuple[str, float]]:
    scores, differs = 1 - found[:, BIDIRECTIONAL], np.array([one.differs for one in cases])
    labels, flagged = found.argmax(axis=1) + 0 * found[:, 1], scores > tuning.threshold  # NaN without labels
    if name == "demetr":
        yield from _demetr(cases, scores, flagged)
    elif name == "ntrex":
        yield from _translations(cases, labels == BIDIRECTIONAL, flagged)
    elif name == "cases":
        yield "diff is right", (flagged == differs).mean()
    elif name in ("biomqm", "pawsx", "refresd", "semeval"):
        yield "AUC", roc_auc_score(differs, scores)
    else:
        yield from _of_a_project(differs, scores, tuning)
    if name == "semeval" and not np.isnan(labels).any():
        yield "accuracy", (labels == [LABELS.index(one.kind) for one in cases]).mean()
    if name == "refresd" and not np.isnan(labels).any():
        yield "same or not", ((labels != BIDIRECTIONAL) == differs).mean()


def report(title: str, scorer: Scorer, sets: dict[str, list[Case]], tuning: Tuning) -> None:
    for name, cases in sets.items():
        found = scorer(cases)
        shown = "; ".join(f"{what} {value:.3f}" for what, value in figures(name, cases, found, tuning))
        print(f"{title}, {name} ({len(cases):,} pairs): {shown}", flush=True)
        scored = zip(1 - found[:, BIDIRECTIONAL], cases)
        wrong = [(score, one) for score, one in scored if (score > tuning.threshold) != one.differs]
        for score, one in sample(wrong, SHOWN) if "--show" in sys.argv else ():
            print(f"  {score:.2f} {one.kind}: {one.t1} | {one.t2}")


if __name__ == "__main__":
    part = TUNING if "--tuning" in sys.argv else MEASURING
    every = error_sets(part) | project_sets(part) | (small_cases() if part == MEASURING else {})
    every = {name: cases for name, cases in every.items() if name in sys.argv} or every
    if "--peers" in sys.argv:
        every = {name: sample(own, PEERS_ON) if name in SAMPLED else own for name, own in every.items()}
        report("untouched model", by_untouched_model, every, Tuning(0.5))
        sentences = Encoder()
        sentences.tokenizer.enable_truncation(256)
        report("LaBSE", partial(by_cosine, sentences), every, Tuning(np.nan, np.nan))
    else:
        for shipped in map(remembering, [name for name in SYSTEMS if name in sys.argv] or SYSTEMS):
            report(shipped.system.name, partial(by_system, shipped), every, shipped.tuning)
