"""Train the judge's adapter and heads, into the cache. `fit_models.py --judge` then puts them into `hybrid`.

Each stage starts from the weights of the one before, and goes on from its last checkpoint. The first has no row of
DEMETR and no vaguer word, so that `benchmarks/errors.py --first-stage` can measure it on what it never saw.
"""

import ctypes
import math
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from functools import partial
from random import Random

import numpy as np
import torch
from corpora import CACHE
from judging.held_out import UNSEEN_KIND
from judging.mixing import contrast_samples, family_samples, samples
from judging.network import Network, Parameters
from judging.samples import NOT_COVERED, UNKNOWN, Sample
from neural_cache import STAGES
from parallel import FITTING
from torch.nn import functional

from clte.classifier.labels import LABELS
from clte.classifier.neural.base import DEFAULT_MODEL, Base, named_model
from clte.classifier.neural.encoder import Batch, padded
from clte.classifier.neural.heads import COVERED
from clte.classifier.neural.layout import SUMMARIES, layout
from clte.files.storage import replacing

SHARES = (
    {"others": 0.38, "demetr": 0, "contrasts": 0, "families": 0},
    {"others": 0.26, "demetr": 1.3, "refresd": 2, "paws": 0.7, "biomqm": 0.62, "contrasts": 1, "families": 0},
    {"others": 0.05, "demetr": 0.8, "refresd": 2, "paws": 0.25, "biomqm": 0.25, "contrasts": 0.1, "families": 0.65},
)
"""For each stage, how often it shows each pair of a corpus: 0.25 is a quarter of them, and 2 is all of them twice.

`others` is for the corpora that are not named. A stage starts with the pairs that the earlier ones did not show.
"""
KEPT = 0, 0, 0.5
"""A stage ends with a mean of its trained weights and those that it started from. This is the share of the latter.

The mean forgets less of the earlier stages than the trained weights alone do (Wortsman et al., WiSE-FT).
"""
TOKENS, BATCHES_A_STEP, POOL = 640, 2, 1500
RATE, WARM_UP, COOLING, AVERAGE = 1e-3, 60, 0.7, 0.99
WORD_LOSS, MARKED_WEIGHT, CONTRADICTION_LOSS, PAIRS_A_BATCH = 0.25, 2.0, 0.3, 12
NOISY = {"ted": 0.5, "biomqm": 0.8, "swissgov": 0.7}
"""The weight of the corpora whose labels are less sure."""


def stage_samples(stage: int) -> list[Sample]:
    rng, every, found = Random(0), samples(FITTING), []
    rng.shuffle(every)
    named = [(one.corpus, one) for one in (*every, *family_samples(FITTING))]
    for corpus, sample in named + [("contrasts", one) for one in contrast_samples()]:
        draw, shares = rng.random(), [own.get(corpus, own["others"]) for own in SHARES[: stage + 1]]
        found += [sample] * (math.ceil(sum(shares) - draw) - math.ceil(sum(shares[:-1]) - draw))
    rng.shuffle(found)
    return [one for one in found if stage or one.edit != UNSEEN_KIND]


def batches(stage: Sequence[Sample], base: Base) -> Iterator[list[Sample]]:
    """Of similar lengths, with about `TOKENS` tokens each."""
    for start in range(0, len(stage), POOL):
        pool, found = stage[start : start + POOL], [[]]
        sizes = [SUMMARIES + sum(len(base.splitter.split(text).ids) + 1 for text in one.texts) + 1 for one in pool]
        for size, at in sorted(zip(sizes, range(len(pool)))):
            if size * (len(found[-1]) + 1) > TOKENS:
                found.append([])
            found[-1].append(pool[at])
        Random(start).shuffle(found)
        yield from filter(None, found)


def encoded(rows: Sequence[Sample], base: Base) -> tuple[Batch, torch.Tensor]:
    """The batch, and each token's class. A token has that of its last character."""
    encodings = [list(map(base.splitter.split, row.texts)) for row in rows]
    batch = padded([layout(first.ids, second.ids, base.splitter.marks, base.config) for first, second in encodings])
    classes = torch.full(batch.ids.shape, UNKNOWN)
    for at, (row, both) in enumerate(zip(rows, encodings)):
        for side, (text, marks) in enumerate(zip(row.texts, row.marks)):
            by_character = np.full(len(text), COVERED)
            for start, end, mark in marks:
                by_character[start:end] = mark
            classes[at, batch.sides[at, side] > 0] = torch.from_numpy(
                by_character[[b - 1 for _, b in both[side].offsets]]
            )
    return batch, classes


