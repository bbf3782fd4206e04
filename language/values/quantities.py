"""Numbers, ordinals, amounts and dates by value, however a language spells them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..analysis import Token
from ..codes import PIVOT
from ..grammar import grammar
from ..locales import locale
from ..words.tokens import is_unspaced
from .numerals import Part, as_part, spelled_parts, total
from .units import AFTERNOON, MORNING, Unit, unit_after, unit_before

Value = float | str
"""A number, or a month as `M1` to `M12`."""
_DIGITS = re.compile(r"(\d+(?:[.,']\d+)*)(.*)", re.ASCII)
_IN_PARTS = re.compile(r"(?!\d{1,3}(?:(?:\.\d{3})+|(?:,\d{2,3})*,\d{3})$)\d+([.,])\d+(?:\1\d+)+")
"""2.1.3 and 1,2,3: one mark, several times, that does not group thousands."""
_ROMAN = re.compile(r"(X{0,3}|XL|L)(IX|IV|V?I{0,3})|(X{0,3})(IX|IV|V?I{0,3})(?:e|ème)|()(I)er")
_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_DATE = re.compile(r"(\d\d?)([./-])(\d\d?)\2(\d{4}|\d\d)(?!\d)|(\d{4})[./-](\d\d?)[./-](\d\d?)(?!\d)")
_SUFFIXES = {"k": 1e3, "m": 1e6, "mn": 1e6, "bn": 1e9}  # as English writes them, and others copy them
_FRACTION = re.compile(r"(?:(\d{1,3})\s?)?([¼-¾⅐-⅞])|(?:(\d{1,3}) )?(?<![\d/])(\d)[/⁄](\d|1[026])(?![\d/]|[.,]\d)")
_HALF_OF_DAY = re.compile(r"(?:[:.]\d\d)?\s?(?i:([ap])\.\s?m\b\.?|([ap])m\b)")
_CLOCK = re.compile(r"(0\d|1[3-9]|2[0-3])(:\d\d|\.00)(?!\d)")
_MINUS = re.compile(r"(?:^|(?<!\d)\s|\()[-−]$")
_NUMBER = re.compile(r"[\d.,'٫٬，．]*\d")
_MOST_DIGITS, _MOST_TOKENS = 30, 12


class Quantity(NamedTuple):
    """The tokens `first` to `last` and the values that they may mean.

    `kind` is `digits`, `words`, `month`, or `weak` for what is often no number (un, the I of Carlos I).
    """

    first: int
    last: int
    values: frozenset[Value]
    kind: str
    units: frozenset[Unit] = frozenset()
    """What its unit may be: a pound is money or a weight."""
    start: int = 0
    end: int = 0
    """The offsets of the number with its unit."""


def _readings(digits: str, lang: str) -> set[float]:
    """2.000 and 2,000 by the language's marks; a mark that cannot group thousands is a decimal one."""
    groups, marks = re.split("[.,']", digits), re.findall("[.,']", digits)
    whole = float("".join(groups))
    if not marks:
        return {whole}
    decimal = float(f"{''.join(groups[:-1])}.{groups[-1]}")
    if len(groups[-1]) != 3 or groups[0] == "0" or marks[0] != marks[-1]:
        return {decimal}
    if len(marks) > 1 or marks[0] != locale(lang).decimal_mark or groups[-1] == "000":
        return {whole}
    return {decimal, whole} if grammar(lang).either_mark else {decimal}


def _roman(form: str) -> int:
    found = _ROMAN.fullmatch(form)
    tens, units = (part for part in found.groups() if part is not None) if found else ("", "")
    return {"XL": 40, "L": 50}.get(tens, 10 * len(tens)) + _UNITS.index(units)


@lru_cache(maxsize=100_000)
def _word_parts(key: str, lemma: str, gloss: str, lang: str) -> tuple[Part, ...]:
    """What a word is worth. A borrowed or inflected word of scale, which CLDR lacks, is known by its gloss."""
    if key in _SUFFIXES and len(key) > 1:
        return (as_part(_SUFFIXES[key]),)
    found = spelled_parts(key, lang) or spelled_parts(lemma, lang)
    return found or ((as_part(size),) if (size := locale(PIVOT).scales.get(gloss)) and len(gloss) > 1 else ())


