"""Fit how far a memory moves the decisions of `hybrid` and `lexical`, or of the systems that are named.

The pairs are those for tuning, of Godot's strings and two sites. Each stands in a memory of its project: a whole one,
or a small one. Run it after any change of a model.
"""

import json
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from fit_tuning import word_classes
from judging.domains import tuning_samples
from judging.held_out import TUNING, sample
from judging.pool import corpora
from judging.projects.catalogues import catalogues
from judging.projects.remembered import KEPT_OUT, Texts, apart, by_language, memory_of, planted
from judging.samples import NEITHER, SAME, UNKNOWN, Sample
from neural_cache import remembering
from parallel import FITTING
from sklearn.metrics import roc_auc_score

from clte.classifier.comparer import Comparer
from clte.classifier.decision import PRECEDENTS, decide
from clte.classifier.features.columns import Table
from clte.classifier.labels import LABELS
from clte.classifier.memory import weighing
from clte.classifier.neural.heads import COVERED
from clte.classifier.odds import logit
from clte.classifier.pairs import Pair
from clte.classifier.signals.contract import PairBatch, Signal
from clte.matcher.memories.memory import Memory

SHARES = {"godot": 0.3, "sites": 0.25, "godot-siblings": 0.14, "godot-edits": 0.09, "rewrites": 0.03}
SHARES |= {"site-edits": 0.11, "site-siblings": 0.02, "misplaced": 0.06}
"""Of the weight. The true pairs have as much as in the fit of `hybrid`."""
A_LANGUAGE = {"rewrites": 50, "godot-edits": 60, "godot-siblings": 130, "godot": 320}
SMALL, PASTED = 400, 0.4  # further pairs of a small memory; the share of crossed strings whose sibling is there too
MISPLACED = 0.07  # of the pairs
HIDDEN, PENALTY = 16, 3.5e-3  # chosen in cross-validation by language
NOISE = 0.01  # the share of labels that are taken to be wrong


class Group(NamedTuple):
    """Pairs of one language in one memory, as the model alone sees them."""

    samples: list[Sample]
    batch: PairBatch
    seen: Signal
    fitted: np.ndarray
    lacking: np.ndarray


def _misplaced(samples: Sequence[Sample], true: Sequence[tuple[str, str]]) -> list[Sample]:
    """The last few true pairs get another's translation, as when lines slip."""
    rng, found = Random(0), list(samples)
    for at, one in list(enumerate(samples))[-int(MISPLACED * len(samples)) :]:
        texts = one.texts[0], min(rng.sample(true, 5), key=lambda pair: abs(len(pair[1]) - len(one.texts[1])))[1]
        marks = [(0, len(texts[0]), UNKNOWN)], [(0, len(texts[1]), UNKNOWN)]
        found[at] = Sample("misplaced", "far_sibling", one.langs, texts, NEITHER, None, marks)
    return found


@cache
def _strings() -> tuple[Texts, dict[str, list[Sample]]]:
    true = {lang: sorted(own.items()) for lang, own in catalogues("godot").items() if lang not in KEPT_OUT}
    every = {name: by_language(corpora(TUNING)[name]) for name in A_LANGUAGE}
    chosen = {}
    for lang in true:
        own = {name: [one for one in every[name][lang] if (one.labels == SAME) == (name == "godot")] for name in every}
        false = [one for name, size in A_LANGUAGE.items() if name != "godot" for one in sample(own[name], size)]
        chosen[lang] = _misplaced(apart(false + sample(own["godot"], 1000))[: sum(A_LANGUAGE.values())], true[lang])
    return true, chosen


@cache
def _pages() -> tuple[Texts, dict[str, list[Sample]]]:
    every = by_language(one for part in (FITTING, TUNING) for one in corpora(part)["sites"])
    chosen = sorted(
        (one for one in tuning_samples() if one.corpus.startswith("site")), key=lambda one: one.labels == SAME
    )
    found = {lang: apart(own) for lang, own in by_language(chosen).items() if len(own) >= 100}
    true = {lang: [one.texts for one in every[lang]] for lang in found}
    return true, {lang: _misplaced(own, true[lang]) for lang, own in found.items()}


