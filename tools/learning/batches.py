"""Samples as tensors, in batches of like lengths."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from judging.samples import UNKNOWN, Sample

from clte.classifier.neural.base import Base
from clte.classifier.neural.encoder import Batch, padded
from clte.classifier.neural.heads import COVERED
from clte.classifier.neural.layout import layout

_POOL = 4000  # samples that are sorted together


class Encoded(NamedTuple):
    sample: Sample
    ids: list[list[int]]
    classes: np.ndarray
    """Of T1's tokens and then T2's. A token has that of its last character."""


def encoded(sample: Sample, base: Base) -> Encoded:
    both, classes = list(map(base.splitter.split, sample.texts)), []
    for text, marks, pieces in zip(sample.texts, sample.marks, both):
        by_character = np.full(len(text), COVERED)
        for start, end, mark in marks:
            by_character[start:end] = mark
        classes.append(by_character[[end - 1 for _, end in pieces.offsets]])
    return Encoded(sample, [one.ids for one in both], np.concatenate(classes))


def batches(samples: Sequence[Sample], base: Base, tokens: int) -> Iterator[list[Encoded]]:
    """Each has about so many tokens, and at least two pairs."""
    for start in range(0, len(samples), _POOL):
        pool, found = [encoded(one, base) for one in samples[start : start + _POOL]], [[]]
        for one in sorted(pool, key=lambda one: len(one.classes)):
            if (len(one.classes) + 4) * (len(found[-1]) + 1) > tokens and len(found[-1]) > 1:
                found.append([])
            found[-1].append(one)
        Random(start).shuffle(found)
        yield from (rows for rows in found if len(rows) > 1)


def tensors(rows: Sequence[Encoded], base: Base, device: str) -> tuple[Batch, torch.Tensor]:
    """The batch, and each token's class."""
    batch = padded([layout(*one.ids, base.splitter.marks, base.config) for one in rows], device)
    classes = torch.full(batch.ids.shape, UNKNOWN, device=device)
    classes[batch.sides.sum(1) > 0] = torch.from_numpy(np.concatenate([one.classes for one in rows])).to(device)
    return batch, classes
