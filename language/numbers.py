"""Numbers, ordinals, amounts and dates by value, however a language spells them."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from text_to_num import alpha2digit

from .analysis import Token
from .table import LANGUAGES, Language

Value = float | str
"""A number, or a month as `M1` to `M12`."""
_DIGITS = re.compile(r"(\d+(?:[.,']\d+)*)(.*)", re.ASCII)
_ROMAN = re.compile(r"(X{0,3}|XL|L)(IX|IV|V?I{0,3})(?:e|er|ème)?")
_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_DATE = re.compile(r"(\d\d?)([./-])(\d\d?)\2(\d{4}|\d\d)\b|(\d{4})-(\d\d)-(\d\d)\b", re.ASCII)
_JOINERS = frozenset({"-", "and", "y", "et", "e", "und"})
_MONTHS = {code: [month.casefold() for month in language.months] for code, language in LANGUAGES.items()}


class Quantity(NamedTuple):
    """The tokens `first` to `last` and the values that they may mean.

    `kind` is `digits`, `words`, `month`, or `weak` for what is often no number (un, the I of Carlos I).
    """

    first: int
    last: int
    values: frozenset[Value]
    kind: str


def _readings(digits: str, language: Language) -> set[float]:
    """2.000 and 2,000 by the language's marks; a mark that cannot group thousands is a decimal one."""
    groups, marks = re.split("[.,']", digits), re.findall("[.,']", digits)
    whole = float("".join(groups))
    if not marks:
        return {whole}
    decimal = float(f"{''.join(groups[:-1])}.{groups[-1]}")
    if len(groups[-1]) != 3 or groups[0] == "0" or marks[0] != marks[-1]:
        return {decimal}
    if len(marks) > 1 or marks[0] != language.decimal_mark or groups[-1] == "000":
        return {whole}
    return {decimal, whole} if language.either_mark else {decimal}


@lru_cache(maxsize=100_000)
def _spelled(words: str, lang: str) -> float | None:
    """The value of words that spell exactly one number or ordinal."""
    found = re.fullmatch(r"(\d+)[^\d\s]{0,5}", alpha2digit(words, lang, 0)) if len(words) < 200 else None
    return float(found[1]) if found else None


def _roman(form: str) -> int:
    found = _ROMAN.fullmatch(form)
    if not found or form == "Le":
        return 0
    return {"XL": 40, "L": 50}.get(found[1], 10 * len(found[1])) + _UNITS.index(found[2])


@lru_cache(maxsize=100_000)
def _may_count(form: str, key: str, lang: str) -> bool:
    starts_month = len(key) > 2 and any(month.startswith(key) for month in _MONTHS[lang])
    return key[0].isdigit() or starts_month or _roman(form) > 0 or _spelled(key, lang) is not None


def _key(tokens: Sequence[Token], at: int) -> str:
    return tokens[at].key if 0 <= at < len(tokens) else ""


def _scaled(tokens: Sequence[Token], first: int, last: int, values: set[float], kind: str, lang: str) -> Quantity:
    """Take in the words of scale that follow: 2 Mio., 5 mil millones. A lone m or k is a unit."""
    scales = LANGUAGES[lang].scales
    while len(word := _key(tokens, last + 1)) > 1 and word in scales:
        values, last, kind = ({value * scales[word] for value in values}, last + 1, kind.replace("weak", "words"))
    return Quantity(first, last, frozenset(round(value, 6) for value in values), kind)


def _date(text: str, tokens: Sequence[Token], at: int, language: Language) -> list[Quantity]:
    found = _DATE.match(text, tokens[at].start)
    if not found:
        return []
    day, month, year = map(int, found.group(1, 3, 4) if found[1] else found.group(7, 6, 5))
    orders = [(day, month), (month, day)] if language.month_first and found[1] else [(day, month)]
    orders = [(d, m) for d, m in orders if 1 <= d <= 31 and 1 <= m <= 12]
    last = at + 4 if tokens[at].end < found.end() and at + 4 < len(tokens) else at
    years = {year} if year > 99 else {year, 1900 + year, 2000 + year}
    parts = ({d for d, _ in orders}, {f"M{m}" for _, m in orders}, years)
    return [Quantity(at, last, frozenset(values), "digits") for values in parts if orders]


