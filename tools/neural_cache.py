"""The entailment model's answers on the training pairs, kept on disk because they take a quarter of an hour."""

import hashlib
import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from corpora import CACHE

from clte.classifier.neural.entailment import DEFAULT_MODEL, Answer, Question, entailment_model
from clte.files.archives import Arrays


@cache
def _opened(probe: bytes) -> tuple[Path, dict[str, list]]:
    path = CACHE / f"entailment-{hashlib.sha1(probe).hexdigest()[:10]}.jsonl"
    CACHE.mkdir(exist_ok=True)
    return path, dict(map(json.loads, path.read_text().splitlines())) if path.exists() else {}


def cached_answers(questions: Sequence[Question], probe: Arrays) -> list[Answer]:
    """`EntailmentModel.judge`, run only on the questions that it has not had before with this probe."""
    path, known = _opened(probe["weights"].tobytes())
    keys = [hashlib.sha1(repr(question[:2]).encode()).hexdigest() for question in questions]
    new = list({key: question for key, question in zip(keys, questions) if key not in known}.items())
    for start in range(0, len(new), 64):
        batch = dict(new[start : start + 64])
        answers = entailment_model(DEFAULT_MODEL).judge(list(batch.values()), probe)
        rows = {key: [array.round(4).tolist() for array in answer] for key, answer in zip(batch, answers)}
        with path.open("a") as file:
            file.writelines(json.dumps(item) + "\n" for item in rows.items())
        known |= rows
    return [Answer(*map(np.array, known[key])) for key in keys]
