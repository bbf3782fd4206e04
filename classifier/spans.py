"""The phrases that only one text has, from each word's probability of being extra."""

from collections.abc import Callable, Iterator
from itertools import groupby

import numpy as np

from ..language.analysis import CONTENT_TAGS
from ..matcher.passage import Passage
from .verdict import Span

# Chosen on the span F1 of benchmarks/accuracy.py.
_OF_THE_BEST, _ENOUGH = 0.55, 0.45  # a word is marked from this share of the highest probability, or from this one
_SURE_FUNCTION_WORD, _LEADS_IN = 0.8, 0.35  # a function word is marked alone; or before a phrase, from this share
_LONGEST_BRIDGE, _MATCHED = 3, 0.15
# Chosen on the paragraphs of the fitting half of the news in benchmarks/documents.py.
_LONE, _WHOLLY, _BESIDE_A_SENTENCE = 0.25, 0.8, 0.93  # mean probabilities of a sentence's words; a phrase's score
# Chosen on the pages of benchmarks/documents.py.
_GRADES, _SMOOTHING = (0.12, 0.25, 0.5), (0.15, 0.7, 0.15)
_LEADING = frozenset({"DET", "ADP", "CCONJ", "SCONJ", "PRON", "AUX", "PART"})
_CLOSERS = {"(": ")", "[": "]", "«": "»", "“": "”", '"': '"'}


def _runs(passage: Passage, chosen: list[int], extra: np.ndarray) -> list[list[int]]:
    """First and last word of each run. A short bridge of function words or of doubtful words joins two."""
    runs: list[list[int]] = []
    for at in chosen:
        between = range(runs[-1][1] + 1 if runs else at, at)
        matched = (passage.tokens[n].tag in CONTENT_TAGS and extra[n] < _MATCHED for n in between)
        if runs and len(between) <= _LONGEST_BRIDGE and not any(matched):
            runs[-1][1] = at
        else:
            runs.append([at, at])
    return runs


def _span(passage: Passage, first: int, last: int, extra: np.ndarray, floor: int) -> Span:
    """The run with the function words that lead into it, back to the word `floor`."""
    tokens, text, score = passage.tokens, passage.text, float(extra[first : last + 1].max())
    while first > floor and tokens[first - 1].tag in _LEADING and extra[first - 1] > _LEADS_IN * score:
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
    return Span(start, end, text[start:end], round(score, 4))


def extra_spans(passage: Passage, extra: np.ndarray, conflicts: np.ndarray | None = None) -> list[Span]:
    """For a text that is known to say more than the other, so there is always a phrase.

    A word that `conflicts` with the other text, and is not merely extra, may be a phrase whatever its class.
    """
    heads = np.array([token.tag in CONTENT_TAGS for token in passage.tokens]) | (extra > _SURE_FUNCTION_WORD)
    heads = heads if conflicts is None else heads | conflicts
    heads = heads if heads.any() else ~heads
    least = min(_ENOUGH, _OF_THE_BEST * extra[heads].max())
    chosen = np.flatnonzero(heads & (extra >= least)).tolist() if least > 0 else [int(extra.argmax())]
    runs = _runs(passage, chosen, extra)
    floors = [0, *(last + 1 for _, last in runs)]
    return [_span(passage, first, last, extra, floor) for (first, last), floor in zip(runs, floors)]


def whole_sentences(
    passage: Passage, extra: np.ndarray, spans: list[Span], lone: Callable[[], list[int]]
) -> list[Span]:
    """A sentence that the other text lacks is one span. `lone` gives those that nothing corresponds to."""
    if len(passage.sentences) < 2:
        return spans
    starts, whole, unaligned = [token.start for token in passage.tokens], [], lone()
    for number, (start, end) in enumerate(passage.sentences):
        words = extra[slice(*np.searchsorted(starts, (start, end)))]
        if len(words) and words.mean() >= (_LONE if number in unaligned else _WHOLLY):
            whole.append(Span(start, end, passage.text[start:end], round(float(words.max()), 4)))
    others = (one for one in spans if not any(one.start < s.end and s.start < one.end for s in whole))
    return sorted(
        [*whole, *(one for one in others if not whole or one.score >= _BESIDE_A_SENTENCE)], key=lambda one: one.start
    )


def graded_spans(passage: Passage, extra: np.ndarray) -> Iterator[Span]:
    """Every run of words of one grade of doubt, whatever the pair's label. A word's neighbours count a little."""
    scores = np.convolve(np.pad(extra, 1, "edge"), _SMOOTHING, "valid")
    for grade, run in groupby(range(len(scores)), np.searchsorted(_GRADES, scores).__getitem__):
        if grade:
            words = list(run)
            start, end = passage.tokens[words[0]].start, passage.tokens[words[-1]].end
            yield Span(start, end, passage.text[start:end], round(float(scores[words].mean()), 4))
