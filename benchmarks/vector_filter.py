"""Does the CELI paper's vector filter on translations help `lexical`? Give the folder that `indexes.py` built.

The filter drops a translation whose vector is far from those of the translations of the word's neighbours.
"""

import sys
from dataclasses import replace
from functools import cache

import harness  # noqa: F401

import numpy as np
from corpora import DATA

import clte
from clte.classifier.decision import features
from clte.classifier.experiments.datasets import read_dataset
from clte.classifier.signals.contract import Resources
from clte.classifier.systems.learners import out_of_fold
from clte.classifier.systems.models import shipped_model

MODEL = shipped_model("lexical")


def filtered(langs: str, home: str, least: float) -> clte.Matcher:
    plain, lexicon = clte.Matcher(langs, home), clte.Lexicon(langs, home)
    vectors, every = plain.readers[1].index.vectors, lexicon.translations

    def translations(key: str) -> dict[str, float]:
        near = [vector for vector in map(vectors.get, plain.semantic[0].through_neighbours(key)) if vector is not None]
        if not near or not every(key):
            return every(key)
        centre = np.sum(near, axis=0) / np.linalg.norm(np.sum(near, axis=0))
        return {
            w: score for w, score in every(key).items() if vectors.get(w) is None or vectors.get(w) @ centre >= least
        }

    lexicon.translations = cache(translations)
    return clte.Matcher(langs, home, lexicon=lexicon)


if __name__ == "__main__":
    for lang in ("es", "de"):  # the languages with the largest indexes
        dataset = read_dataset(DATA / f"pairs/clte.{lang}-en.tsv", f"{lang}-en", sys.argv[1], None, None)
        for least in (-1, 0.05, 0.15):
            changed = replace(dataset, resources=Resources(filtered(dataset.langs, sys.argv[1], least)))
            rows = changed.rows(changed.each(lambda batch: [features(batch, MODEL)])[0], MODEL.columns)
            right = out_of_fold(MODEL.system.learner, rows, 10).argmax(axis=1) == rows.labels
            print(f"{lang}, cosine at least {least}: {right.mean():.3f}", flush=True)
