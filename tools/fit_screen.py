"""Fit the trees with which `clte filter` tells a translation from noise. It takes two minutes.

The noise is seeded: another line's translation, a text cut short or lengthened, and a kindred language. The packs have
seen the fitting part of the parallel text, which flatters them, so the lines that they have not seen weigh more.
The news for tuning is not fitted on, and sets the trees' base.
"""

from collections.abc import Iterator
from itertools import pairwise
from random import Random

import numpy as np
from boosting import booster, exported
from derived_pairs import shortened
from judging.held_out import TUNING, demetr, news_part, sample
from judging.pool import corpora
from judging.samples import SAME
from parallel import FITTING, MEASURING, news
from parallel import lines as parallel_lines
from word_labels import plain_matcher

from clte.classifier.odds import logit
from clte.classifier.screen.screening import TREES, Measurer
from clte.classifier.sieve import DEFAULT_THRESHOLD
from clte.files.archives import save_archive
from clte.files.storage import new_manifest
from clte.language.codes import BUILT_IN, PIVOT
from clte.language.words.tokens import is_word, text_fault
from clte.runtime.trees import boosted_scores
from clte.runtime.workers import run_jobs

KINDRED = (
    "es pt it fr ca ro",
    "de nl",
    "da nb sv is",
    "ru uk bg mk",
    "pl cs sk sl hr",
    "zh ja ko",
    "ar fa ur",
    "id ms tl",
)
WITHOUT_ENGLISH = ("ja", "zh"), ("ru", "de"), ("pt", "es"), ("fr", "ar"), ("de", "fr"), ("tr", "ru"), ("ko", "ja")
SIZES, UNSEEN, NOISE = {"news": 380, "tico19": 80, "tatoeba": 200, "strings": 120, "sites": 150}, 2.0, 0.5
REJECTED = 0.01
"""The share of true translations of news that the default threshold rejects, before the exact checks."""
Texts = tuple[str, str]
Row = tuple[Texts, bool, float]


def _runs(langs: tuple[str, str]) -> Iterator[tuple[list[Texts], float, int]]:
    """True pairs in their order, with their weight and how many to take."""
    yield [(row[langs[0]], row[langs[1]]) for rows in news(FITTING) for row in rows], 1, SIZES["news"]
    if langs[1] == PIVOT:
        rows = (row for row in demetr(FITTING) if row["lang"] == langs[0] and row["kind"] == "reference")
        yield [(row["t1"], row["t2"]) for row in rows], 2 * UNSEEN, SIZES["news"]
        for corpus in ("tico19", "tatoeba"):
            yield [line[2:] for line in parallel_lines(langs[0], MEASURING, corpus)], UNSEEN, SIZES[corpus]
        for name, kind in (("godot", "strings"), ("packages", "strings"), ("sites", "sites")):
            rows = (one for one in corpora(TUNING)[name] if one.labels == SAME and {*one.langs} == {*langs})
            yield [one.texts[:: 1 if one.langs == langs else -1] for one in rows], 1, SIZES[kind]


def _bare(text: str) -> str:
    return text.rstrip('.。।!?"”» ')


def _noise(langs: tuple[str, str], own: Texts, following: Texts, other: Texts, rng: Random) -> Iterator[Texts]:
    side = rng.randrange(2)

    def changed(text: str) -> Texts:
        return (own[0], text) if side else (text, own[1])

    yield own[0], following[1]
    yield (following[0], own[1]) if rng.random() < 0.6 else changed(other[side])
    side = rng.randrange(2)
    if len(own[1]) > 25 or rng.random() < 0.3:
        share = rng.uniform(0.28, 0.6)
        cut = shortened(own[side], langs[side], 1 - share if rng.random() < 0.8 else 0, share)
        yield changed(_bare(cut) if rng.random() < 0.65 else cut)
    if rng.random() < 0.25 and len(following[side]) > len(own[side]) / 2:
        yield changed(" ".join((own[side], following[side])[:: rng.choice((1, -1))]))


def _rows(langs: tuple[str, str]) -> Iterator[Row]:
    rng = Random(repr(langs))
    for texts, weight, size in _runs(langs):
        texts = [pair for pair in texts if all(map(is_word, pair))]
        for own, following in sample([both for both in pairwise(texts) if not {*both[0]} & {*both[1]}], size):
            stripped = rng.choices([(), (0, 1), (0,), (1,)], [0.84, 0.12, 0.02, 0.02])[0]
            yield tuple(_bare(text) if at in stripped else text for at, text in enumerate(own)), True, weight
            yield from ((pair, False, NOISE * weight) for pair in _noise(langs, own, following, rng.choice(texts), rng))
    kin = next((group.split() for group in KINDRED if langs[0] in group.split()), BUILT_IN)
    for row in sample([row for rows in news(FITTING) for row in rows], 50):
        lang = rng.choice([one for one in (kin if rng.random() < 0.7 else BUILT_IN) if one not in langs])
        yield (row[lang], row[langs[1]]) if rng.random() < 0.8 else (row[langs[0]], row[lang]), False, NOISE


def _measured(job: tuple[tuple[str, str], list[Row]]) -> tuple[np.ndarray, ...]:
    (texts, labels, weights), measurer = zip(*job[1]), Measurer(plain_matcher(job[0]))
    return measurer.columns(texts, measurer.measured(texts)), np.array(labels), np.array(weights)


def _for_tuning(langs: tuple[str, str]) -> list[Row]:
    rows = (row for rows in news(MEASURING) for row in rows if news_part(row["document"]) == TUNING)
    return [((row[langs[0]], row[langs[1]]), True, 0) for row in rows]


if __name__ == "__main__":
    every = [*((lang, PIVOT) for lang in BUILT_IN if lang != PIVOT), *WITHOUT_ENGLISH]
    jobs = (
        (one, [row for row in (*_rows(one), *_for_tuning(one)) if not any(map(text_fault, row[0]))]) for one in every
    )
    columns, labels, weights = map(np.concatenate, zip(*run_jobs(_measured, jobs)))
    model, fitted = booster(350, 6, learning_rate=0.1, l2_regularization=20, min_samples_leaf=60), weights > 0
    trees = exported(model.fit(columns[fitted], labels[fitted], weights[fitted]))
    shift = logit(np.array(DEFAULT_THRESHOLD)) - np.quantile(boosted_scores(trees, columns[~fitted]), REJECTED)
    save_archive(TREES, new_manifest("screen"), trees | {"base": trees["base"] + shift})
    print(f"Fitted on {fitted.sum():,} rows. The base moved by {shift:.2f}.")
