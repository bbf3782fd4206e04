"""Plural forms: which a language needs, what each translates, and the branches of a message."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

from icu4py.messageformat import MessageFormat

from ..syntaxes.parts import Argument, Choice, Escape, Part, Parts, arguments, written

CATEGORIES = ("zero", "one", "two", "few", "many", "other")
_COUNT = re.compile(r"(?i)count|num|total|amount|quantity|^\W*n\W?s?$|^%.*d$|^\{?0\}?$|^arg$")
_NUMERIC = re.compile(r"\w*[du]|count|rest|number|integer")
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
    """For a category, or an exact form such as `=0`. One that the language lacks is for the number that it names."""
    if re.fullmatch(r"=\d+", form):
        return [int(form[1:])]
    return plural_numbers(lang, is_ordinal).get(form, [CATEGORIES.index(form)] if form in CATEGORIES[:3] else [])


def lacking_forms(forms: Sequence[str], lang: str, is_ordinal: bool = False) -> list[str]:
    """Some libraries give every language `zero` for 0, but none gives it `one` or `two`."""
    taken = (form for form in forms if form not in ("one", "two") or form in plural_numbers(lang, is_ordinal))
    covered = {number for form in taken for number in numbers_of(form, lang, is_ordinal)}
    return [name for name in CATEGORIES if not covered.issuperset(plural_numbers(lang, is_ordinal).get(name, ()))]


def lacking_ordinals(forms: Sequence[str], lang: str) -> list[str]:
    """A message falls back on `other`, which is right where the language writes both alike in digits: 1º and 8º."""
    numbers, ordinal = plural_numbers(lang, True), MessageFormat("{n, ordinal}", lang)
    marks = {form: re.sub(r"\d", "", ordinal.format({"n": own[-1]})) for form, own in numbers.items()}
    return [form for form in lacking_forms(forms, lang, True) if marks[form] != marks.get("other")]


def _keys(parts: Parts) -> set[str]:
    return {one.name for one in arguments(parts) if not one.is_optional}


def _words_after(parts: Parts, name: str) -> list[str]:
    at = next((at for at, part in enumerate(parts) if isinstance(part, Argument) and part.name == name), len(parts))
    return written(parts[at + 1 :]).split()[:2]


def _is_count(argument: Argument, singular: Parts, plural: Parts) -> bool:
    """By its name or its type; as the words after it differ between the source's forms; or as nothing else does."""
    if singular is not plural and singular == plural and len(_keys(plural)) == 1:
        return True
    is_plain = _COUNT.search(argument.name) or _NUMERIC.fullmatch(argument.type)
    return bool(is_plain) or _words_after(singular, argument.name) != _words_after(plural, argument.name)


def _is_single(numbers: Sequence[int]) -> bool:
    return 0 < len(numbers) <= 1 + (numbers[:2] == [0, 1])


def spelt_out(source: Parts, target: Parts, name: str, numbers: Sequence[int]) -> Parts:
    """The source with a form's one number for an argument that the translation spells out.

    The judge reads that number. The segment's text, which baselines hold, has it only for what is plainly a count.
    """
    if not _is_single(numbers) or name in _keys(target):
        return source

    def spelt(argument: Argument) -> Part:
        is_plain = _COUNT.search(name) or argument.type.endswith(("d", "u"))
        return str(numbers[-1]) if is_plain else Escape(argument.written, str(numbers[-1]))

    return tuple(spelt(p) if isinstance(p, Argument) and p.name == name and p.written else p for p in source)


def source_of_form(target: Parts, numbers: Sequence[int], singular: Parts, plural: Parts) -> tuple[bool, Parts]:
    """Whether the form for these numbers translates the singular, and the message to hold it against.

    A form for one number alone may spell that number out, or name it where the source spells it out.
    """
    is_singular, is_single, own = 1 in numbers and 2 not in numbers, _is_single(numbers), _keys(target)
    if is_singular and _keys(singular) == own and (is_single or own == _keys(plural)):
        return True, singular
    source = singular if is_singular and is_single and own != _keys(plural) else plural
    lost = {one.name: one for one in arguments(source) if one.name not in own and not one.is_optional}
    if list(numbers) == [0] and singular is not plural and len(lost) > 1:  # "Nothing is selected"
        return False, tuple(replace(p, is_optional=True) if isinstance(p, Argument) else p for p in source)
    counts = [name for name, one in lost.items() if len(lost) == 1 and _is_count(one, singular, plural)]
    return source is singular, spelt_out(source, target, counts[0], numbers) if counts else source


def branches(parts: Parts, taken: Choices) -> Iterator[tuple[Choices, Parts]]:
    """Every way to take a message's further choices, with the parts that it gives."""
    at, choice = next(((at, part) for at, part in enumerate(parts) if isinstance(part, Choice)), (0, None))
    if not choice:
        yield taken, parts
        return
    for selector in [taken[choice.name]] if choice.name in taken else choice.branches:
        branch = choice.branches.get(selector, choice.branches[choice.default])
        yield from branches(parts[:at] + branch + parts[at + 1 :], {**taken, choice.name: selector})


def chosen(parts: Parts, wanted: Mapping[str, Sequence[str]]) -> Parts:
    """A message with, at each choice, the first of these branches that it has, or else its default."""
    found = []
    for part in parts:
        if isinstance(part, Choice):
            selector = next((one for one in wanted.get(part.name, ()) if one in part.branches), part.default)
            found += chosen(part.branches[selector], wanted)
        else:
            found.append(part)
    return tuple(found)


def selectors(found: Sequence[Choice], kind: str) -> dict[str, list[str]]:
    """By argument, the selectors of all the choices of one kind."""
    known: dict[str, dict[str, None]] = {}
    for choice in (one for one in found if one.kind == kind):
        known.setdefault(choice.name, {}).update(dict.fromkeys(choice.branches))
    return {name: list(own) for name, own in known.items()}
