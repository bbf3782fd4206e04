"""Real errors and true translations, judged by `lexical` and `hybrid`. Nothing was fitted or tuned on these groups.

`--peers` measures the untouched entailment model and LaBSE's cosine instead. `--first-stage` measures on DEMETR a
`hybrid` that saw none of it, from the cache of `tools/train_judge.py`. `--tuning` takes the rows to choose settings on.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby

import harness  # noqa: F401

import numpy as np
from error_sets import Case, error_sets, small_cases
from fit_models import fit_hybrid, trained, tuning_samples
from judging.held_out import TUNING, UNSEEN_LANGUAGES
from neural_cache import remembering
from parallel import MEASURING
from sklearn.metrics import roc_auc_score
from word_labels import plain_matcher

from clte import Comparer, Model, Pair
from clte.classifier.labels import BIDIRECTIONAL, LABELS, independent
from clte.classifier.neural.base import DEFAULT_MODEL
from clte.classifier.neural.entailment import ENTAILMENT, entailment_model
from clte.classifier.systems.models import shipped_model
from clte.matcher.packs.encoder import Encoder

FALSE_ALARMS = 0.05
Scorer = Callable[[Sequence[Case]], np.ndarray]
"""For each case, the probabilities of the labels."""
Threshold = Callable[[int], float]
"""For the label that a pair has if it differs."""


def by_system(model: Model, cases: Sequence[Case]) -> np.ndarray:
    found = np.zeros((len(cases), len(LABELS)))
    for langs, rows in groupby(sorted(range(len(cases)), key=lambda at: cases[at].langs), lambda at: cases[at].langs):
        comparer, numbers = Comparer(langs, model=model, matcher=plain_matcher(tuple(langs.split("-")))), list(rows)
        found[numbers] = [one.probabilities for one in comparer.decide(Pair(*cases[at][1:3]) for at in numbers)]
    return found


def by_untouched_model(cases: Sequence[Case]) -> np.ndarray:
    """Both directions, taken as independent."""
    matches = [plain_matcher(tuple(one.langs.split("-"))).match(one.t1, one.t2) for one in cases]
    return independent(1 - entailment_model(DEFAULT_MODEL).both_ways(matches)[0][:, ::-1, ENTAILMENT])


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


def figures(name: str, cases: Sequence[Case], found: np.ndarray, threshold: Threshold) -> Iterator[tuple[str, float]]:
    scores, differs = 1 - found[:, BIDIRECTIONAL], np.array([one.differs for one in cases])
    labels = found.argmax(axis=1) + 0 * found[:, 1]  # NaN without labels
    flagged = scores > np.array([threshold(label) for label in 1 + found[:, 1:].argmax(axis=1)])
    if name == "demetr":
        yield from _demetr(cases, scores, flagged)
    elif name == "ntrex":
        yield from _translations(cases, labels == BIDIRECTIONAL, flagged)
    elif name == "cases":
        yield "diff is right", (flagged == differs).mean()
    else:
        yield "AUC", roc_auc_score(differs, scores)
    if name == "semeval" and not np.isnan(labels).any():
        yield "accuracy", (labels == [LABELS.index(one.kind) for one in cases]).mean()
    if name == "refresd" and not np.isnan(labels).any():
        yield "same or not", ((labels != BIDIRECTIONAL) == differs).mean()


def report(title: str, scorer: Scorer, sets: dict[str, list[Case]], threshold: Threshold) -> None:
    for name, cases in sets.items():
        shown = "; ".join(f"{what} {value:.3f}" for what, value in figures(name, cases, scorer(cases), threshold))
        print(f"{title}, {name} ({len(cases):,} pairs): {shown}", flush=True)


if __name__ == "__main__":
    every = error_sets(TUNING if "--tuning" in sys.argv else MEASURING)
    if "--peers" in sys.argv:
        every.pop("ntrex")
        report("untouched model", by_untouched_model, every, lambda _: 0.5)
        sentences = Encoder()
        sentences.tokenizer.enable_truncation(256)
        report("LaBSE", partial(by_cosine, sentences), every, lambda _: np.nan)
    elif "--first-stage" in sys.argv:
        early = fit_hybrid(shipped_model("lexical"), trained(1), tuning_samples(without="demetr", share=0.25))
        report("first stage", partial(by_system, early), {"demetr": every["demetr"]}, early.tuning.default_threshold)
    else:
        for shipped in map(remembering, ("lexical", "hybrid")):
            report(
                shipped.system.name,
                partial(by_system, shipped),
                every | small_cases(),
                shipped.tuning.default_threshold,
            )
