"""Pivot translation for the BUAP systems: T3 is T1 in T2's language, and T4 the reverse."""

import logging
import re
import textwrap
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Protocol

from ...language.sentences import sentence_spans
from ...language.table import LANGUAGES
from ...matcher.lexicons.gloss import Glosser
from ...matcher.matcher import Matcher
from ...matcher.passage import Passage
from ...runtime.hub import load_pretrained, model_folder
from ..pairs import Pair

GLOSS, COLUMNS = "gloss", "columns"
_log = logging.getLogger(__name__)
_REMEDY = "Name another --translator, or use gloss."
_LONGEST_PIECE = 600  # characters, well inside any translation model's window
_BATCH = 16


class Translator(Protocol):
    """Translates one side of each pair into the other side's language."""

    def translate(self, pairs: Sequence[Pair], passages: Sequence[Passage]) -> list[str]: ...


class GlossTranslator:
    """Word by word through the lexicon."""

    def __init__(self, matcher: Matcher, side: int) -> None:
        self._glosser = Glosser(matcher.readers[side], matcher.readers[1 - side])

    def translate(self, pairs: Sequence[Pair], passages: Sequence[Passage]) -> list[str]:
        return [self._glosser.translate(passage) for passage in passages]


class ColumnTranslator:
    """The translations that the pair file has."""

    def __init__(self, side: int) -> None:
        self._side = side

    def translate(self, pairs: Sequence[Pair], passages: Sequence[Passage]) -> list[str]:
        return [given_translations(pair)[self._side] for pair in pairs]


def given_translations(pair: Pair) -> tuple[str, str]:
    """A pair's T3 and T4, which it must have."""
    if not pair.t3 or not pair.t4:
        raise pair.error(
            "The translator `columns` needs t3 (T1 translated) and t4 (T2 translated). Add them, or use gloss."
        )
    return pair.t3, pair.t4


@lru_cache(maxsize=2)
def _load(name: str) -> tuple[Any, Any]:
    return load_pretrained("AutoModelForSeq2SeqLM", model_folder(name, None, _REMEDY), _REMEDY)


class ModelTranslator:
    """A Hugging Face sequence-to-sequence model, decoded greedily a sentence at a time."""

    def __init__(self, name: str, source: str, target: str) -> None:
        # An opus-mt model goes one way; its twin has the languages reversed in its name.
        self._tokenizer, self._model = _load(re.sub(rf"(?<=-){target}-{source}(?=/?$)", f"{source}-{target}", name))
        self._source, self._target, config = source, target, self._model.config
        is_t5 = config.model_type.endswith("t5")
        self._prompt = f"translate {LANGUAGES[source].name} to {LANGUAGES[target].name}: " if is_t5 else ""
        if (
            is_t5 and not config.is_gated_act and config.task_specific_params
        ):  # the first T5 knows only the listed tasks
            self.is_able = f"translation_{source}_to_{target}" in config.task_specific_params
        else:
            self.is_able = getattr(self._tokenizer, "target_lang", None) != source

    def _language_options(self) -> dict[str, int]:
        """Many-to-many models (M2M-100, NLLB) are told the languages through special tokens."""
        tokenizer = self._tokenizer
        if not hasattr(tokenizer, "src_lang"):
            return {}
        if hasattr(tokenizer, "get_lang_id"):
            tokenizer.src_lang = self._source
            return {"forced_bos_token_id": tokenizer.get_lang_id(self._target)}
        tokenizer.src_lang = f"{LANGUAGES[self._source].iso3}_Latn"
        return {"forced_bos_token_id": tokenizer.convert_tokens_to_ids(f"{LANGUAGES[self._target].iso3}_Latn")}

    def translate(self, pairs: Sequence[Pair], passages: Sequence[Passage]) -> list[str]:
        pieces = [
            [
                part
                for start, end in sentence_spans(p.text, p.lang)
                for part in textwrap.wrap(p.text[start:end], _LONGEST_PIECE)
            ]
            for p in passages
        ]
        pending, done = (sorted({piece for text in pieces for piece in text}, key=lambda text: (len(text), text)), {})
        options = {"num_beams": 1, "do_sample": False, **self._language_options()}
        for start in range(0, len(pending), _BATCH):
            batch = pending[start : start + _BATCH]
            inputs = self._tokenizer([self._prompt + piece for piece in batch], return_tensors="pt", padding=True)
            longest = min(500, 2 * inputs["input_ids"].shape[1] + 20)
            outputs = self._model.generate(**inputs.to(self._model.device), max_new_tokens=longest, **options)
            done.update(zip(batch, self._tokenizer.batch_decode(outputs, skip_special_tokens=True)))
        return [" ".join(done[piece] for piece in text) for text in pieces]


def make_translator(name: str, matcher: Matcher, side: int) -> Translator:
    """The translator of T1 (side 0) or T2. `name` is `gloss`, `columns`, or a model's name or folder."""
    if name == COLUMNS:
        return ColumnTranslator(side)
    if name != GLOSS:
        source, target = matcher.langs[side], matcher.langs[1 - side]
        model = ModelTranslator(name.replace("{source}", source).replace("{target}", target), source, target)
        if model.is_able:
            return model
        _log.warning("%s cannot translate %s into %s, so gloss does that direction.", name, source, target)
    return GlossTranslator(matcher, side)
