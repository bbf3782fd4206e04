"""Units, currencies and halves of the day: what each is worth, and what CLDR calls it in each language."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import product
from typing import Any, NamedTuple

import regex

from ...files.caches import cached_file
from ..analysis import Token
from ..codes import PIVOT
from ..locales import cldr_locale
from ..words.tokens import UNSPACED, fold, normalize

_SIZES = {
    "length": {"kilometer": 1e3, "meter": 1, "centimeter": 1e-2, "millimeter": 1e-3, "micrometer": 1e-6}
    | {"nanometer": 1e-9, "mile": 1609.34, "yard": 0.9144, "foot": 0.3048, "inch": 0.0254},
    "speed": {"kilometer-per-hour": 1e3, "mile-per-hour": 1609.34},
    "area": {"square-kilometer": 1e6, "hectare": 1e4, "square-meter": 1, "square-mile": 2.59e6, "acre": 4046.9}
    | {"square-foot": 0.0929},
    "mass": {"tonne": 1e6, "kilogram": 1e3, "gram": 1, "milligram": 1e-3, "microgram": 1e-6, "ton": 1e6}
    | {"pound": 453.6, "ounce": 28.35},
    "volume": {"liter": 1, "deciliter": 0.1, "centiliter": 0.01, "milliliter": 1e-3, "gallon": 3.785, "pint": 0.473}
    | {"gallon-imperial": 4.546, "cup": 0.24, "tablespoon": 0.015, "teaspoon": 0.005},
    "duration": {"century": 3.156e9, "decade": 3.156e8, "year": 3.156e7, "month": 2.63e6, "week": 604800}
    | {"day": 86400, "hour": 3600, "minute": 60, "second": 1, "millisecond": 1e-3},
    "digital": {"terabyte": 1e12, "gigabyte": 1e9, "megabyte": 1e6, "kilobyte": 1e3, "byte": 1, "gigabit": 1.25e8}
    | {"megabit": 1.25e5, "kilobit": 125, "bit": 0.125},
    "temperature": {"celsius": 1, "fahrenheit": 5 / 9},
    "power": {"gigawatt": 1e9, "megawatt": 1e6, "kilowatt": 1e3, "watt": 1, "milliwatt": 1e-3},
    "frequency": {"gigahertz": 1e9, "megahertz": 1e6, "kilohertz": 1e3, "hertz": 1},
    "electric": {"ampere": 1, "milliampere": 1e-3},
    "concentr": {"percent": 1e-2, "permille": 1e-3},
}
"""By CLDR's names, in the first metric unit of each kind."""
_CURRENCIES = {"dollar": "USD CAD AUD", "euro": "EUR", "pound": "GBP", "yen": "JPY", "yuan": "CNY", "franc": "CHF"}
_CURRENCIES |= {"rupee": "INR", "ruble": "RUB", "won": "KRW", "real": "BRL", "peso": "MXN", "lira": "TRY"}
_SIGNS = {"$": "dollar peso real", "€": "euro", "£": "pound lira", "¥": "yen yuan", "₹": "rupee", "₽": "ruble"}
_SIGNS |= {"₩": "won", "₺": "lira"}
_IMPERIAL = frozenset("mile yard foot inch acre pound ounce gallon pint fahrenheit".split())
_ENDS = regex.compile(rf"(?<=[{UNSPACED}\p{{Hangul}}\W])|(?![\p{{L}}\p{{M}}])|(?<=\p{{Latin}})(?!\p{{Latin}})")
_SIGN_BEFORE = regex.compile(r"(?:\b(?P<name>[A-Z]{3})|(?:\b[A-Z]{1,2})?(?P<name>\p{Sc}|%))\s?$")
_LONGEST = 30


class Unit(NamedTuple):
    """Units of one `kind` convert by their `size`. A currency or a half of the day has none."""

    kind: str
    name: str
    size: float = 0

    @property
    def is_imperial(self) -> bool:
        return not _IMPERIAL.isdisjoint(self.name.split("-"))


MORNING, AFTERNOON = Unit("clock", "am"), Unit("clock", "pm")
_MEASURES = {
    f"{kind}-{name}": Unit("length" if kind == "speed" else kind, name, size)  # what it is per is left to the judge
    for kind, sizes in _SIZES.items()
    for name, size in sizes.items()
}
_UNITS = _MEASURES | {f"money-{name}": Unit("money", name) for name in _CURRENCIES} | {"am": MORNING, "pm": AFTERNOON}
UNIT_NUMBERS = {unit: number for number, unit in enumerate(_UNITS.values())}
"""Those of one kind stand together."""
METRIC = frozenset(
    _UNITS[name]
    for name in """length-kilometer length-meter length-centimeter length-millimeter mass-kilogram mass-gram
    volume-liter area-hectare temperature-celsius""".split()
)
"""What an imperial unit is converted to."""


class Named(NamedTuple):
    """What the characters `start` to `end` may be the name of."""

    start: int
    end: int
    units: frozenset[Unit]


