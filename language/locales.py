"""What CLDR says of a language: its decimal mark, months, weekdays, dates and words of scale."""

import json
import re
from dataclasses import asdict, dataclass
from functools import cache
from itertools import product
from typing import Any

from ..files.caches import cached_file
from .words.tokens import fold, is_unspaced


@dataclass(frozen=True)
class Locale:
    """Keys are folded words. A language that CLDR lacks has the root locale's facts, and no words."""

    decimal_mark: str
    month_names: list[str]
    """As a date shows them."""
    months: dict[str, int]
    short_months: dict[str, int]
    before_month: list[str]
    after_month: list[str]
    """Where months are numbered, the words that stand beside the number: tháng 3, 3月."""
    scales: dict[str, float]
    """Words that multiply the number before them."""
    weekdays: dict[str, int]
    """A name of several words is written as one."""
    hours: list[str]
    date_format: str
    month_first: bool
    """Whether 01/02/2024 may be in January."""
    dotted_ordinals: bool


def cldr_locale(lang: str) -> Any:
    """Babel's locale, or the root one."""
    import babel

    try:
        return babel.Locale.parse(lang)
    except (babel.UnknownLocaleError, ValueError):
        return babel.Locale("root")


def _months(source: Any, width: str, lang: str) -> dict[str, int]:
    names = (item for context in ("format", "stand-alone") for item in source.months[context][width].items())
    return {fold(name.strip(".").split()[-1], lang): n for n, name in names if not re.search(r"\d", name)}


def _starts(months: dict[str, int]) -> dict[str, int]:
    """People shorten a month to more or fewer letters than CLDR does: Sept., Dez."""
    return {name[:size]: number for name, number in months.items() for size in (3, 4) if name[0].upper() != name[0]}


def _scales(source: Any, lang: str) -> dict[str, float]:
    """A compact pattern such as "00 million" for 10⁷ shows what its word is worth."""
    found = {}
    for width in ("short", "long"):
        for patterns in source.compact_decimal_formats.get(width, {}).values():
            for size, pattern in patterns.items():
                if parts := re.fullmatch(
                    r"(0+)\s?([^\s\d]+(?: [^\s\d]+)?)", pattern.pattern.replace("'", "").rstrip(".")
                ):
                    found[fold(parts[2], lang)] = int(size) / 10 ** (len(parts[1]) - 1)
    return found


def _weekdays(source: Any, lang: str) -> dict[str, int]:
    """A short name counts only where it is no abbreviation, as in Chinese."""
    shown = product(("format", "stand-alone"), ("wide", "abbreviated"))
    names = ((width, *item) for context, width in shown for item in source.days[context][width].items())
    kept = ((n, name) for width, n, name in names if width == "wide" or (len(name) > 1 and is_unspaced(name[0])))
    return {re.sub(r"[\s-]", "", fold(name, lang)): n for n, name in kept}


def _hours(source: Any, lang: str) -> list[str]:
    from babel.units import format_unit

    shown = (format_unit(n, "duration-hour", size, locale=source) for size, n in product(("long", "short"), (1, 2, 5)))
    words = (re.findall(r"[^\s\d.]+", one) for one in shown)
    return sorted({fold(found[0], lang) for found in words if len(found) == 1})


def _date_format(pattern: str) -> str:
    fields = {"d": "{day}", "M": "{month}", "y": "{year}"}
    return re.sub(r"'([^']*)'|([a-zA-Z])\2*", lambda part: part[1] or fields.get(part[2], ""), pattern)


def _read(lang: str) -> Locale:
    source = cldr_locale(lang)
    wide, long, short = source.months["format"]["wide"], source.date_formats["long"], source.date_formats["short"]
    is_known = source.language != "root"
    januaries = (source.months["format"][width][1] for width in ("wide", "abbreviated") if is_known)
    numbered = [fold(name, lang).split("1") for name in januaries if "1" in name]
    before, after = (sorted({parts[side].strip() for parts in numbered} - {""}) for side in (0, 1))
    months = {} if numbered else _months(source, "wide", lang)
    return Locale(
        decimal_mark=source.number_symbols["latn"]["decimal"],
        month_names=[wide[n] if "MMM" in long.pattern and is_known else str(n) for n in range(1, 13)],
        months=months,
        short_months=(_starts(months) | _months(source, "abbreviated", lang)) if months else {},
        before_month=before,
        after_month=after,
        scales=_scales(source, lang) if is_known else {},
        weekdays=_weekdays(source, lang) if is_known else {},
        hours=_hours(source, lang) if is_known else [],
        date_format=_date_format(long.pattern),
        month_first=short.pattern.startswith("M"),
        dotted_ordinals=bool(re.search(r"d\.\s?MMM|MMM+ d\.", long.pattern)),
    )


@cache
def locale(lang: str) -> Locale:
    """Kept in the cache, because CLDR's files take a tenth of a second to open."""
    return cached_file(
        f"locales-2/{lang}.json",
        lambda: json.dumps(asdict(_read(lang))).encode(),
        lambda content: Locale(**json.loads(content)),
    )
