"""What an entailment model, as it was published, makes of pairs. The judge learns that of unlabelled ones."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
import torch

from clte.classifier.neural.base import DEFAULT_MODEL, REMEDY, named_model
from clte.runtime.hub import load_pretrained

_BATCH = 32


@cache
def _teacher(name: str) -> tuple[Any, Any]:
    tokenizer, model = load_pretrained("AutoModelForSequenceClassification", named_model(name)[0], REMEDY)
    is_quick = model.device.type != "cpu" or torch.cpu.get_capabilities().get("avx512_bf16")
    return tokenizer, model.to(torch.bfloat16 if is_quick else torch.float32)


def says_more(pairs: Sequence[tuple[str, str]], name: str = DEFAULT_MODEL) -> np.ndarray:
    """For each pair, the probability that T2 does not entail T1, and that T1 does not entail T2."""
    tokenizer, model = _teacher(name)
    entailment = next(at for at, label in model.config.id2label.items() if label.lower() == "entailment")
    asked = [both for t1, t2 in pairs for both in ((t2, t1), (t1, t2))]
    order, found = np.argsort([len(tokenizer(*both)["input_ids"]) for both in asked]), np.zeros(len(asked))
    for rows in np.array_split(order, -(-len(order) // _BATCH)):
        inputs = tokenizer(*map(list, zip(*(asked[row] for row in rows))), padding=True, return_tensors="pt")
        with torch.inference_mode():
            found[rows] = model(**inputs.to(model.device)).logits.float().softmax(-1)[:, entailment].cpu().numpy()
    return 1 - found.reshape(-1, 2)