def memories() -> Iterator[tuple[Memory, dict[str, list[Sample]]]]:
    for name, (true, chosen) in (("strings", _strings()), ("pages", _pages())):
        for size, own in (("whole", true), ("small", {lang: sample(one, SMALL) for lang, one in true.items()})):
            texts = {lang: list(planted(own[lang], chosen[lang], PASTED)) for lang in true}
            yield memory_of(f"{name}-{size}", texts), chosen


def groups(system: str) -> Iterator[Group]:
    model = remembering(system)
    for memory, chosen in memories():
        for lang, samples in chosen.items():
            pairs, langs = [Pair(*one.texts) for one in samples], f"en-{lang}"
            alone = decide(PairBatch(Comparer(langs, model=model, home=__file__).resources, pairs), model, ())
            batch = PairBatch(Comparer(langs, model=model, home=__file__, memory=memory).resources, pairs)
            lacking = np.concatenate([side for one in alone for side in one.lacking])
            yield Group(samples, batch, batch.signal(PRECEDENTS, model), np.array([d.fitted for d in alone]), lacking)


def _minimised(loss: Callable[..., torch.Tensor], *shapes: tuple[int, ...]) -> list[np.ndarray]:
    torch.manual_seed(0)
    weights = [(0.1 * torch.randn(shape, dtype=torch.double)).requires_grad_() for shape in shapes]
    optimiser = torch.optim.LBFGS(weights, max_iter=300, line_search_fn="strong_wolfe")

    def step() -> torch.Tensor:
        optimiser.zero_grad()
        (found := loss(*weights)).backward()
        return found

    optimiser.step(step)
    return [one.detach().numpy() for one in weights]


def _surprise(scores: torch.Tensor, allowed: np.ndarray, weights: np.ndarray) -> torch.Tensor:
    """The mean loss of these log odds, where each row may have its `allowed` classes."""
    chances = torch.from_numpy(np.where(allowed, 1 - NOISE, NOISE))
    return -torch.from_numpy(weights / weights.sum()) @ (scores.softmax(1) * chances).sum(1).log()


def _two_classes(doubts: np.ndarray, columns: np.ndarray, differs: np.ndarray, weights: np.ndarray) -> list[float]:
    """The weights of the columns, on top of these probabilities' log odds."""
    (odds, given), allowed = map(torch.from_numpy, (logit(doubts), columns)), np.column_stack([~differs, differs])

    def loss(own: torch.Tensor) -> torch.Tensor:
        return _surprise(torch.stack([0 * odds, odds + given @ own], 1), allowed, weights) + 1e-4 * own @ own

    return _minimised(loss, (columns.shape[1],))[0].round(3).tolist()


