"""What another text makes of a sentence. The constants were chosen with `benchmarks/gaps.py --tuning`."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

import numpy as np

from ...classifier.comparer import Comparer
from ...classifier.decision import Decision
from ...language.analysis import Token
from ...language.words.tokens import Place
from ...runtime.progress import progress
from .conflicts import Conflict, of_values, of_words
from .hearing import Question, heard
from .novelty import word_columns
from .weights import weighed

Status = Literal["covered", "partly", "new", "conflict"]
STATUSES: tuple[Status, ...] = ("covered", "partly", "new", "conflict")
_NEW, _SURE, _BRIDGE = 0.35, 0.5, 2  # the score of a word of a run, and of one that makes a run; words between two
_WHOLLY = 0.9  # the share of a sentence's words from which it is new
_HARDLY, _MOSTLY = 0.15, 0.8  # shares covered: under the first a sentence is new too; from the second, nearly said


class Answer(NamedTuple):
    """`new` has places in the sentence with their scores, and `passages` the numbers of sentences of the other text."""

    status: Status
    new: Sequence[tuple[Place, float]]
    passages: Sequence[int] = ()
    conflicts: Sequence[Conflict] = ()
    covered: float = 0.0
    """The share of the sentence that the passages say."""
    is_slight: bool = False
    """Whether what is new is little, and has no name or value."""


def _runs(chosen: np.ndarray) -> Iterator[range]:
    at, found = np.flatnonzero(chosen), chosen.copy()
    for first, last in pairwise(at):
        found[first:last] |= last - first <= _BRIDGE + 1
    for is_chosen, run in groupby(range(len(found)), found.__getitem__):
        if is_chosen:
            yield range((words := list(run))[0], words[-1] + 1)


def _is_fact(token: Token) -> bool:
    return token.is_name or token.tag == "NUM"


def _answer(question: Question, decision: Decision, found: list[Conflict]) -> Answer:
    passage, weights = (
        decision.match.passages[question.side],
        question.chooser.overlap.weights(question.side, question.number),
    )
    columns, found = word_columns(question, decision), found or list(of_words(question, decision))
    scores = weighed("hybrid" if decision.model.system.is_neural else "lexical", columns)
    telling = ((scores >= _SURE) & (weights > 0)) | (columns["lone_value"] > 0)
    runs = [run for run in _runs((scores >= _NEW) | telling) if telling[run].any() or len(run) > 2 * _BRIDGE]
    covered = 1 - float(weights @ scores / weights.sum())
    if not found and (sum(map(len, runs)) >= _WHOLLY * len(scores) or covered < _HARDLY):
        return Answer("new", [((0, len(passage.text)), float(scores.mean()))], covered=covered)
    starts = [0, *(token.start for token in passage.tokens[1:])]
    ends = [*(token.end for token in passage.tokens[:-1]), len(passage.text)]
    new = [((starts[run[0]], ends[run[-1]]), float(scores[run].max())) for run in runs]
    new += [(one.own, one.score) for one in found if not any(a < one.own[1] and one.own[0] < b for (a, b), _ in new)]
    status = "conflict" if found else "partly" if new else "covered"
    is_slight = covered >= _MOSTLY and not any(
        _is_fact(passage.tokens[at]) and telling[at] for run in runs for at in run
    )
    passages = list(dict.fromkeys([*question.grounds.passages, *(one.passage for one in found)]))
    return Answer(status, sorted(new), passages, found, covered, is_slight)


def answers(comparer: Comparer, asked: Sequence[Question]) -> list[Answer]:
    """For each question. A sentence without passages is new, and is not judged."""
    found = {id(one): Answer("new", [((0, len(one.texts[one.side])), 1.0)]) for one in asked}
    with progress("Judging", sum(bool(one.shown) for one in asked), " sentences") as advance:
        values = dict(zip(map(id, asked), of_values(asked)))
        for question, decision in heard(comparer, asked):
            found[id(question)] = _answer(question, decision, values[id(question)])
            advance(1)
    return [found[id(one)] for one in asked]
