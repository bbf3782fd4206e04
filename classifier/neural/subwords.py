"""A model's Unigram tokenizer, opened quickly.

The library takes seconds to build the trie of a quarter of a million pieces. Only a piece that stands in a text can
be chosen for it, so each batch gets a trie of those alone, with the same result.
"""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple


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
        self._rows, self._unknown = model["vocab"], model["unk_id"]
        self._ids = {piece: number for number, (piece, _) in enumerate(self._rows) if piece not in controls}
        self._longest = max(map(len, self._ids))
        self._rarest = min(self._ids.values(), key=lambda number: self._rows[number][1])  # an unknown one scores by it
        self._steps = Tokenizer.from_str(json.dumps(settings | {"model": model | {"vocab": [], "unk_id": None}}))

    def _pieces(self, texts: Iterable[str]) -> set[int]:
        normal = map(self._steps.normalizer.normalize_str, texts)
        words = {word for text in normal for word, _ in self._steps.pre_tokenizer.pre_tokenize_str(text)}
        parts = (
            word[start:end]
            for word in words
            for start in range(len(word))
            for end in range(start + 1, min(len(word), start + self._longest) + 1)
        )
        return {self._ids[part] for part in parts if part in self._ids}

    def split(self, texts: Sequence[str]) -> list[Subwords]:
        from tokenizers import Tokenizer, models

        ids = [self._unknown, *sorted({self._rarest, *self._pieces(texts)})]
        tokenizer = Tokenizer(models.Unigram([tuple(self._rows[number]) for number in ids], 0, False))
        tokenizer.normalizer, tokenizer.pre_tokenizer = self._steps.normalizer, self._steps.pre_tokenizer
        return [Subwords([ids[at] for at in one.ids], one.offsets) for one in map(tokenizer.encode, texts)]