def _parts(token: Token, lang: str) -> tuple[Part, ...]:
    return _word_parts(token.key, token.lemma, token.gloss, lang) if token.is_word else ()


def _key(tokens: Sequence[Token], at: int) -> str:
    return tokens[at].key if 0 <= at < len(tokens) else ""


def _scale_at_start(token: Token, lang: str) -> tuple[Part, ...]:
    """Where a counter is written on to it: 3万人, 3만명."""
    starts = (spelled_parts(token.key[:size], lang) for size in (2, 1) if len(token.key[:1].encode()) > 2)
    return next((parts for parts in starts if parts and all(multiplies for _, multiplies in parts)), ())


def _joins(token: Token) -> bool:
    return token.key == "-" or token.tag == "CCONJ"


def _spelled_run(tokens: Sequence[Token], at: int, lang: str) -> tuple[tuple[Part, ...], int]:
    """The parts and the last token of the longest run of words that CLDR spells a number with: treinta y uno."""
    found, last, words = _parts(tokens[at], lang), at, tokens[at].key
    for following in range(at + 1, min(at + _MOST_TOKENS, len(tokens))):
        token = tokens[following]
        words += token.key
        if token.is_word and (whole := spelled_parts(words, lang)):
            found, last = whole, following
        elif not (_joins(token) or _parts(token, lang)):
            break
    return found, last


def _following_parts(tokens: Sequence[Token], last: int, after_scale: bool, lang: str) -> tuple[tuple[Part, ...], int]:
    at = last + 1 + (after_scale and last + 2 < len(tokens) and _joins(tokens[last + 1]))  # a hundred and five
    if not after_scale and at + 1 < len(tokens) and f"{tokens[at].key} {tokens[at + 1].key}" in locale(lang).scales:
        return (as_part(locale(lang).scales[f"{tokens[at].key} {tokens[at + 1].key}"]),), at + 1  # 20 de milioane
    if at >= len(tokens) or not tokens[at].is_word:
        return (), last
    token, touches = tokens[at], tokens[at].start == tokens[last].end
    if token.key.isdecimal():
        return ((float(token.key), False),) if after_scale and touches and len(token.key) <= _MOST_DIGITS else (), at
    if (
        (touches or is_unspaced(token.key[0]))
        and not spelled_parts(token.key, lang)
        and (scale := _scale_at_start(token, lang))
    ):
        return scale, at
    if _parts(token, lang):
        more, end = _spelled_run(tokens, at, lang)
        return () if at > last + 1 and any(multiplies for _, multiplies in more) else more, end
    return (), last


def _continued(tokens: Sequence[Token], last: int, parts: tuple[Part, ...], lang: str) -> tuple[float, int]:
    """The value and the last token of a number that starts with `parts`: 2 Mio., 5 mil millones, 3万5000."""
    while True:
        more, end = _following_parts(tokens, last, parts[-1][1], lang)
        if not more or not (more[0][1] or parts[-1][1]) or total(parts + more) is None:
            return total(parts) or 0, last
        parts, last = parts + more, end


def _date(text: str, tokens: Sequence[Token], at: int, lang: str) -> list[Quantity]:
    found = _DATE.match(text, tokens[at].start)
    if not found:
        return []
    day, month, year = map(int, found.group(1, 3, 4) if found[1] else found.group(7, 6, 5))
    orders = [(day, month), (month, day)] if locale(lang).month_first and found[1] else [(day, month)]
    orders = [(d, m) for d, m in orders if 1 <= d <= 31 and 1 <= m <= 12]
    last = at + 4 if tokens[at].end < found.end() and at + 4 < len(tokens) else at
    years = {year} if year > 99 else {year, 1900 + year, 2000 + year}
    parts = ({d for d, _ in orders}, {f"M{m}" for _, m in orders}, years)
    return [Quantity(at, last, frozenset(values), "digits") for values in parts if orders]


