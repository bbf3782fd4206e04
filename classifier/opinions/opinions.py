"""One opinion on a pair, from the trained judge's hearings of its pieces or from any entailment model's answers."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from ...matcher.matcher import Match
from ...matcher.passage import Passage
from ...matcher.sentences.groups import SentenceGroups
from ..labels import EXTRA
from ..neural.entailment import CONTRADICTION, ENTAILMENT, Answer
from ..neural.heads import COVERED, WORD_CLASSES
from ..neural.judge import Hearing, Judge
from .pieces import Piece, Shown, pieces, respellings, shown


class Opinion(NamedTuple):
    """Probabilities of the labels, of a contradiction, and for each word of T1 and of T2 of each of `WORD_CLASSES`."""

    labels: np.ndarray
    contradiction: float
    words: tuple[np.ndarray, np.ndarray] | None = None


def _independent(says_more: np.ndarray) -> np.ndarray:
    return np.where(EXTRA, says_more, 1 - says_more).prod(axis=1)


def from_answers(answers: Sequence[Answer]) -> Opinion:
    """They have T1 and then T2 as the premise."""
    found = np.exp([answer.log_probabilities for answer in answers])
    return Opinion(_independent(1 - found[::-1, ENTAILMENT]), float(found[:, CONTRADICTION].mean()))


def _add_words(
    found: np.ndarray, passage: Passage, text: Shown, offsets: np.ndarray, classes: np.ndarray, place: tuple[int, int]
) -> None:
    """A word has the mean of the tokens that overlap it. A token's offsets may start at the space before it."""
    words = np.array([token[:2] for token in passage.tokens])
    rows = np.flatnonzero((words[:, 0] >= place[0]) & (words[:, 0] < place[1]))
    starts, ends = text.starts[offsets[:, 0].clip(max=len(text.text) - 1)], text.ends[offsets[:, 1] - 1]
    overlaps = (starts < words[rows, 1:]) & (ends > words[rows, :1])
    heard = overlaps.any(axis=1)
    found[rows[heard]] = overlaps[heard] @ classes / overlaps[heard].sum(axis=1, keepdims=True)


def _joined(match: Match, parts: Sequence[tuple[Piece, Sequence[Shown]]], hearings: Sequence[Hearing]) -> Opinion:
    """A text says as much more as its worst piece."""
    first, second = (np.eye(len(WORD_CLASSES))[[COVERED] * len(passage.tokens)] for passage in match.passages)
    says_more = np.array([hearing.labels @ EXTRA for hearing in hearings])
    for row, ((piece, texts), hearing) in enumerate(zip(parts, hearings)):
        for side, words in enumerate((first, second)):
            if piece.only and piece.only[0] != side:
                says_more[row, side] = 0
            else:
                place = piece.only[1] if piece.only else piece.places[side]
                _add_words(
                    words, match.passages[side], texts[side], hearing.offsets[side], hearing.classes[side], place
                )
    worst = says_more.argmax(axis=0)
    is_one = worst[0] == worst[1] and not parts[worst[0]][0].only
    labels = hearings[worst[0]].labels if is_one else _independent(says_more.max(axis=0))
    contradictions = [hearing.contradiction for (piece, _), hearing in zip(parts, hearings) if not piece.only]
    return Opinion(labels, max(contradictions, default=0), (first, second))


def from_judge(judge: Judge, matches: Sequence[Match], sentences: Sequence[SentenceGroups]) -> list[Opinion]:
    every = []
    for match, groups in zip(matches, sentences):
        respelt, texts = respellings(match), [passage.text for passage in match.passages]
        every.append([(piece, list(map(shown, texts, piece.places, respelt))) for piece in pieces(match, groups)])
    hearings = iter(judge.hear([(first.text, second.text) for parts in every for _, (first, second) in parts]))
    return [_joined(match, parts, list(islice(hearings, len(parts)))) for match, parts in zip(matches, every)]
