"""The shipped `lexical` and `hybrid` on the sets with four labels. Neither was fitted on any row of them."""

import re
from collections import Counter
from collections.abc import Sequence

import harness  # noqa: F401

import numpy as np
from corpora import FOREIGN, table
from judging.held_out import sample
from neural_cache import remembering
from word_labels import plain_matcher

from clte import Comparer, Verdict
from clte.classifier.experiments.metrics import calibration_error
from clte.classifier.labels import LABELS

SICK_ROWS = 200
"""In each of its three languages."""


def judged(system: str, lang: str, rows: Sequence[dict[str, str]]) -> list[tuple[dict[str, str], Verdict]]:
    comparer = Comparer(f"{lang}-en", model=remembering(system), matcher=plain_matcher((lang, "en")))
    return list(zip(rows, comparer.compare_many((row["t1"], row["t2"]) for row in rows)))


def accuracy(results: Sequence[tuple[dict[str, str], Verdict]]) -> float:
    return float(np.mean([row["label"] == verdict.label for row, verdict in results]))


def _words(spans: Sequence[tuple[int, str]]) -> Counter[tuple[int, str]]:
    return Counter((int(side), word) for side, text in spans for word in re.findall(r"\w+", text.lower()))


def span_f1(results: Sequence[tuple[dict[str, str], Verdict]]) -> float:
    """Token F1 of the reported spans against the labelled words, over all the pairs. A wrong side counts as wrong."""
    gold, right, total = {row["id"]: row for row in table("pairs/clte.es-en.extra-words.tsv")}, 0, 0
    for labelled, verdict in ((gold[row["id"]], verdict) for row, verdict in results if row["id"] in gold):
        found = _words(
            [(s, span.text) for s, spans in enumerate((verdict.only_in_t1, verdict.only_in_t2)) for span in spans]
        )
        wanted = _words([(labelled["label"] == "backward", labelled["extra"])])
        right, total = right + (found & wanted).total(), total + found.total() + wanted.total()
    return 2 * right / total


def figures(system: str) -> dict[str, float]:
    task = {lang: judged(system, lang, table(f"pairs/clte.{lang}-en.tsv")) for lang in FOREIGN}
    every = [result for results in task.values() for result in results]
    probabilities = np.array([list(verdict.probabilities.values()) for _, verdict in every])
    captions = (
        judged(system, lang, sample(table(f"pairs/sick.{lang}-en.tsv"), SICK_ROWS)) for lang in ("es", "fr", "de")
    )
    return {
        **{f"SemEval, {lang}": accuracy(results) for lang, results in task.items()},
        "SemEval": accuracy(every),
        "calibration error": calibration_error(
            probabilities, np.array([LABELS.index(row["label"]) for row, _ in every])
        ),
        "span F1": span_f1(task["es"]),
        "SICK": float(np.mean(list(map(accuracy, captions)))),
    }


if __name__ == "__main__":
    columns = [figures(system) for system in ("lexical", "hybrid")]
    print(f"{'':20}lexical hybrid")
    for name in columns[0]:
        print(f"{name:20}", *(f"{column[name]:6.3f}" for column in columns))