def _cldr_names(source: Any, lang: str) -> Iterator[tuple[str, str]]:
    """Words are folded and start with a space. Symbols keep their case: mg is not Mg, nor MB Mb."""
    from babel.numbers import get_currency_name
    from babel.units import format_unit

    for unit, width, count in product(_MEASURES, ("long", "short"), (1, 2, 5)):
        name = normalize(re.sub(r"\s+", " ", re.sub(r"\d", "", format_unit(count, unit, width, locale=source)))).strip(
            " ."
        )
        if name and unit not in name and name != "in":
            yield f" {fold(name, lang)}" if width == "long" and len(name.encode()) > 2 else name, unit
    for currency, codes in _CURRENCIES.items():
        for code, count in product(codes.split(), (1, 2, 5)):
            name = get_currency_name(code, count, source)
            words = [word for word in re.split(r"[\s-]", name) if len(word) > 2]
            yield from ((f" {fold(word, lang)}", f"money-{currency}") for word in (name, *words))
            yield code, f"money-{currency}"
    for half in ("am", "pm"):
        if len(name := source.day_periods["format"]["abbreviated"].get(half, "")) > 1 and not name[0].isascii():
            yield name, half


def _table(lang: str) -> dict[str, list[str]]:
    """English symbols are written in every language."""
    source, found = cldr_locale(lang), {}
    english = [row for row in _cldr_names(cldr_locale(PIVOT), PIVOT) if row[0][0] != " "]
    signs = [(sign, f"money-{name}") for sign, names in _SIGNS.items() for name in names.split()]
    usual = {"KB": "digital-kilobyte", "ml": "volume-milliliter", "l": "volume-liter", "h": "duration-hour"}
    usual |= {"s": "duration-second", "µg": "mass-microgram", "mcg": "mass-microgram", "℃": "temperature-celsius"}
    usual |= {"lbs": "mass-pound", "Mbps": "digital-megabit", "Gbps": "digital-gigabit", "kbps": "digital-kilobit"}
    british = _cldr_names(cldr_locale("en_GB"), lang) if lang == PIVOT else ()
    own = _cldr_names(source, lang) if source.language != "root" else ()
    for name, unit in (*own, *british, *english, *signs, *usual.items()):
        found.setdefault(name, set()).add(unit)
    return {name: sorted(units) for name, units in found.items()}


@cache
def _names(lang: str) -> dict[str, frozenset[Unit]]:
    table = cached_file(f"units-1/{lang}.json", lambda: json.dumps(_table(lang)).encode(), json.loads)
    return {name: frozenset(_UNITS[unit] for unit in units) for name, units in table.items()}


@cache
def _first_words(lang: str) -> frozenset[str]:
    """Of the names that have several."""
    return frozenset(fold(name.split()[0], lang) for name in _names(lang) if name.split()[1:])


@lru_cache(maxsize=50_000)
def _named(written: str, lang: str) -> frozenset[Unit]:
    names, written = _names(lang), normalize(written)
    units = names.get(written, frozenset()) | names.get(f" {fold(written, lang)}", frozenset())
    return frozenset() if written.endswith(".") else units


@lru_cache(maxsize=50_000)
def _starting(words: str, lang: str) -> Named | None:
    """Every name that starts here counts: "metros cuadrados" may be what another text calls "metres" square."""
    ends = [edge.start() for edge in _ENDS.finditer(words, 1) if _named(words[: edge.start()], lang)]
    return Named(0, ends[-1], frozenset().union(*(_named(words[:end], lang) for end in ends))) if ends else None


def _at(text: str, start: int, lang: str) -> Named | None:
    words = text[start : start + _LONGEST]
    first = words.partition(" ")[0]
    found = _starting(words if not first or fold(first, lang) in _first_words(lang) else first, lang)
    return found and Named(start, start + found.end, found.units)


def _by_lemma(token: Token, lang: str) -> Named | None:
    units = _names(lang).get(f" {token.lemma}") or (token.gloss and _names(PIVOT).get(f" {token.gloss}"))
    return Named(token.start, token.end, units) if units else None


def unit_after(text: str, end: int, following: Sequence[Token], lang: str) -> Named | None:
    """The unit of a number that ends here, before these tokens. An "of" may stand between them."""
    if following and following[0].start > end + 1:
        return None
    if not following or following[0].start >= end:
        following = following[1:] if following and following[0].key == "-" else following
        end = following[0].start if following else len(text)
    if found := _at(text, end, lang) or (_by_lemma(following[0], lang) if following else None):
        return found
    if len(following) > 1 and following[0].tag == "ADP" and len(following[0].key) == 2:
        found = _at(text, following[1].start, lang)
        return found if found and all(unit.kind == "money" for unit in found.units) else None
    return None


def unit_before(text: str, start: int, before: Token | None, lang: str) -> Named | None:
    """A currency's sign or code, a percent sign, or a word for a half of the day."""
    sign = _SIGN_BEFORE.search(text, max(0, start - 5), start)
    is_taken = sign and text[: sign.start()].rstrip()[-1:].isdigit()
    units = _names(lang).get(normalize(sign["name"]) if sign and not is_taken else before.text if before else "", ())
    kept = frozenset(unit for unit in units if unit.kind == "clock" or (sign and unit.kind in ("money", "concentr")))
    return Named(sign.start() if sign else before.start if before else start, start, kept) if kept else None


def converted(value: float, unit: Unit, into: Unit) -> float:
    """Both are of one kind, and have a size."""
    zero = {"fahrenheit": 32}
    return (value - zero.get(unit.name, 0)) * unit.size / into.size + zero.get(into.name, 0)
