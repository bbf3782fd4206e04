"""Whether one text entails another, by any natural language inference model as it was published."""

import bisect
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

import numpy as np

from ...errors import InputError
from ...files.archives import Arrays
from ...language.sentences import cut
from ...matcher.matcher import Match
from ...matcher.passage import Passage
from ...runtime.devices import on_gpu
from ...runtime.hub import load_pretrained
from ..odds import LEAST, expit, softmax
from .base import REMEDY, fits, named_model

ENTAILMENT, NEUTRAL, CONTRADICTION = range(3)
_SPECIAL_TOKENS = 8  # more than any tokenizer adds
_PARTS, _BATCH = 4, {"cuda": 64, "cpu": 8}
_GROUND_PER_TOKEN, _SPARE = 3, 8  # a question's premise is thrice its hypothesis, and an eighth of the window
Question = tuple[str, str, int]
"""A premise and a hypothesis that fit the window, and the offset of that hypothesis in its whole text."""


def _by_word(passage: Passage, tokens: np.ndarray) -> np.ndarray:
    """From rows of a token's two offsets and its value, the mean of those that overlap each word."""
    words = np.array([token[:2] for token in passage.tokens])
    first = np.searchsorted(tokens[:, 1], words[:, 0], side="right")
    end, totals = np.maximum(np.searchsorted(tokens[:, 0], words[:, 1]), first), np.append(0, tokens[:, 2].cumsum())
    return (totals[end] - totals[first]) / np.maximum(end - first, 1)


class EntailmentModel:
    """It runs through transformers, in batches of similar length."""

    def __init__(self, name: str) -> None:
        folder, config = named_model(name)
        labels = sorted((int(number), label.lower()) for number, label in config.get("id2label", {}).items())
        roles = [{"entail": ENTAILMENT, "contra": CONTRADICTION}.get(label[:6], NEUTRAL) for _, label in labels]
        if ENTAILMENT not in roles:
            raise InputError(f"{name} is not an entailment model: it has no label `entailment`. Name another model.")
        self._roles = np.eye(3)[roles]
        self._tokenizer, self._model = load_pretrained("AutoModelForSequenceClassification", folder, REMEDY)
        self.window: int = min(self._tokenizer.model_max_length, config.get("max_position_embeddings", 512) - 2)
        self.identity: np.ndarray = list(self._model.parameters())[-1].detach().cpu().numpy()

    def length(self, text: str) -> int:
        """In tokens."""
        return len(self._tokenizer(text, add_special_tokens=False, verbose=False)["input_ids"])

    def _sentences(self, passage: Passage, room: int) -> list[tuple[int, int, int]]:
        """Each sentence's offsets and size, in parts where it takes over a quarter of the room."""
        spans = cut(passage.text, passage.lang, lambda part: self.length(part) <= room // _PARTS)
        return [(start, end, self.length(passage.text[start:end])) for start, end in spans]

    def questions(self, match: Match, side: int) -> Iterator[Question]:
        """With this side as the premise. Every part of the other is in one, with the parts that share its words."""
        premise, hypothesis, room = match.passages[side], match.passages[1 - side], self.window - _SPECIAL_TOKENS
        if self.length(premise.text) + self.length(hypothesis.text) <= room:
            yield premise.text, hypothesis.text, 0
            return
        grounds, words = self._sentences(premise, room), zip(hypothesis.tokens, match.words[1 - side])
        starts = [start for start, _, _ in grounds]
        shared = [(premise.tokens[w.counterpart[0]].start, t.start) for t, w in words if w.counterpart and w.weight > 1]
        for start, end, size in self._sentences(hypothesis, room):
            votes = Counter(bisect.bisect(starts, there) - 1 for there, here in shared if start <= here < end)
            centre = max(votes, key=votes.__getitem__, default=start * len(grounds) // len(hypothesis.text))
            chosen, left = [], min(room - size, _GROUND_PER_TOKEN * size + room // _SPARE)
            for number in sorted(range(len(grounds)), key=lambda n: (-votes[n], abs(n - centre))):
                if chosen and grounds[number][2] + 1 > left:
                    break
                chosen.append(number)
                left -= grounds[number][2] + 1
            ground = " ".join(premise.text[slice(*grounds[number][:2])] for number in sorted(chosen))
            yield ground, hypothesis.text[start:end], start

    def _answers(self, questions: Sequence[Question], probe: Arrays | None) -> list[tuple[np.ndarray, np.ndarray]]:
        import torch

        order, found = np.argsort([len(a) + len(b) for a, b, _ in questions]), {}
        for batch in np.array_split(order, math.ceil(len(order) / _BATCH[self._model.device.type])):
            firsts, seconds, starts = map(list, zip(*(questions[row] for row in batch)))
            inputs = self._tokenizer(firsts, seconds, padding=True, return_tensors="pt")
            with torch.inference_mode():
                output = self._model(**inputs.to(self._model.device), output_hidden_states=bool(probe))
            for at, (row, own) in enumerate(zip(batch, softmax(output.logits.cpu().numpy()) @ self._roles)):
                tokens = np.zeros((0, 3))
                if probe:
                    odds = output.hidden_states[-2][at].cpu().numpy() @ probe["weights"] + probe["bias"]
                    tokens = np.column_stack([np.array(inputs.encodings[at].offsets) + starts[at], odds])
                    tokens = tokens[np.array(inputs.encodings[at].sequence_ids) == 1]
                found[row] = np.maximum(own, LEAST), tokens
        return [found[row] for row in range(len(questions))]

    def both_ways(self, matches: Sequence[Match], probe: Arrays | None = None) -> tuple[np.ndarray, np.ndarray | None]:
        """By pair and premise, the three probabilities; a long text is as entailed as its weakest part.

        With a `probe` of this model's last layer but one, also each word's probability that the other text lacks it.
        """
        probe = probe if probe and fits(probe, self.identity) else None
        groups = [list(self.questions(match, side)) for match in matches for side in (0, 1)]
        asked = [question for group in groups for question in group]
        given = None if self._model.device.type == "cpu" else on_gpu(lambda: self._answers(asked, probe))
        if not given:
            self._model = self._model.to("cpu")
        answers = iter(given or self._answers(asked, probe))
        found, tokens = zip(*(zip(*islice(answers, len(group))) for group in groups))
        weakest = [min(own, key=lambda one: math.log(one[ENTAILMENT]) - one[CONTRADICTION]) for own in found]
        texts = (passage for match in matches for passage in match.passages)
        odds = [_by_word(own, np.concatenate(tokens[at ^ 1])) for at, own in enumerate(texts)] if probe else None
        return np.reshape(weakest, (-1, 2, 3)), expit(np.concatenate(odds)) if odds else None


entailment_model = lru_cache(maxsize=2)(EntailmentModel)