def _in_digits(text: str, tokens: Sequence[Token], at: int, lang: str) -> list[Quantity]:
    language, found, last = LANGUAGES[lang], _DIGITS.fullmatch(tokens[at].key), at
    if not found or len(found[1]) > 30:
        return []
    if date := _date(text, tokens, at, language):
        return date
    digits, suffix = found.groups()
    if clock := re.fullmatch(r"(\d\d?)h(\d\d)", tokens[at].key):
        return [Quantity(at, at, frozenset({int(part)}), "digits") for part in clock.groups() if int(part)]
    while re.fullmatch(r"\d{1,3}( \d{3})*", digits) and not suffix:  # 2 000 000
        group = re.fullmatch(r"\d{3}([.,]\d+)?", _key(tokens, last + 1), re.ASCII)
        if not group or tokens[last + 1].start - tokens[last].end != 1:
            break
        digits, last = f"{digits} {group[0]}", last + 1
    values = _readings(digits.replace(" ", ""), language)
    if suffix in language.scales:  # 5m is metres or millions
        values = {value * language.scales[suffix] for value in values} | (values if suffix == "m" else set())
    if suffix == "s" and digits.endswith("0"):  # the 1990s are los años 90
        values |= {value % 100 for value in values} | {value + 1900 for value in values}
    marks = [suffix, _key(tokens, at + 1), _key(tokens, at + 3) if _key(tokens, at + 1) == ":" else ""]
    if "pm" in marks and digits.isdigit():
        values |= {value + 12 for value in values if value < 12}
    if re.fullmatch(r"(?:^|[\s(])[-−]", text[max(0, tokens[at].start - 2) : tokens[at].start]):
        values = {-value for value in values}
    return [_scaled(tokens, at, last, values, "weak" if digits == "00" else "digits", lang)]


def _in_words(tokens: Sequence[Token], at: int, lang: str) -> list[Quantity]:
    token, months = tokens[at], _MONTHS[lang]
    beside_digit = any(_key(tokens, near)[:1].isdigit() for near in (at - 1, at + 1, at + 2))
    for number, month in enumerate(months, start=1):
        named = token.key == month and (token.text[0].isupper() or LANGUAGES[lang].months[0].islower())
        shortened = beside_digit and 2 < len(token.key) < 5 and month.startswith(token.key) and token.tag != "AUX"
        if (named or shortened) and _spelled(token.key, lang) is None:
            return [Quantity(at, at, frozenset({f"M{number}"}), "month")]
    if roman := _roman(token.text):
        return [Quantity(at, at, frozenset({roman}), "words" if len(token.text) > 1 else "weak")]
    value, last, words = _spelled(token.key, lang), at, token.key
    if value is None:
        return []
    for following in range(at + 1, min(at + 12, len(tokens))):
        key = tokens[following].key
        if key not in _JOINERS and _spelled(key, lang) is None:
            break
        words += "" if key == "-" else f" {key}"
        if key not in _JOINERS and (longer := _spelled(words, lang)) is not None:
            value, last = longer, following
    weak = last == at and (token.key in LANGUAGES[lang].articles or token.tag not in ("NUM", "ADJ"))
    return [_scaled(tokens, at, last, {value}, "weak" if weak else "words", lang)]


def quantities(text: str, tokens: Sequence[Token], lang: str) -> Iterator[Quantity]:
    """The quantities of a text in order. A date gives its day, month and year."""
    done = -1
    for at, token in enumerate(tokens):
        if at > done and token.is_word and _may_count(token.text, token.key, lang):
            found = _in_digits(text, tokens, at, lang) if token.key[0].isdigit() else _in_words(tokens, at, lang)
            done = found[-1].last if found else done
            yield from found
