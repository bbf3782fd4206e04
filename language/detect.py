"""Which language a text is in. The same text always gets the same answer.

The constants were chosen on the fitting half of `benchmarks/detection.py`. Scores are log10 odds.
"""

import logging
import math
from collections import Counter
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import marisa_trie
import numpy as np
from rapidfuzz.distance import Levenshtein

from ..errors import LanguageError
from .codes import BUILT_IN, PIVOT, language_code, language_name
from .values.literals import literals, without_literals
from .words.frequency import rarest_listed, zipf
from .words.tokens import fold, is_unspaced, normalize, tokenize

_log = logging.getLogger(__name__)
_SAMPLE = 2000  # characters that the decision rests on
_UNLISTED = 2.7  # the Zipf frequency taken for a word that a language's list lacks
_BELOW_THE_LIST = 0.3
_NAME_VOTE = 0.4  # a name is at home in any language
_AT_HOME = 1.2  # every list has foreign words in it, but they are this much commoner at home
_QUOTED = 2.0  # what a language loses on a word that it has from English
_OPENING = 6.0  # the Zipf frequency from which a text's first word is no name, for all its capital
_PLAIN_LEAD, _FEWEST_PLAIN = 3.0, 3  # with such a lead and every plain word known, the words alone decide
_MODEL_WEIGHT, _LEAST_CHANCE = 2.0, 1e-4
_LEAD = 1.25  # that the words and the model together need
_SURE_OF_ANOTHER, _MOSTLY_KNOWN, _HALF_KNOWN = 0.5, 0.85, 0.5
_KEYWORDS, _RIVALS = 4, 3  # words of a text that is too short to be sure of; languages that each method proposes
_WRONG_BY, _COPIED = 8.0, 0.8


class _Words(NamedTuple):
    scores: np.ndarray
    """For each built-in language."""
    known: np.ndarray
    """The share of the plain words that are at home in each."""
    forms: list[str]
    plain: int
    english: np.ndarray
    """Each plain word's frequency in English, and 0 for a name."""


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


@cache
def _common_words() -> marisa_trie.RecordTrie:
    return marisa_trie.RecordTrie("BB").frombytes((Path(__file__).parent / "data" / "common-words.trie").read_bytes())


@lru_cache(maxsize=20_000)
def _frequencies(word: str) -> np.ndarray:
    found = np.full(len(BUILT_IN), _UNLISTED, np.float32)
    for key in {fold(word, lang).casefold().strip("'") for lang in (PIVOT, "zh")}:
        for number, tenths in _common_words().get(key, ()):
            found[number] = tenths / 10
    return found


def _without_quotations(rows: np.ndarray, english: np.ndarray, least: float) -> np.ndarray:
    """Text in every language quotes English, so that "the" is among the commonest words of the Dutch list."""
    return np.where(rows < english[:, None] - _AT_HOME, np.maximum(least, rows - _QUOTED), rows)


def word_votes(word: str) -> bytes:
    """For each built-in language, how common a word is there, in tenths of its Zipf frequency."""
    found = bytearray([round(10 * _UNLISTED)]) * len(BUILT_IN)
    for number, tenths in _common_words().get(fold(word, PIVOT if word.isascii() else "zh").casefold().strip("'"), ()):
        found[number] = tenths
    if (quoted := found[BUILT_IN.index(PIVOT)] - 10 * _AT_HOME) > 10 * _UNLISTED:
        return bytes(int(max(10 * _UNLISTED, one - 10 * _QUOTED)) if one < quoted else one for one in found)
    return bytes(found)


def _read(sample: str) -> _Words | None:
    words = [sample[a:b] for a, b in tokenize(sample, "fr") if sample[a].isalpha()]  # French splits l'eau
    if not words:
        return None
    rows = np.array([_frequencies(word) for word in words])
    plain = np.array([not word[0].isupper() for word in words]) | sample.isupper()
    plain[0] |= rows[0].max() >= _OPENING
    english = np.where(plain, rows[:, BUILT_IN.index(PIVOT)], 0)
    rows = _without_quotations(rows, english, _UNLISTED)
    votes = np.where(plain, 1, _NAME_VOTE)
    counted = rows[plain] if plain.any() else rows
    at_home = (counted > _UNLISTED) & (counted >= counted.max(axis=1, keepdims=True) - _AT_HOME)
    return _Words(votes @ rows, at_home.mean(axis=0), words, int(plain.sum()), english)


def _lead(scores: np.ndarray) -> tuple[int, float]:
    second, first = np.argsort(scores, kind="stable")[-2:]
    return int(first), float(scores[first] - scores[second])


def _chances(sample: str) -> Counter[str]:
    found = Counter[str]()
    for label, chance in _identifier().rank(sample)[:20]:
        if label != "zxx":
            found[language_code(label)] += chance
    return found