def losses(network: Network, parameters: Parameters, rows: Sequence[Sample], base: Base) -> torch.Tensor:
    """Of each pair's label, words and contradiction."""
    batch, classes = encoded(rows, base)
    scores = network.scores(parameters, batch)
    allowed = torch.tensor([[label in row.labels for label in range(len(LABELS))] for row in rows])
    label = -scores.labels.log_softmax(-1).masked_fill(~allowed, -1e4).logsumexp(-1)
    logs = scores.tokens.log_softmax(-1)
    word = torch.where(
        classes == NOT_COVERED, logs[..., 1:].logsumexp(-1), logs.gather(2, classes.clamp(min=0)[..., None])[..., 0]
    )
    weight = torch.where(classes == COVERED, 1.0, MARKED_WEIGHT * (classes != UNKNOWN))
    # A long phrase counts for little more than one word, whose loss it would else drown.
    words = -(word * weight).sum(1) / ((classes > COVERED) | (classes == NOT_COVERED)).sum(1).clamp(min=2).div(2).sqrt()
    known = torch.tensor([row.contradicts is not None for row in rows])
    wanted = torch.tensor([float(bool(row.contradicts)) for row in rows])
    contradiction = known * functional.binary_cross_entropy_with_logits(scores.contradiction, wanted, reduction="none")
    trust = torch.tensor([NOISY.get(row.corpus, 1.0) for row in rows])
    return torch.stack([label, WORD_LOSS * words, CONTRADICTION_LOSS * contradiction]) * trust


def slopes(network: Network, parameters: Parameters, base: Base, rows: Sequence[Sample]) -> tuple:
    found = losses(network, parameters, rows, base)
    total = found.sum() / (len(rows) * PAIRS_A_BATCH) ** 0.5
    return torch.autograd.grad(total, list(parameters.values())), found.detach().mean(1)


def train(stage: int, base: Base) -> None:
    every, checkpoint = list(batches(stage_samples(stage), base)), CACHE / f"judge-checkpoint-{stage + 1}.pt"
    steps, network = len(every) // BATCHES_A_STEP, Network(base, [encoded(rows, base)[0] for rows in every[:8]])
    start = network.imported(dict(np.load(STAGES[stage - 1]))) if stage else network.initial()
    state = torch.load(checkpoint) if checkpoint.exists() else {"step": 0, "parameters": deepcopy(start)}
    parameters = {name: value.requires_grad_() for name, value in state["parameters"].items()}
    average = state.get("average") or {name: value.detach().clone() for name, value in parameters.items()}
    optimiser = torch.optim.AdamW(parameters.values(), betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    if "optimiser" in state:
        optimiser.load_state_dict(state["optimiser"])
    torch.set_num_threads(1)  # each core takes a whole batch
    work = partial(slopes, network, parameters, base)
    pool = ThreadPoolExecutor(BATCHES_A_STEP, initializer=partial(torch.set_flush_denormal, True))
    work(every[0])  # compiles the kernels
    seen, started = [], time.monotonic()
    for step in range(state["step"] + 1, steps + 1):
        results = list(pool.map(work, every[(step - 1) * BATCHES_A_STEP : step * BATCHES_A_STEP]))
        for parameter, parts in zip(parameters.values(), zip(*(found for found, _ in results))):
            parameter.grad = sum(parts).contiguous() / BATCHES_A_STEP
        torch.nn.utils.clip_grad_norm_(parameters.values(), 2.0)
        optimiser.param_groups[0]["lr"] = RATE * min(1, step / WARM_UP, (steps + 1 - step) / (COOLING * steps))
        optimiser.step()
        for name, value in parameters.items():
            average[name].lerp_(value.detach(), max(1 - AVERAGE, 1 / step))
        seen += [loss for _, loss in results]
        if step % 50 == 0:
            with replacing(checkpoint) as draft:
                torch.save(
                    {"step": step, "parameters": parameters, "average": average, "optimiser": optimiser.state_dict()},
                    draft,
                )
            mean = torch.stack(seen).mean(0).numpy().round(3)
            print(f"step {step} of {steps}: losses {mean}, {time.monotonic() - started:.0f} s", flush=True)
            seen = []
    blended = {name: value.lerp(start[name], KEPT[stage]) for name, value in average.items()}
    np.savez(STAGES[stage], **network.exported(blended))


if __name__ == "__main__":
    for option in (-1, -3):  # glibc's M_TRIM_THRESHOLD and M_MMAP_THRESHOLD: fresh pages cost more than the products
        ctypes.CDLL(None).mallopt(option, 2**30 if option == -1 else 2**25)
    for number in (number for number, path in enumerate(STAGES) if not path.exists()):
        train(number, Base(*named_model(DEFAULT_MODEL)))
