"""Numbers in words, read with the spellings that CLDR's rules give for each language."""

import contextlib
import json
import math
import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from ...files.caches import cached_file
from ..locales import cldr_locale, locale
from ..words.tokens import fold, unaccent

Part = tuple[float, bool]
"""A value, and whether it multiplies those before it: "three hundred" is 3, then 100."""
_SPELT = (*range(101), *range(200, 1001, 100))
_LONGEST = 60


def _squeezed(words: str, lang: str) -> str:
    return unaccent(fold(re.sub(r"[\s\u00ad-]", "", words), lang))


def _spellings(lang: str, values: Iterable[int]) -> Iterator[tuple[str, int]]:
    """Each value as a cardinal and as an ordinal, in every gender and case."""
    from unicode_rbnf import RbnfEngine
    from unicode_rbnf.engine import RbnfError

    code = cldr_locale(lang).language
    if code == "root" or code not in RbnfEngine.get_supported_languages():
        return
    engine = RbnfEngine.for_language(code)
    names = [name for name in engine.rulesets if re.match("spellout-(cardinal|ordinal|numbering(?!-year|-days))", name)]
    for name in (name for name in names if "financial" not in name):
        for value in values:
            with contextlib.suppress(RbnfError, KeyError, IndexError):  # some rules need what the library lacks
                if (words := "".join(engine.iter_format_number(value, name))) and not re.search(r"\d", words):
                    yield words, value


def _table(lang: str) -> dict[str, float]:
    found: dict[str, float] = {}
    for words, value in _spellings(lang, _SPELT):
        found.setdefault(_squeezed(words, lang), value)
    for words, value in _spellings(lang, (200, 300, 500, 2000, 3000, 5000)):  # what is left of "three hundred"
        unit, whole = 100 if value < 1000 else 1000, _squeezed(words, lang)
        for start in [start for start in found if found[start] == value // unit and whole.startswith(start)]:
            if len(rest := whole[len(start) :]) > 2 or not rest.isascii():
                found.setdefault(rest, unit)
    scales = {
        _squeezed(word, lang): size
        for word, size in locale(lang).scales.items()
        if len(word.encode()) > 2 and " " not in word
    }
    return {words: value for words, value in (scales | found).items() if words}


@cache
def _numerals(lang: str) -> dict[str, float]:
    return cached_file(f"numerals-1/{lang}.json", lambda: json.dumps(_table(lang)).encode(), json.loads)


def as_part(value: float) -> Part:
    return value, value >= 100 and math.log10(value).is_integer()


@lru_cache(maxsize=100_000)
def spelled_parts(words: str, lang: str) -> tuple[Part, ...]:
    """The parts of a key that spells one number and nothing else: zweitausenddreihundert, 三十万. Else none."""
    rest, table, parts = _squeezed(words, lang) if len(words) <= _LONGEST else "", _numerals(lang), []
    while rest:
        size = next((size for size in range(len(rest), 0, -1) if rest[:size] in table), 0)
        if not size:
            return ()
        parts.append(as_part(table[rest[:size]]))
        rest = rest[size:]
    return tuple(parts) if parts and total(parts) is not None else ()


def total(parts: Iterable[Part]) -> float | None:
    """The value of parts that make one number. "Two three" makes none."""
    sums: list[float] = []
    for value, multiplies in parts:
        if multiplies:
            smaller = [one for one in sums if one < value]
            if sums and not smaller and sums[-1] < 10 * value:
                return None
            sums = [*sums[: len(sums) - len(smaller)], (sum(smaller) or 1) * value]
        elif sums and (sums[-1] % 10 ** len(str(int(value))) or not sums[-1] or (not value and sums[-1] < 100)):
            return None
        elif value or not sums:  # Chinese has a zero for an empty place
            sums.append(value)
    return sum(sums)
