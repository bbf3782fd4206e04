"""Plural forms: which a language needs, what each translates, and the branches of an ICU message."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

import regex

from ...language.values.literals import Literal, literals

CATEGORIES = ("zero", "one", "two", "few", "many", "other")
_CHOICE = regex.compile(
    r"""\{\s*(?P<argument>\w+)\s*,\s*(?P<kind>plural|selectordinal|select)\s*,\s*(?:offset:\s*\d+\s*)?
    (?:(?P<selector>=?[\w-]+)\s*\{(?P<branch>(?:[^{}]++|(?P<inner>\{(?:[^{}]++|(?&inner))*+\}))*+)\}\s*)++\}""",
    regex.VERBOSE,
)
_COUNT = re.compile(r"(?i)count|num|total|amount|quantity|^\W*n\W?s?$|^%.*d$|^\{0\}$")
_TRIED = 200  # so a form that only millions or fractions take is not required
Choices = Mapping[str, str]
"""By an argument's name, the branch that is taken."""


@cache
def plural_numbers(lang: str, is_ordinal: bool = False) -> dict[str, list[int]]:
    """By CLDR, some whole numbers of each category that the language has."""
    from babel import Locale, localedata

    locale = Locale.parse(lang if localedata.exists(lang) else "en")
    rule, found = locale.ordinal_form if is_ordinal else locale.plural_form, {}
    for number in range(_TRIED):
        found.setdefault(rule(number), []).append(number)
    return found


def numbers_of(form: str, lang: str, is_ordinal: bool = False) -> list[int]:
    """For a category, or an exact form such as `=0`. Some libraries give every language `zero` for 0."""
    if re.fullmatch(r"=\d+", form):
        return [int(form[1:])]
    return plural_numbers(lang, is_ordinal).get(form, [0] if form == "zero" else [])


def lacking_forms(forms: Sequence[str], lang: str, is_ordinal: bool = False) -> list[str]:
    covered = {number for form in forms for number in numbers_of(form, lang, is_ordinal)}
    return [name for name in CATEGORIES if not covered.issuperset(plural_numbers(lang, is_ordinal).get(name, ()))]


def _placeholders(text: str) -> dict[str, Literal]:
    return {one.value: one for one in literals(text) if one.kind == "placeholder"}


def source_of_form(target: str, numbers: Sequence[int], singular: str, plural: str) -> tuple[bool, str]:
    """Whether the form for these numbers translates the singular, and the text to hold it against.

    A form for one number alone may spell that number out, or name it where the source spells it out.
    """
    is_single, own = 0 < len(numbers) <= 1 + (numbers[:2] == [0, 1]), _placeholders(target).keys()
    is_singular = 1 in numbers and 2 not in numbers
    if is_singular and _placeholders(singular).keys() == own and (is_single or own == _placeholders(plural).keys()):
        return True, singular
    source = singular if is_singular and is_single and own != _placeholders(plural).keys() else plural
    lost = [one for value, one in _placeholders(source).items() if value not in own]
    if is_single and len(lost) == 1 and _COUNT.search(lost[0].value):
        return source is singular, f"{source[: lost[0].start]}{numbers[-1]}{source[lost[0].end :]}"
    return source is singular, source


def _branches(found: regex.Match[str]) -> dict[str, str]:
    texts, count = found.captures("branch"), "{" + found["argument"] + "}"
    counted = (text if found["kind"] == "select" else text.replace("#", count) for text in texts)
    return dict(zip(found.captures("selector"), counted))


def branches(text: str, taken: Choices) -> Iterator[tuple[Choices, str]]:
    """Every way to take an ICU message's further choices, with the text that it gives."""
    if not (found := _CHOICE.search(text)):
        yield taken, text
        return
    for selector, branch in _branches(found).items():
        if taken.get(found["argument"], selector) == selector:
            rest = text[: found.start()] + branch + text[found.end() :]
            yield from branches(rest, {**taken, found["argument"]: selector})


def chosen(text: str, choices: Mapping[str, Sequence[str]]) -> str:
    """An ICU message with, at each argument, the first of these branches that it has, or else `other`."""
    while found := _CHOICE.search(text):
        known = _branches(found)
        selector = next((one for one in (*choices.get(found["argument"], ()), "other") if one in known), min(known))
        text = text[: found.start()] + known[selector] + text[found.end() :]
    return text


def plural_forms(text: str) -> dict[str, list[str]]:
    """By argument, the forms of an ICU message's plurals."""
    found = _CHOICE.finditer(text, overlapped=True)
    return {one["argument"]: one.captures("selector") for one in found if one["kind"] == "plural"}
