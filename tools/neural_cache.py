"""The entailment model's answers on the training pairs, kept on disk because they take 20 minutes."""

import hashlib
import json
from collections.abc import Sequence

import numpy as np
from corpora import CACHE

from clte.classifier.entailment import DEFAULT_MODEL, Question, entailment_model


def cached_answers(questions: Sequence[Question]) -> np.ndarray:
    """`EntailmentModel.judge`, run only on the questions that it has not had before."""
    path = CACHE / "entailment.jsonl"
    CACHE.mkdir(exist_ok=True)
    known = dict(map(json.loads, path.read_text().splitlines())) if path.exists() else {}
    keys = [hashlib.sha1(repr(question[:2]).encode()).hexdigest() for question in questions]
    new = list({key: question for key, question in zip(keys, questions) if key not in known}.items())
    for start in range(0, len(new), 64):
        batch = dict(new[start : start + 64])
        answers = dict(zip(batch, entailment_model(DEFAULT_MODEL).judge(list(batch.values())).tolist()))
        with path.open("a") as file:
            file.writelines(json.dumps(item) + "\n" for item in answers.items())
        known |= answers
    return np.array([known[key] for key in keys])