def _tie_break(words: _Words, rivals: np.ndarray, prior: np.ndarray) -> tuple[int, float]:
    """Close languages share their common words, so the two likeliest are asked about the rare ones too."""
    langs = [BUILT_IN[number] for number in rivals]
    least = max(map(rarest_listed, langs)) - _BELOW_THE_LIST
    rows = np.array([[max(least, zipf(fold(form, lang), lang)) for lang in langs] for form in words.forms])
    winner, lead = _lead(_without_quotations(rows, words.english, least).sum(axis=0) + _MODEL_WEIGHT * prior[rivals])
    return int(rivals[winner]), lead


def _guess(sample: str, words: _Words) -> str | None:
    """Word frequencies settle plain cases. py3langid, slow to load, hears the rest and knows other languages."""
    best, lead = _lead(words.scores)
    knows_alone = lead >= _LEAD and words.plain >= 2 * _FEWEST_PLAIN and (words.known == 1).sum() == 1
    if (knows_alone or lead >= _PLAIN_LEAD) and words.plain >= _FEWEST_PLAIN and words.known[best] == 1:
        return BUILT_IN[best]
    chances = _chances(sample.lower() if sample.isupper() else sample)
    prior = np.array([math.log10(chances[lang] + _LEAST_CHANCE) for lang in BUILT_IN])
    (best, lead), (likeliest, chance) = _lead(words.scores + _MODEL_WEIGHT * prior), chances.most_common(1)[0]
    if len(words.forms) < 2 and not is_unspaced(sample[0]) and chance < _MOSTLY_KNOWN:
        return None
    if likeliest not in BUILT_IN and words.known[best] < _MOSTLY_KNOWN:
        return likeliest if chance >= _SURE_OF_ANOTHER and words.known[best] < _HALF_KNOWN else None
    if lead < _LEAD:
        best, lead = _tie_break(words, np.argsort(words.scores + _MODEL_WEIGHT * prior)[-2:], prior)
    agreed = likeliest == BUILT_IN[best] or words.known[best] >= _HALF_KNOWN
    return BUILT_IN[best] if lead >= _LEAD and agreed else None


def detect_language(text: str, what: str = "the text", option: str = "--langs") -> str:
    """The language's code, whether or not it has a pack."""
    start = text[:_SAMPLE]
    sample = normalize(without_literals(start, list(literals(start)))).strip()
    words = _read(sample)
    if words and (found := _guess(sample, words)):
        return found
    raise LanguageError(f"The language of {what} is not clear. Name the languages, as in {option} es-en.")


def likely_languages(text: str) -> list[str]:
    """The language, where that is clear from a sentence. For a few words, the few that they may be in."""
    sample = normalize(text[:_SAMPLE])
    if not (words := _read(sample)):
        return []
    if (found := _guess(sample, words)) and len(words.forms) > _KEYWORDS:
        return [found]
    by_words = [BUILT_IN[at] for at in np.argsort(-words.scores, kind="stable")[:_RIVALS] if words.known[at]]
    by_letters = [lang for lang, _ in _chances(sample).most_common() if lang in BUILT_IN][:_RIVALS]
    return [*filter(None, [found]), *by_words, *by_letters]


def detect_pair(
    t1: str, t2: str, names: tuple[str, str] = ("T1", "T2"), given: tuple[str | None, str | None] = (None, None)
) -> tuple[str, str]:
    """The languages that are not `given`. A copy may be a revision or a missing translation, so there it asks."""
    first, second = given[0] or detect_language(t1, names[0]), given[1] or detect_language(t2, names[1])
    if first != second or all(given):
        return first, second
    if Levenshtein.normalized_similarity(t1[:_SAMPLE], t2[:_SAMPLE]) >= _COPIED:
        raise LanguageError(
            f"Both texts seem to be in {language_name(first)}. Name the languages: --langs {first}-{first} for two "
            "versions, or the intended ones if a translation was left untranslated."
        )
    _log.warning("Warning: both texts seem to be in %s, and are compared as that.", language_name(first))
    return first, second


def language_warning(text: str, lang: str, what: str) -> str | None:
    """A warning if a text is plainly not in the language that was named."""
    sample = normalize(text[:_SAMPLE])
    words = _read(sample)
    if not words or words.plain < _FEWEST_PLAIN:
        return None
    if lang in BUILT_IN:
        own = BUILT_IN.index(lang)
        if words.scores.max() - words.scores[own] < _WRONG_BY / 2 and words.known[own] > 0:
            return None
    chances = _chances(sample)
    found = _guess(sample, words)
    behind = words.scores.max() - words.scores[BUILT_IN.index(lang)] if lang in BUILT_IN else 0
    is_plain = behind - math.log10(chances[lang] + _LEAST_CHANCE) >= _WRONG_BY or chances[found or ""] > _MOSTLY_KNOWN
    if found in (None, lang) or not is_plain or lang not in {*BUILT_IN, *_identifier().nb_classes}:
        return None
    return f"{what} seems to be in {language_name(found)}, not {language_name(lang)}. Check the languages."