def _half_of_day(text: str, tokens: Sequence[Token], at: int) -> tuple[frozenset[Unit], int]:
    """For an hour that tells it, with the offset at which the time ends. German "am" is a preposition."""
    hour = re.match(r"\d\d?(?!\d)", tokens[at].text)
    if not hour or text[max(0, tokens[at].start - 1) : tokens[at].start] == ":":
        return frozenset(), 0
    found = _HALF_OF_DAY.match(text, tokens[at].start + hour.end())
    is_word = found and any(t.end == found.end() and t.text.islower() and t.tag == "ADP" for t in tokens[at : at + 4])
    if found and not is_word:
        return frozenset({MORNING if (found[1] or found[2]) in "aA" else AFTERNOON}), found.end()
    clock = _CLOCK.match(text, tokens[at].start)
    return (frozenset({MORNING if clock[1][0] == "0" else AFTERNOON}), clock.end()) if clock else (frozenset(), 0)


def _fraction(text: str, tokens: Sequence[Token], at: int) -> list[Quantity]:
    """1½, or 3/4."""
    found = _FRACTION.match(text, tokens[at].start)
    if not found or (found[4] and not 0 < int(found[4]) < int(found[5])):
        return []
    part = unicodedata.numeric(found[2]) if found[2] else int(found[4]) / int(found[5])
    last = next((n - 1 for n in range(at + 1, len(tokens)) if tokens[n].start >= found.end()), len(tokens) - 1)
    return [Quantity(at, last, frozenset({round(int(found[1] or found[3] or 0) + part, 6)}), "digits")]


def _in_digits(text: str, tokens: Sequence[Token], at: int, lang: str) -> list[Quantity]:
    found, last = _DIGITS.fullmatch(tokens[at].key), at
    if not found or len(found[1]) > _MOST_DIGITS:
        return []
    if date := _date(text, tokens, at, lang):
        return date
    digits, suffix = found.groups()
    if clock := re.fullmatch(r"(\d\d?)h(\d\d)", tokens[at].key):
        return [Quantity(at, at, frozenset({int(part)}), "digits") for part in clock.groups() if int(part)]
    if _IN_PARTS.fullmatch(digits):
        return [Quantity(at, at, frozenset({int(part)}), "digits") for part in re.split("[.,]", digits)]
    while re.fullmatch(r"\d{1,3}( \d{3})*", digits) and not suffix:  # 2 000 000
        group = re.fullmatch(r"\d{3}([.,]\d+)?", _key(tokens, last + 1), re.ASCII)
        if not group or tokens[last + 1].start - tokens[last].end != 1:
            break
        digits, last = f"{digits} {group[0]}", last + 1
    values = _readings(digits.replace(" ", ""), lang)
    if size := _SUFFIXES.get(suffix) or (len(suffix) > 1 and locale(lang).scales.get(suffix)):
        values = {value * size for value in values} | (values if suffix == "m" else set())  # metres or millions
    if suffix == "s" and digits.endswith("0"):  # the 1990s are los años 90
        values |= {value % 100 for value in values} | {value + 1900 for value in values}
    if _half_of_day(text, tokens, at)[0] == {AFTERNOON} and digits.isdigit() and int(digits) < 12:
        values |= {value + 12 for value in values}
    elif re.match(r"(1[3-9]|2[0-3])(:\d\d|\.00)(?!\d)", text[tokens[at].start : tokens[at].start + 6]):
        values |= {value - 12 for value in values}
    sign = -1 if _MINUS.search(text, max(0, tokens[at].start - 3), tokens[at].start) else 1
    scaled = [_continued(tokens, last, ((value, False),), lang) for value in values]
    values = frozenset(round(sign * value, 6) for value, _ in scaled)
    return [Quantity(at, max(end for _, end in scaled), values, "weak" if digits == "00" else "digits")]


