"""Pivot translation for the BUAP systems: T3 is T1 in T2's language, and T4 the reverse."""

import logging
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple, Protocol

from ...errors import InputError
from ...language.codes import iso3, language_name
from ...language.sentences import cut
from ...matcher.lexicons.gloss import Glosser
from ...matcher.matcher import Matcher
from ...matcher.passage import Passage
from ...runtime.hub import load_pretrained, model_folder
from ..pairs import Pair

GLOSS, COLUMNS = "gloss", "columns"
_log = logging.getLogger(__name__)
_REMEDY = "Name another --translator, or use gloss."
_LONGEST_PIECE = 600  # characters, well inside any translation model's window
_BATCH, _MOST_TOKENS, _SPARE_TOKENS = 16, 500, 20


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


class Orders(NamedTuple):
    """How a model is told the languages: by words before the text, or by tokens."""

    prompt: str = ""
    source_token: str | None = None
    target_id: int | None = None


def _t5(config: Any, _tokenizer: Any, source: str, target: str) -> Orders | None:
    """The first T5 knows only the tasks that it lists."""
    tasks = None if config.is_gated_act else config.task_specific_params
    is_able = not tasks or f"translation_{source}_to_{target}" in tasks
    return Orders(f"translate {language_name(source)} to {language_name(target)}: ") if is_able else None


def _marian(_config: Any, tokenizer: Any, source: str, _target: str) -> Orders | None:
    return None if tokenizer.target_lang == source else Orders()


def _m2m(_config: Any, tokenizer: Any, source: str, target: str) -> Orders:
    return Orders("", source, tokenizer.get_lang_id(target))


def _nllb_token(tokenizer: Any, lang: str) -> str:
    for token in tokenizer.all_special_tokens:
        if token.startswith(f"{iso3(lang)}_"):
            return token
    raise InputError(f"The translator has no token for {language_name(lang)}. {_REMEDY}")


def _nllb(_config: Any, tokenizer: Any, source: str, target: str) -> Orders:
    return Orders("", _nllb_token(tokenizer, source), tokenizer.convert_tokens_to_ids(_nllb_token(tokenizer, target)))


_FAMILIES = {"T5": _t5, "MT5": _t5, "ByT5": _t5, "Marian": _marian, "M2M100": _m2m, "Nllb": _nllb}
"""By the name of the tokenizer's class. Each gives None for a direction that the model does not have."""


def _orders(name: str, source: str, target: str) -> Orders | None:
    tokenizer, model = _load(name)
    family = _FAMILIES.get(type(tokenizer).__name__.partition("Tokenizer")[0])
    return family(model.config, tokenizer, source, target) if family else Orders()


class ModelTranslator:
    """A Hugging Face sequence-to-sequence model, decoded greedily a sentence at a time."""

    def __init__(self, name: str, orders: Orders) -> None:
        (self._tokenizer, self._model), self._orders = _load(name), orders

    def _translated(self, pieces: Sequence[str]) -> list[str]:
        if self._orders.source_token:
            self._tokenizer.src_lang = self._orders.source_token
        inputs = self._tokenizer([self._orders.prompt + piece for piece in pieces], return_tensors="pt", padding=True)
        outputs = self._model.generate(
            **inputs.to(self._model.device),
            max_new_tokens=min(_MOST_TOKENS, 2 * inputs["input_ids"].shape[1] + _SPARE_TOKENS),
            num_beams=1,
            do_sample=False,
            **({} if self._orders.target_id is None else {"forced_bos_token_id": self._orders.target_id}),
        )
        return self._tokenizer.batch_decode(outputs, skip_special_tokens=True)

    def translate(self, pairs: Sequence[Pair], passages: Sequence[Passage]) -> list[str]:
        texts = [
            [one.text[start:end] for start, end in cut(one.text, one.lang, lambda text: len(text) <= _LONGEST_PIECE)]
            for one in passages
        ]
        pending, done = sorted({piece for text in texts for piece in text}, key=lambda text: (len(text), text)), {}
        for start in range(0, len(pending), _BATCH):
            batch = pending[start : start + _BATCH]
            done.update(zip(batch, self._translated(batch)))
        return [" ".join(done[piece] for piece in text) for text in texts]


def make_translator(name: str, matcher: Matcher, side: int) -> Translator:
    """The translator of T1 (side 0) or T2. `name` is `gloss`, `columns`, or a model's name or folder."""
    if name in (COLUMNS, GLOSS):
        return ColumnTranslator(side) if name == COLUMNS else GlossTranslator(matcher, side)
    source, target = matcher.langs[side], matcher.langs[1 - side]
    # An opus-mt model goes one way; its twin has the languages reversed in its name.
    model = re.sub(rf"(?<=-){target}-{source}(?=/?$)", f"{source}-{target}", name)
    model = model.replace("{source}", source).replace("{target}", target)
    if orders := _orders(model, source, target):
        return ModelTranslator(model, orders)
    _log.warning("%s cannot translate %s into %s, so gloss does that direction.", name, source, target)
    return GlossTranslator(matcher, side)
