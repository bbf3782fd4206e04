"""Train the judge by a recipe, into the cache. `fit_hybrid.py --judge` then puts it into `hybrid`.

The recipe is `learning/recipe.toml`, or the file that is named. A stopped run goes on from its last checkpoint. It
takes the GPU if there is one, and else a core for each batch of a step. What is kept is the best at validation.
"""

import ctypes
import json
import sys
import tempfile
import time
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import numpy as np
import torch
from corpora import CACHE
from learning.batches import Encoded, batches, tensors
from learning.losses import losses
from learning.network import Network
from learning.recipe import Recipe
from learning.showing import for_validation, shown
from learning.validation import Heard, figures
from neural_cache import TRAINED
from torch import distributed

from clte.classifier.neural.base import DEFAULT_MODEL, Base, named_model
from clte.files.archives import pack_strings
from clte.files.storage import replacing
from clte.runtime.workers import core_count

CHECKPOINT = CACHE / "judge-checkpoint.pt"
_SAVED_EVERY, _PAIRS_A_BATCH, _STEEPEST = 50, 12, 2.0


class Training:
    """One worker's. All workers take the same steps, each with its share of the batches."""

    def __init__(self, recipe: Recipe, device: str) -> None:
        self.recipe, self.device, self.base = recipe, device, Base(*named_model(DEFAULT_MODEL))
        self.rank, self.workers = distributed.get_rank(), distributed.get_world_size()
        self.validation = list(batches(for_validation(recipe), self.base, recipe.schedule.tokens))
        usual = [tensors(rows, self.base, device)[0] for rows in self.validation[:8]]
        self.network = Network(self.base, recipe.shape, usual, device)
        self.state = torch.load(CHECKPOINT, device) if CHECKPOINT.exists() else self._first_state()
        self.parameters = {name: value.requires_grad_() for name, value in self.state["parameters"].items()}
        self.optimiser = torch.optim.AdamW(self.parameters.values(), betas=(0.9, 0.98), weight_decay=0.02, fused=True)
        if "optimiser" in self.state:
            self.optimiser.load_state_dict(self.state["optimiser"])

    def _first_state(self) -> dict:
        start, usual = self.network.initial(self.recipe.first_weights()), self.network.usual
        average = {name: value.clone() for name, value in start.items()}
        return {"round": 0, "step": 0, "steps": 0, "parameters": start, "average": average, "log": [], "usual": usual}

    def _say(self, line: str) -> None:
        if self.rank == 0:
            print(time.strftime("%X"), line, flush=True)

    def _save(self) -> None:
        if self.rank == 0:
            with replacing(CHECKPOINT) as draft:
                torch.save(self.state | {"optimiser": self.optimiser.state_dict()}, draft)

    def _step(self, every: Sequence[Sequence[Encoded]], rate: float) -> torch.Tensor:
        """It gives the losses."""
        self.optimiser.zero_grad()
        for rows in every[self.rank :: self.workers]:
            batch, classes = tensors(rows, self.base, self.device)
            found = losses(self.network.scores(self.parameters, batch), classes, [r.sample for r in rows], self.recipe)
            (found.sum() / (len(rows) * _PAIRS_A_BATCH) ** 0.5 / len(every)).backward()
        slopes = torch.cat([one.grad.flatten() for one in self.parameters.values()]).cpu()
        distributed.all_reduce(slopes)
        slopes = slopes.to(self.device) * min(1, _STEEPEST / float(slopes.norm()))
        for one, own in zip(self.parameters.values(), slopes.split([p.numel() for p in self.parameters.values()])):
            one.grad = own.view_as(one)
        self.state["steps"] += 1
        self.optimiser.param_groups[0]["lr"] = rate * min(1, self.state["steps"] / self.recipe.schedule.warm_up)
        self.optimiser.step()
        share = max(1 - self.recipe.schedule.average, 1 / self.state["steps"])
        for name, value in self.parameters.items():
            self.state["average"][name].lerp_(value.detach(), share)
        return found.detach().mean(1).cpu()

    @torch.no_grad()
    def _heard(self) -> list[Heard]:
        """The validation's pairs, by the mean weights."""
        own, shares = [], [None] * self.workers
        for rows in self.validation[self.rank :: self.workers]:
            both = self.network.scores(self.state["average"], tensors(rows, self.base, self.device)[0])
            shown = (one.labels.double().softmax(-1).cpu().numpy() for one in both)
            own += map(Heard, (row.sample for row in rows), *shown)
        distributed.all_gather_object(shares, own)
        return list(chain(*shares))

    def _validate(self) -> bool:
        """Whether to go on."""
        log = self.state["log"]
        log.append({"step": self.state["steps"]} | figures(self._heard(), self.recipe))
        self._say(json.dumps(log[-1]))
        since_best = int(np.argmax([one["mean"] for one in log[::-1]]))
        if since_best == 0 and self.rank == 0:
            settings = pack_strings([json.dumps({"recipe": self.recipe.text, "validation": log})])
            with replacing(TRAINED) as draft, draft.open("wb") as file:
                np.savez(file, **self.network.exported(self.state["average"]), settings=settings)
        return since_best < self.recipe.schedule.patience

    def run(self) -> None:
        state, schedule, seen = self.state, self.recipe.schedule, []
        self.network.usual = state["usual"]
        if not state["log"]:
            self._validate()
        for number in range(state["round"], len(schedule.ends)):
            every = list(batches(shown(self.recipe, number), self.base, schedule.tokens))
            steps, size, ends = len(every) // schedule.batches, schedule.batches, [1, *schedule.ends][number:][:2]
            for step in range(state["step"] + 1, steps + 1):
                rate = schedule.rate * np.interp(step - 1, [0, steps], ends)
                seen.append(self._step(every[(step - 1) * size : step * size], float(rate)))
                state["round"], state["step"] = (number + 1, 0) if step == steps else (number, step)
                if (step == steps or state["steps"] % schedule.validated_every == 0) and not self._validate():
                    return
                if step == steps or step % _SAVED_EVERY == 0:
                    self._save()
                    self._say(
                        f"round {number + 1}, step {step} of {steps}: {torch.stack(seen).mean(0).numpy().round(3)}"
                    )
                    seen = []


def work(rank: int, workers: int, recipe: Recipe, folder: str) -> None:
    for option in (-1, -3):  # glibc's M_TRIM_THRESHOLD and M_MMAP_THRESHOLD: fresh pages cost more than the products
        ctypes.CDLL(None).mallopt(option, 2**30 if option == -1 else 2**25)
    torch.set_num_threads(max(1, core_count() // workers))
    torch.set_flush_denormal(True)
    torch.backends.mkldnn.matmul.fp32_precision = "bf16"
    distributed.init_process_group("gloo", f"file://{folder}/workers", rank=rank, world_size=workers)
    Training(recipe, "cuda" if torch.cuda.is_available() else "cpu").run()


if __name__ == "__main__":
    path = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent / "learning" / "recipe.toml"
    chosen = Recipe.parsed(path.read_text("utf-8"))
    for_validation(chosen), shown(chosen, 0)  # so that the workers find the pairs made
    count = 1 if torch.cuda.is_available() else min(core_count(), chosen.schedule.batches)
    with tempfile.TemporaryDirectory() as scratch:
        torch.multiprocessing.spawn(work, (count, chosen, scratch), count)
