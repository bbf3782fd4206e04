"""Models of earlier formats. Those of 1 and 2 hold no pairs, and become weights on today's columns."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np

from ...files.archives import Arrays, load_archive, nested, part
from ..labels import BACKWARD, BIDIRECTIONAL, EXTRA, FORWARD, LABELS, NO_ENTAILMENT
from ..odds import softmax
from .learners import linear_scores

FORMAT_1 = Path(__file__).parents[1] / "data" / "format-1.npz"
"""The names of its columns, its probe, and its matcher's columns as a linear function of today's."""
_RENAMED = {
    r"^lexical\.": "coverage.",
    r"^(?:judge|neural)(\.t.\.)(log_weight|digits_missing|value_changed|negation_differs)$": r"coverage\1\2",
    r"^judge(\.t.\.)negation$": r"negation\1marked",
    r"^judge(\.t.\.)highest_extra$": r"words\1highest",
    r"^judge(\.t.\.)log_extra$": r"words\1amount",
    r"^neural(\.t.\.)(?:(.*highest)_added|added_(run))$": r"words\1\2\3",
    r"^neural(\.t.\.)added$": r"words\1amount",
    r"^neural\.": "entailment.",
}
_CERTAIN, _DENIED = 20, 4  # log odds of `no_entailment`, for what overruled those models
_THRESHOLDS, _USUAL_THRESHOLD = ("threshold", "threshold_for_additions", "threshold_in_catalogues"), 0.92  # format 3's


def _asked(gate: np.ndarray, lexical: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """Without a judge, a direction counted only where the first stage was unsure of it."""
    says_more = lexical @ EXTRA
    asked = says_more[:, ::-1] < gate[0]
    unasked = np.flatnonzero(~asked.any(axis=1) & (says_more.min(axis=1) < gate[1]))
    asked[unasked, says_more[unasked].argmax(axis=1)] = True
    entailment, neutral, contradiction = np.moveaxis(columns[..., :3], 2, 0)
    answer = [entailment - np.logaddexp(neutral, contradiction), np.exp(contradiction), asked, columns[:, ::-1, 3:7]]
    return np.dstack([np.dstack(answer) * asked[..., None], columns[..., 7:]])


def in_two_stages(fitted: Arrays, features: np.ndarray) -> np.ndarray:
    """The probabilities of a `hybrid` of those formats: its second stage takes the odds of its first."""
    size = len(fitted["lexical.weights"])
    lexical = softmax(linear_scores(part(fitted, "lexical"), features[:, :size]))
    logs, rest = np.log(lexical + 1e-3), features[:, size:].reshape(len(features), 2, -1)
    more = logs[:, [FORWARD, BACKWARD]] - logs[:, [BIDIRECTIONAL]]
    neither = logs[:, [NO_ENTAILMENT]] - logs[:, [BACKWARD, FORWARD]]
    joined = np.dstack([more, neither, _asked(fitted["gate"], lexical, rest) if "gate" in fitted else rest])
    return softmax(linear_scores(part(fitted, "top"), joined.reshape(len(features), -1)))


def _renamed(name: str) -> str:
    for old, new in _RENAMED.items():
        name = re.sub(old, new, name)
    return name


def _with_marks(columns: Sequence[str], weights: np.ndarray, odds: Mapping[str, int]) -> tuple[list[str], np.ndarray]:
    """Each text's half of the columns and of the weights gets those of these signals' marks."""
    rows = np.outer(list(odds.values()), np.eye(len(LABELS))[NO_ENTAILMENT])
    names, parts = [], []
    for side, half in enumerate(np.split(np.array(columns), 2), start=1):
        names += [*half.tolist(), *(f"{signal}.t{side}.marked" for signal in odds)]
        parts += [np.split(weights, 2)[side - 1], rows]
    return names, np.vstack(parts)


def _from_first_matcher(manifest: dict[str, Any], arrays: Arrays) -> None:
    """The first release had other lexicons. What its matcher would have said is estimated from all of today's."""
    (first, known), columns = load_archive(FORMAT_1, "word model"), manifest["columns"]
    moved = {_renamed(name): at for at, name in enumerate(first["columns"]["lexical"])}
    moved |= {"scores.t1_to_t2": -2, "scores.t2_to_t1": -1}
    kept = [name for name in columns if name not in moved]
    weights, bias = np.zeros((len(first["coverage"]) + len(kept), len(columns))), np.zeros(len(columns))
    for at, name in enumerate(columns):
        if name in moved:
            weights[: len(first["coverage"]), at] = known["map.weights"][:, moved[name]]
            bias[at] = known["map.bias"][moved[name]]
        else:
            weights[len(first["coverage"]) + kept.index(name), at] = 1
    arrays |= nested(words=part(known, "words"), probe=part(known, "probe") if "fitted.gate" in arrays else {})
    arrays |= {"fitted.map.weights": weights, "fitted.map.bias": bias}
    manifest |= {"columns": first["coverage"] + kept, "word_columns": first["word_columns"]}


def migrated(stored: Mapping[str, Any], arrays: Arrays) -> tuple[Mapping[str, Any], Arrays]:
    """As format 3 would hold them."""
    manifest, system, is_first = {"word_columns": None, **stored}, stored["system"], stored["format_version"] == 1
    if is_first:
        manifest["columns"] = load_archive(FORMAT_1, "word model", arrays=False)[0]["columns"][system]
        arrays = {"fingerprints": arrays.pop("fingerprints")} | nested(fitted=arrays)
    columns, thresholds = list(map(_renamed, manifest["columns"])), ()
    if system == "lexical":
        columns, arrays["fitted.weights"] = _with_marks(columns, arrays["fitted.weights"], {"negation": _CERTAIN})
    elif system == "hybrid":
        size, top, odds = len(arrays["fitted.lexical.weights"]), arrays["fitted.top.weights"], {"opposites": _CERTAIN}
        thresholds = (0.9, 0.9, 0.9) if "fitted.gate" in arrays else (0.6, 0.8, 0.85)
        if "fitted.gate" not in arrays:  # each text's last column stood for a negation in either
            top[[len(top) // 2 - 1, -1]], odds["judge"] = top[len(top) // 2 - 1] + top[-1], _DENIED
        columns[size:], arrays["fitted.top.weights"] = _with_marks(columns[size:], top, odds)
    manifest |= {"columns": columns, "tuning": dict(zip(_THRESHOLDS, thresholds))}
    if "coverage.t1.log_words" in columns or (is_first and "scores.t1_to_t2" in columns):
        _from_first_matcher(manifest, arrays)
    return manifest, arrays


def with_one_threshold(manifest: Mapping[str, Any]) -> Mapping[str, Any]:
    """Format 3 has three, and the middle one stands for them."""
    tuning = dict(manifest["tuning"])
    middle = median(tuning.pop(name, _USUAL_THRESHOLD) for name in _THRESHOLDS)
    return {**manifest, "tuning": tuning | {"threshold": middle}}
