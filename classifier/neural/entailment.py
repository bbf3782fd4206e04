"""Whether one text entails another, by a multilingual natural language inference model."""

import bisect
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...errors import InputError
from ...files.archives import Arrays
from ...language.sentences import cut
from ...runtime.hub import model_folder
from ..odds import softmax
from .probe import fits
from .runtimes import REMEDY, Reading, choose_runtime, read_config

DEFAULT_MODEL = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"
DEFAULT_REVISION = "8adb042d524ecd5c26d3e3ba0e3fbcf7e2d0864c"
ENTAILMENT, NEUTRAL, CONTRADICTION = range(3)
_SPECIAL_TOKENS = 8  # more than any tokenizer adds
_FLOOR = 1e-4
_PARTS = 4
_GROUND_PER_TOKEN, _SPARE = 3, 8  # a piece's premise is thrice its hypothesis, and an eighth of the window


class Question(NamedTuple):
    """Does `premise` entail `hypothesis`? `anchors` gives offsets of matching words in the two, in that order."""

    premise: str
    hypothesis: str
    langs: tuple[str, str]
    anchors: Callable[[], list[tuple[int, int]]]


class Answer(NamedTuple):
    """Log probabilities of entailment, neutrality and contradiction; and for each token of the hypothesis, its
    offsets and the log odds that the premise lacks it. There are no tokens if the probe is for another model."""

    log_probabilities: np.ndarray
    offsets: np.ndarray
    lacking: np.ndarray


class Piece(NamedTuple):
    """A pair that fits the window. `start` is the offset of `hypothesis` in the whole of it."""

    premise: str
    hypothesis: str
    start: int


def named_folder(name: str) -> Path:
    """The folder of a model by its name on the Hugging Face hub (with `@revision`, if wanted), or that folder."""
    return model_folder(name, DEFAULT_REVISION if name == DEFAULT_MODEL else None, REMEDY)


class EntailmentModel:
    """Any such model, as it was published. It is asked once for each direction."""

    def __init__(self, name: str) -> None:
        folder = named_folder(name)
        config = read_config(folder)
        names = [
            label.lower() for _, label in sorted((int(n), label) for n, label in config.get("id2label", {}).items())
        ]
        roles = [
            ENTAILMENT if n.startswith("entail") else CONTRADICTION if n.startswith("contra") else NEUTRAL
            for n in names
        ]
        if ENTAILMENT not in roles:
            raise InputError(f"{name} is not an entailment model: it has no label `entailment`. Name another model.")
        self._roles = np.eye(3)[roles]
        self.runtime = choose_runtime(folder, config)

    def _sentences(self, text: str, lang: str, room: int) -> list[tuple[int, int, int]]:
        """Each sentence's offsets and size, in parts where it takes over a quarter of the room."""
        spans = cut(text, lang, lambda part: self.runtime.length(part) <= room // _PARTS)
        return [(start, end, self.runtime.length(text[start:end])) for start, end in spans]

    def pieces(self, question: Question) -> list[Piece]:
        """Every part of the hypothesis is in one, with the premise's most relevant parts."""
        premise, hypothesis = question[:2]
        room = self.runtime.window - _SPECIAL_TOKENS
        if self.runtime.length(premise) + self.runtime.length(hypothesis) <= room:
            return [Piece(premise, hypothesis, 0)]
        grounds, anchors, pieces = (self._sentences(premise, question.langs[0], room), question.anchors(), [])
        starts = [start for start, _, _ in grounds]
        for start, end, size in self._sentences(hypothesis, question.langs[1], room):
            votes = Counter(bisect.bisect(starts, there) - 1 for there, here in anchors if start <= here < end)
            centre = max(votes, key=votes.__getitem__, default=start * len(grounds) // len(hypothesis))
            chosen, left = [], min(room - size, _GROUND_PER_TOKEN * size + room // _SPARE)
            for number in sorted(range(len(grounds)), key=lambda n: (-votes[n], abs(n - centre))):
                if chosen and grounds[number][2] + 1 > left:
                    break
                chosen.append(number)
                left -= grounds[number][2] + 1
            ground = " ".join(premise[slice(*grounds[number][:2])] for number in sorted(chosen))
            pieces.append(Piece(ground, hypothesis[start:end], start))
        return pieces

    def _answer(self, pieces: Sequence[Piece], readings: Sequence[Reading], probe: Arrays) -> Answer:
        logits = np.array([reading.logits for reading in readings])
        found = np.log(np.maximum(softmax(logits) @ self._roles, _FLOOR))
        weakest = found[(found[:, ENTAILMENT] - np.exp(found[:, CONTRADICTION])).argmin()]
        if not fits(probe, self.runtime.identity):
            return Answer(weakest, np.zeros((0, 2)), np.zeros(0))
        offsets = np.concatenate([reading.offsets + piece.start for piece, reading in zip(pieces, readings)])
        scores = np.concatenate([reading.states @ probe["weights"] for reading in readings])
        return Answer(weakest, offsets, scores + probe["bias"])

    def judge(self, questions: Sequence[Question], probe: Arrays) -> list[Answer]:
        """A long text is as entailed as its weakest piece."""
        groups = [self.pieces(question) for question in questions]
        readings = iter(self.runtime.read([piece[:2] for group in groups for piece in group]) if groups else ())
        return [self._answer(group, list(islice(readings, len(group))), probe) for group in groups]


entailment_model = lru_cache(maxsize=2)(EntailmentModel)
