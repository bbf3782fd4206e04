"""What training lowers: the losses of each pair's label, of its words, and of its contradiction."""

from collections.abc import Sequence

import numpy as np
import torch
from judging.samples import NOT_COVERED, UNKNOWN, Sample
from torch import Tensor
from torch.nn import functional

from clte.classifier.labels import LABELS, independent
from clte.classifier.neural.heads import COVERED, Scores

from .recipe import Recipe


def _words(scores: Scores, classes: Tensor, marked: float) -> Tensor:
    logs = scores.tokens.log_softmax(-1)
    named = logs.gather(2, classes.clamp(min=0)[..., None])[..., 0]
    word = torch.where(classes == NOT_COVERED, logs[..., 1:].logsumexp(-1), named)
    weight = torch.where(classes == COVERED, 1.0, marked * (classes != UNKNOWN))
    # A long phrase counts for little more than one word, whose loss it would else drown.
    return -(word * weight).sum(1) / ((classes > COVERED) | (classes == NOT_COVERED)).sum(1).clamp(min=2).div(2).sqrt()


def losses(both: Sequence[Scores], classes: Tensor, rows: Sequence[Sample], recipe: Recipe) -> Tensor:
    """For each pair: the three of the head, and their sum at the exit.

    A pair without a label is held against the teacher's answer. Another counts as far as its label is likely to be
    right, given its corpus's noise and what the head makes of it.
    """
    allowed = classes.new_tensor([[label in row.labels for label in range(len(LABELS))] for row in rows]).bool()
    facts = [(recipe.corpora[row.corpus].noise, row.contradicts is not None, bool(row.contradicts)) for row in rows]
    taught = np.array([independent(np.array(row.taught)) if row.taught else np.zeros(len(LABELS)) for row in rows])
    taught = both[0].labels.new_tensor(taught)
    (noise, known, wanted), found = both[0].labels.new_tensor(facts).T, []
    for scores in both:
        logs = scores.labels.log_softmax(-1)
        label = -logs.masked_fill(~allowed, -1e4).logsumexp(-1)
        label = label + recipe.losses.teacher * functional.kl_div(logs, taught, reduction="none").sum(-1)
        conflict = known * functional.binary_cross_entropy_with_logits(scores.contradiction, wanted, reduction="none")
        words = _words(scores, classes, recipe.losses.marked)
        found.append(torch.stack([label, recipe.losses.words * words, recipe.losses.contradiction * conflict]))
    likelihood = (-found[1][0]).exp().detach()
    trust = (1 - noise) * likelihood / ((1 - noise) * likelihood + noise * (1 - likelihood))
    return torch.cat([found[1], recipe.losses.exit * found[0].sum(0, keepdim=True)]) * trust
