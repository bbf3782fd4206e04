"""What the neural models say of the pairs that are fitted on and measured with, kept on disk because that is slow."""

import hashlib
import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from corpora import CACHE

from clte.classifier.neural.entailment import DEFAULT_MODEL, Answer, Question, entailment_model
from clte.classifier.neural.judge import Hearing, Judge
from clte.classifier.neural.runtimes import Texts

STAGES = [CACHE / f"judge-stage-{number}.npz" for number in (1, 2, 3)]
"""The judge's weights after each stage of its training."""


@cache
def _opened() -> tuple[Path, dict[str, list]]:
    path = CACHE / "entailment.jsonl"
    CACHE.mkdir(exist_ok=True)
    return path, dict(map(json.loads, path.read_text().splitlines())) if path.exists() else {}


def cached_answers(questions: Sequence[Question]) -> list[Answer]:
    """`EntailmentModel.judge`, run only on the questions that it has not had before."""
    path, known = _opened()
    keys = [hashlib.sha1(repr(question[:2]).encode()).hexdigest() for question in questions]
    new = list({key: question for key, question in zip(keys, questions) if key not in known}.items())
    for start in range(0, len(new), 64):
        batch = dict(new[start : start + 64])
        answers = entailment_model(DEFAULT_MODEL).judge(list(batch.values()), {})
        rows = {key: [array.round(4).tolist() for array in answer] for key, answer in zip(batch, answers)}
        with path.open("a") as file:
            file.writelines(json.dumps(item) + "\n" for item in rows.items())
        known |= rows
    return [Answer(*map(np.array, known[key])) for key in keys]


@cache
def _heard(name: str) -> tuple[Path, dict[tuple[str, str], Hearing]]:
    path, known = CACHE / f"hearings-{name}.jsonl", {}
    for pair, labels, contradiction, *by_side in map(
        json.loads, path.read_text().splitlines() if path.exists() else ()
    ):
        known[tuple(pair)] = Hearing(np.array(labels), contradiction, *([*map(np.array, both)] for both in by_side))
    return path, known


@cache
def remember_hearings() -> None:
    """From now on a judge hears no pair twice."""
    hear = Judge.hear

    def remembered(judge: Judge, pairs: Texts) -> list[Hearing]:
        path, known = _heard("{}-{}".format(*judge.version))
        new = [pair for pair in dict.fromkeys(pairs) if pair not in known]
        known.update(zip(new, hear(judge, new)))
        with path.open("a") as file:
            file.writelines(json.dumps([pair, *known[pair]], default=_listed) + "\n" for pair in new)
        return [known[pair] for pair in pairs]

    CACHE.mkdir(exist_ok=True)
    Judge.hear = remembered


def _listed(array: np.ndarray) -> list:
    return (array.astype(float).round(7) if array.dtype.kind == "f" else array).tolist()
