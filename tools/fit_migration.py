"""Fit `classifier/data/format-1.npz`: the first release's columns of `lexical` as a linear function of today's.

That release had other lexicons, and its models hold no pairs to fit them on again. Give a checkout of commit abafa5b
in a folder named `clte`, and install `text2num`, which it needs.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
from corpora import CACHE, FOREIGN
from fit_models import columns, unfitted
from judging.held_out import TUNING, sample
from judging.mixing import family_samples
from parallel import FITTING
from sklearn.linear_model import Ridge
from training_pairs import Example, five_language_examples

from clte.classifier.systems.migration import FORMAT_1
from clte.classifier.systems.models import shipped_model
from clte.files.archives import load_archive, nested, part, save_archive

FREE, CLOSE = 7000, 1500
"""How many pairs in free wordings, and how many close translations."""
FIRST_RELEASE = """
import json, sys, clte
from clte.classifier.evidence import Analyser
analysers = {}
for langs, texts in json.load(sys.stdin):
    if langs not in analysers:
        analysers[langs] = Analyser(clte.Matcher(langs, home=sys.executable))
    print(json.dumps(analysers[langs].evidence([clte.Pair(*texts)]).coverage.ravel().tolist()))
"""


def examples() -> list[Example]:
    free = [one for part in (FITTING, TUNING) for one in family_samples(part) if one.langs[1] == "en"]
    free = [Example(one.corpus, "", one.langs, one.texts, "") for one in free if one.langs[0] in FOREIGN]
    return sample(free, FREE) + sample(five_language_examples(), CLOSE)


def first_columns(checkout: Path, pairs: list[Example]) -> np.ndarray:
    if not (path := CACHE / "first-release-columns.npy").exists():
        given = json.dumps([("-".join(one.langs), one.texts) for one in pairs])
        options = {"env": os.environ | {"PYTHONPATH": str(checkout.parent)}, "cwd": checkout.parent, "text": True}
        printed = subprocess.check_output([sys.executable, "-c", FIRST_RELEASE], input=given, **options)
        np.save(path, list(map(json.loads, printed.splitlines())))
    return np.load(path)


def both_ways(values: np.ndarray) -> np.ndarray:
    return np.concatenate([values, np.roll(values, values.shape[1] // 2, axis=1)])


if __name__ == "__main__":
    (manifest, arrays), every = load_archive(FORMAT_1, "word model"), examples()
    model = unfitted("lexical", shipped_model("lexical").words)
    names = [name for name in model.columns if name.startswith("coverage.") and ".tagged." not in name]
    now = columns(every, model)[:, [model.columns.index(name) for name in names]]
    now, then = both_ways(now), both_ways(first_columns(Path(sys.argv[1]).absolute(), every))
    fitted = Ridge().fit(now, then)
    weights = fitted.coef_.T * then.std(axis=0) / fitted.predict(now).std(axis=0)  # each column keeps its spread
    linear = {"weights": weights, "bias": then.mean(axis=0) - now.mean(axis=0) @ weights}
    # CELI's two scores come last. Each is the mean of its estimate and of today's, which is the better on short texts.
    scores = [manifest["columns"]["lexical"].index(f"lexical.t{side}.match_score") for side in (1, 2)]
    own = np.eye(len(names))[:, [names.index(f"coverage.t{side}.match_score") for side in (1, 2)]]
    linear["weights"] = np.hstack([weights, (weights[:, scores] + own) / 2])
    linear["bias"] = np.append(linear["bias"], linear["bias"][scores] / 2)
    arrays = nested(words=model.words.trees, probe=part(arrays, "probe"), map=linear)
    save_archive(FORMAT_1, {**manifest, "coverage": names, "word_columns": model.words.columns}, arrays)
