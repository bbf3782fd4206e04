"""The phrases that only one text has, from each word's probability of being extra."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from ..language.analysis import CONTENT_TAGS
from ..matcher.passage import Passage
from .decision import Decision
from .marks import Mark, Place
from .systems.models import Tuning
from .verdict import Span

_LONGEST_BRIDGE = 3  # words
_GRADES, _SMOOTHING = (0.12, 0.25, 0.5), (0.15, 0.7, 0.15)  # chosen on the pages of benchmarks/documents.py
_LEADING = frozenset({"DET", "ADP", "CCONJ", "SCONJ", "PRON", "AUX", "PART"})
_CLOSERS = {"(": ")", "[": "]", "«": "»", "“": "”", '"': '"'}


def _runs(passage: Passage, chosen: list[int], extra: np.ndarray, tuning: Tuning) -> list[list[int]]:
    """First and last word of each run. A short bridge of function words or of doubtful words joins two."""
    runs: list[list[int]] = []
    for at in chosen:
        between = range(runs[-1][1] + 1 if runs else at, at)
        matched = (passage.tokens[n].tag in CONTENT_TAGS and extra[n] < tuning.bridge for n in between)
        if runs and len(between) <= _LONGEST_BRIDGE and not any(matched):
            runs[-1][1] = at
        else:
            runs.append([at, at])
    return runs


def _phrase(
    passage: Passage, first: int, last: int, extra: np.ndarray, floor: int, tuning: Tuning
) -> tuple[Place, float]:
    """The run with the function words that lead into it, back to the word `floor`."""
    tokens, text, score = passage.tokens, passage.text, float(extra[first : last + 1].max())
    while first > floor and tokens[first - 1].tag in _LEADING and extra[first - 1] > tuning.leads_in * score:
        if text[tokens[first - 1].end : tokens[first].start].strip():
            break
        first -= 1
    start, end = tokens[first].start, tokens[last].end
    for opener, closer in _CLOSERS.items():  # a bracket that opens or closes inside is kept whole
        inside = text[start:end]
        if (inside.count(opener) - inside.count(closer) if opener != closer else inside.count(opener) % 2) != 0:
            if text[end : end + 1] == closer:
                end += 1
            elif text[start - 1 : start] == opener:
                start -= 1
    return (start, end), score


def _chosen(decision: Decision, side: int) -> Iterator[tuple[Place, float]]:
    """A word that the other text replaces, and does not merely lack, may be a phrase whatever its class."""
    passage, extra, tuning = decision.match.passages[side], decision.lacking[side], decision.model.tuning
    heads = np.array([token.tag in CONTENT_TAGS for token in passage.tokens])
    heads |= (extra > tuning.function_word) | (decision.replaced[side] > 0.5)
    heads = heads if heads.any() else ~heads
    least = min(tuning.word, tuning.of_the_best * extra[heads].max())
    chosen = np.flatnonzero(heads & (extra >= least)).tolist() if least > 0 else [int(extra.argmax())]
    runs = _runs(passage, chosen, extra, tuning)
    floors = [0, *(last + 1 for _, last in runs)]
    return (_phrase(passage, first, last, extra, floor, tuning) for (first, last), floor in zip(runs, floors))


def _whole_sentences(decision: Decision, side: int) -> Iterator[tuple[Place, float]]:
    passage, tuning = decision.match.passages[side], decision.model.tuning
    if len(passage.sentences) > 1:
        starts, unaligned = [token.start for token in passage.tokens], decision.batch.sentences[decision.row].lone(side)
        for number, place in enumerate(passage.sentences):
            words = decision.lacking[side][slice(*np.searchsorted(starts, place))]
            if len(words) and words.mean() >= (tuning.lone_sentence if number in unaligned else tuning.sentence):
                yield place, float(words.max())


def phrases(decision: Decision, side: int) -> list[Mark]:
    """For a text that is known to say more, so there is always one. A sentence that the other text lacks is one."""
    kind, least = "addition" if side else "omission", decision.model.tuning.beside_a_sentence
    whole, parts = ([Mark.on_side(side, kind, *one) for one in f(decision, side)] for f in (_whole_sentences, _chosen))
    parts = [one for one in parts if not whole or (one.strength >= least and not any(map(one.overlaps, whole)))]
    return sorted(whole + parts, key=lambda one: one.t1 or one.t2 or ())


def graded_spans(decision: Decision, side: int) -> Iterator[Span]:
    """Every run of words of one grade of doubt, whatever the pair's label. A word's neighbours count a little."""
    passage = decision.match.passages[side]
    scores = np.convolve(np.pad(decision.lacking[side], 1, "edge"), _SMOOTHING, "valid")
    for grade, run in groupby(range(len(scores)), np.searchsorted(_GRADES, scores).__getitem__):
        if grade:
            words = list(run)
            start, end = passage.tokens[words[0]].start, passage.tokens[words[-1]].end
            yield Span(start, end, passage.text[start:end], round(float(scores[words].mean()), 4))