def _network(fitted: np.ndarray, table: Table, allowed: np.ndarray, weights: np.ndarray) -> dict[str, object]:
    columns = np.column_stack([*table.values()])
    spread = np.where([name == "bias" for name in table], 0.2, columns.std(axis=0) + 0.05)
    arrays = weighing.log_odds(fitted), columns / spread, weighing.share_known(table)[:, None]
    odds, given, known = map(torch.from_numpy, arrays)

    def loss(hidden: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
        penalty = PENALTY * (hidden.square().sum() + 0.2 * labels.square().sum())
        return _surprise(odds + known * ((given @ hidden).tanh() @ labels), allowed, weights) + penalty

    hidden, labels = _minimised(loss, (len(table), HIDDEN), (HIDDEN, len(LABELS)))
    return {
        "hidden": dict(zip(table, (hidden / spread[:, None]).round(4).tolist())),
        "labels": labels.round(4).tolist(),
    }


def _word_weights(every: Sequence[Group]) -> list[float]:
    classes = np.concatenate([word_classes(*both) for one in every for both in zip(one.samples, one.batch.matches)])
    known, columns = classes != UNKNOWN, np.concatenate([weighing.word_columns(one.seen) for one in every])
    lacking = np.concatenate([one.lacking for one in every])
    columns = np.column_stack([columns, np.ones(len(columns))])  # the bias is the model's own, and is left out
    return _two_classes(lacking[known], columns[known], classes[known] != COVERED, np.ones(known.sum()))[:-1]


def _vote_weights(system: str, samples: Sequence[Sample], doubts: np.ndarray) -> list[float]:
    """A fault may befall any source, so the votes on true pairs that are doubted are held against those on any.

    The voters have no planted faults. Some are left out, as in a project with fewer languages.
    """
    true = [at for at, one in enumerate(samples) if one.corpus in ("godot", "sites")]
    doubted = list({samples[at][2:4]: samples[at] for at in true if doubts[at] >= weighing.ASKED_FROM}.values())
    asked, rng, votes = [*doubted, *(samples[at] for at in sample(true, len(doubted)))], Random(0), {}
    for corpus, (texts, _) in (("godot", _strings()), ("sites", _pages())):
        memory = memory_of(f"{corpus}-true", texts)
        for lang, own in by_language(one for one in asked if one.corpus == corpus).items():
            voters = Comparer(f"en-{lang}", model=remembering(system), home=__file__, memory=memory).resources.voters
            votes |= zip((one[2:4] for one in own), voters.votes([one.texts[0] for one in own]))
    columns = weighing.vote_columns([votes[one[2:4]][: rng.choice((1, 2, 3, 3, 3))] for one in asked])
    return _two_classes(np.full(len(asked), 0.5), columns, np.arange(len(asked)) >= len(doubted), np.ones(len(asked)))


def _cautious(
    found: weighing.Weights, fitted: np.ndarray, table: Table, true: np.ndarray, threshold: float
) -> weighing.Weights:
    """With the least caution at which half as many true pairs pass the threshold as without a memory."""

    def alarms(probabilities: np.ndarray) -> int:
        return (weighing.doubt_of(probabilities)[true] > threshold).sum()

    while 2 * alarms(weighing.labels_weighed(fitted, table, found, 0)) > alarms(fitted) and found.caution < 3:
        found = found._replace(caution=round(found.caution + 0.1, 1))
    return found


def fitted_weights(system: str) -> weighing.Weights:
    every = list(groups(system))
    samples, found = (
        [one for group in every for one in group.samples],
        weighing.Weights(_word_weights(every), {}, [], []),
    )
    tables = [
        weighing.pair_columns(g.batch, g.seen, g.lacking, weighing.words_weighed(g.lacking, g.seen, found), g.fitted)
        for g in every
    ]
    table = {name: np.concatenate([one[name] for one in tables]) for name in tables[0]}
    fitted, counts = np.concatenate([one.fitted for one in every]), Counter(one.corpus for one in samples)
    weights = np.array([SHARES[one.corpus] / counts[one.corpus] for one in samples])
    allowed = np.array([[label in one.labels for label in range(len(LABELS))] for one in samples])
    found = found._replace(**_network(fitted, table, allowed, weights))
    doubts, differs = weighing.doubt_of(weighing.labels_weighed(fitted, table, found, 0)), ~allowed[:, 0]
    before, after = (roc_auc_score(differs, one, sample_weight=weights) for one in (weighing.doubt_of(fitted), doubts))
    print(f"{system}: on the {len(samples):,} rows of the fit, the AUC goes from {before:.3f} to {after:.3f}")
    found = _cautious(found, fitted, table, ~differs, remembering(system).tuning.threshold)
    return found._replace(votes=_vote_weights(system, samples, doubts))


if __name__ == "__main__":
    stored = json.loads(weighing.WEIGHTS.read_text("utf-8"))
    stored |= {system: fitted_weights(system)._asdict() for system in sys.argv[1:] or ("hybrid", "lexical")}
    rows = (f' "{system}": {json.dumps(own)}' for system, own in sorted(stored.items()))
    weighing.WEIGHTS.write_text("{\n" + ",\n".join(rows) + "\n}\n", "utf-8")
