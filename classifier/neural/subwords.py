"""A model's Unigram tokenizer. The library's trie of its pieces would cost 180 MB and half a second more."""

import json
import math
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

_UNKNOWN_PENALTY = 10  # as in SentencePiece
_REMEMBERED = 20_000  # words


class Subwords(NamedTuple):
    ids: list[int]
    offsets: list[tuple[int, int]]


class Splitter:
    """The name of a control token, such as "[SEP]", is plain text to it."""

    def __init__(self, path: Path) -> None:
        from tokenizers import Tokenizer

        settings = json.loads(path.read_bytes())
        model, controls = settings["model"], {one["content"]: one["id"] for one in settings["added_tokens"]}
        self.marks = controls["[CLS]"], controls["[SEP]"]
        """The ids of the tokens that open a sequence and close a text."""
        self._ids = {piece: number for number, (piece, _) in enumerate(model["vocab"]) if piece not in controls}
        self._scores, self._unknown = [score for _, score in model["vocab"]], model["unk_id"]
        self._scores[self._unknown], self._longest = min(self._scores) - _UNKNOWN_PENALTY, max(map(len, self._ids))
        self._likeliest = lru_cache(_REMEMBERED)(self._searched)
        self._steps = Tokenizer.from_str(json.dumps(settings | {"model": model | {"vocab": [], "unk_id": None}}))

    def _searched(self, word: str) -> list[Any]:
        """The pieces whose scores have the highest sum. A run of unknown characters is one."""
        from tokenizers import Token

        best = [(0.0, 0, -1), *[(-math.inf, 0, -1)] * len(word)]  # up to each offset: score, last piece's start and id
        for start in range(len(word)):
            for end in range(start + 1, min(len(word), start + self._longest) + 1):
                number = self._ids.get(word[start:end], self._unknown if end == start + 1 else None)
                if number is not None and (score := best[start][0] + self._scores[number]) > best[end][0]:
                    is_run = number == self._unknown == best[start][2]
                    best[end] = score, best[start][1] if is_run else start, number
        found, end, size = [], len(word), len(word.encode())
        while end:
            _, start, number = best[end]
            first = size - len(word[start:end].encode())
            found.append(Token(number, word[start:end], (first, size)))
            end, size = start, first
        return found[::-1]

    def split(self, text: str) -> Subwords:
        from tokenizers import PreTokenizedString

        words: Any = PreTokenizedString(text)
        words.normalize(self._steps.normalizer.normalize)
        self._steps.pre_tokenizer.pre_tokenize(words)
        words.tokenize(self._likeliest)
        encoding = words.to_encoding()
        return Subwords(encoding.ids, encoding.offsets)