def _month(tokens: Sequence[Token], at: int, lang: str) -> int | None:
    token, facts = tokens[at], locale(lang)
    if named := facts.months.get(token.key) or facts.months.get(token.lemma if token.gloss else ""):
        return named if not token.text[0].islower() or not facts.month_names[0][0].isupper() else None
    short = facts.short_months.get(token.key) or locale(PIVOT).months.get(token.gloss if facts.months else "")
    beside_digit = short and any(_key(tokens, near)[:1].isdigit() for near in (at - 1, at + 1, at + 2))
    return short if beside_digit and token.tag != "AUX" else None


def _in_words(tokens: Sequence[Token], at: int, lang: str) -> list[Quantity]:
    token = tokens[at]
    parts = _parts(token, lang)
    if not parts and (month := _month(tokens, at, lang)):
        return [Quantity(at, at, frozenset({f"M{month}"}), "month")]
    if token.text[0] in "IVXL" and (roman := _roman(token.text)):
        return [Quantity(at, at, frozenset({roman}), "words" if len(token.text) > 1 else "weak")]
    if not parts:
        return []
    parts, last = _spelled_run(tokens, at, lang)
    value, last = _continued(tokens, last, parts, lang)
    is_article = token.key in grammar(lang).articles or (token.gloss and value == 1)
    weak = last == at and (is_article or (token.tag not in ("NUM", "ADJ") and (len(parts) == 1 or token.gloss)))
    return [Quantity(at, last, frozenset({value}), "weak" if weak else "words")]


def _as_month(quantity: Quantity, tokens: Sequence[Token], lang: str) -> Quantity:
    """Where months are numbered, 3月 is March as well as 3."""
    before, after, facts = _key(tokens, quantity.first - 1), _key(tokens, quantity.last + 1), locale(lang)
    if before not in facts.before_month and not after.startswith(tuple(facts.after_month)):
        return quantity
    return quantity._replace(values=quantity.values | {f"M{n}" for n in range(1, 13) if n in quantity.values})


def _with_unit(quantity: Quantity, text: str, tokens: Sequence[Token], lang: str) -> Quantity:
    first, last = tokens[quantity.first], tokens[quantity.last]
    start = first.start - any(not isinstance(value, str) and value < 0 for value in quantity.values)
    half, end = _half_of_day(text, tokens, quantity.first)
    if half or quantity.kind == "month":
        return quantity._replace(units=half, start=start, end=max(end, last.end))
    digits = _NUMBER.match(last.text)
    touches = bool(digits and digits.end() < len(last.text))  # 5MB
    end = last.start + digits.end() if digits and touches else last.end
    found = unit_before(text, first.start, tokens[quantity.first - 1] if quantity.first else None, lang)
    if not found and not (touches and last.key.endswith("0s")):
        found = unit_after(text, end, tokens[quantity.last + (not touches) :][:3], lang)
    if not found:
        is_month = any(isinstance(value, str) for value in quantity.values)
        has_word = is_month and _key(tokens, quantity.last + 1) in locale(lang).after_month
        return quantity._replace(start=start, end=tokens[quantity.last + has_word].end)
    return quantity._replace(units=found.units, start=min(start, found.start), end=max(last.end, found.end))


def may_start_quantity(token: Token, lang: str) -> bool:
    """Whether a word would, in some context."""
    return token.key[0].isnumeric() or bool(_in_words([token._replace(key="1"), token], 1, lang))


def quantities(
    text: str, tokens: Sequence[Token], lang: str, starts: Iterable[int] | None = None
) -> Iterator[Quantity]:
    """The quantities of a text in order. A date gives its day, month and year. `starts` are the tokens to try."""
    done = -1
    for at in range(len(tokens)) if starts is None else starts:
        if at > done and (token := tokens[at]).is_word:
            found = _fraction(text, tokens, at) if token.key[0].isnumeric() else []
            found = found or (
                _in_digits(text, tokens, at, lang) if token.key[0].isdigit() else _in_words(tokens, at, lang)
            )
            for quantity in found:
                done = quantity.last
                yield _with_unit(_as_month(quantity, tokens, lang), text, tokens, lang)
