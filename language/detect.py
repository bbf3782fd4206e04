"""Which supported language a text is in. The same text always gets the same answer."""

import math
import re
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

from ..errors import LanguageError
from .frequency import zipf
from .table import LANGUAGES
from .tokens import fold, normalize

_SAMPLE = 2000  # characters that the decision rests on
_COMMON = 2.5  # Zipf frequency below which a word is no sign of a language


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


@lru_cache(maxsize=50_000)
def _frequencies(word: str) -> tuple[float, ...]:
    return tuple(max(1.5, zipf(fold(word), lang)) for lang in LANGUAGES)


def _by_words(words: list[str], prior: Mapping[str, float] | None = None) -> tuple[str, float, float]:
    """The language in which the words are likeliest, its lead as log10 odds, and the share that it knows."""
    rows = [_frequencies(word) for word in words]
    votes = [1 if word.islower() else 0.5 for word in words]  # a name is at home in any language
    totals = [
        (sum(vote * row[at] for vote, row in zip(votes, rows)) + 2 * math.log10(prior[lang] + 1e-3 if prior else 1), at)
        for at, lang in enumerate(LANGUAGES)
    ]
    (first, best), (second, _) = sorted(totals, reverse=True)[:2]
    # Every language's list has foreign words in it, but they are far commoner at home.
    known = sum(row[best] >= max(_COMMON, max(row) - 1.5) for row in rows) / len(rows)
    return list(LANGUAGES)[best], first - second, known


def detect_language(text: str, what: str = "the text", option: str = "--langs") -> str:
    """The language's code. Word frequencies settle plain cases; py3langid, slow to load, hears the rest."""
    sample = normalize(text[:_SAMPLE])
    words = re.findall(r"[^\W\d_]+", sample)
    unsure = LanguageError(f"The language of {what} is not clear. Name the languages, as in {option} es-en.")
    if not words:
        raise unsure
    plain = words[:1] + [word for word in words[1:] if word.islower()]
    lang, lead, known = _by_words(words)
    if lead >= 3 and len(plain) >= 3 and (known == 1 or (len(plain) >= 8 and _by_words(plain)[::2] == (lang, 1))):
        return lang
    ranked = _identifier().rank(sample)
    (guess, confidence), (_, runner_up), chances = *ranked[:2], dict(ranked)
    lang, lead, known = _by_words(words, chances)
    agreed = guess == lang and (confidence > 2 * runner_up or known >= 0.85)
    outvoted = confidence >= 0.3 and confidence > 8 * chances[lang] and lead < 6
    if len(words) > 1 and lead >= 1 and (agreed or (not outvoted and known >= 0.85)):
        return lang
    if guess not in LANGUAGES and confidence >= 0.2:
        raise LanguageError(
            f"The language of {what} seems to be {guess!r}, which is not supported ({', '.join(LANGUAGES)} "
            f"are). If that is wrong, name the languages, as in {option} es-en."
        )
    raise unsure


def detect_pair(t1: str, t2: str, names: tuple[str, str] = ("T1", "T2")) -> tuple[str, str]:
    """The two texts' languages, which must differ."""
    first, second = detect_language(t1, names[0]), detect_language(t2, names[1])
    if first == second:
        raise LanguageError(
            f"Both texts seem to be in {LANGUAGES[first].name}. If one should be a translation, it was left "
            "untranslated; name the intended languages, as in --langs es-en."
        )
    return first, second
