"""The choices of a message against its source's: their arguments, kinds, offsets and selectors."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from difflib import get_close_matches
from itertools import zip_longest

from ..syntaxes.parts import Choice, Parts, Syntax, arguments, choices
from .faults import prints
from .plurals import CATEGORIES, chosen, selectors
from .reading import Fault, Spot, labelled

_GENDER = re.compile(r"(?i)(?:fe)?male|masculine|feminine|neut\w+|(?:wo)?man|s?he|they|non.?binary|[mfn]|unknown")
_ABOUT_GENDER = re.compile(r"(?i)gender|sex|pronoun")
_EXACT = re.compile(r"=[-+]?[0-9.]+")


def _of_choice(syntax: Syntax, ours: Choice | None, theirs: Choice) -> Iterator[Fault]:
    spots = Spot(theirs.name), Spot(theirs.name)
    if syntax.chooses_freely and ours and (len(ours.branches) == 1 or "select" in (ours.kind, theirs.kind)):
        theirs = replace(theirs, kind=ours.kind if len(ours.branches) > 1 else "select")  # only keys tell its kind
    elif ours and ours.kind != theirs.kind and len(theirs.branches) > 1:
        outcome = f"{syntax.runtime} chooses the branch of {ours.name} by other rules"
        yield Fault(labelled(ours.kind, theirs.kind, outcome), *spots)
    elif ours and ours.offset != theirs.offset:
        outcome = f"{syntax.runtime} prints a count that is off by {abs(ours.offset - theirs.offset):g}"
        yield Fault(labelled(f"offset:{ours.offset:g}", f"offset:{theirs.offset:g}", outcome), *spots)
    elif ours and ours.offset:  # under it the count is negative
        for selector in (one for one in ours.branches if _EXACT.fullmatch(one) and one not in theirs.branches):
            if float(selector[1:]) < ours.offset:
                yield Fault(labelled(selector, None, f"{syntax.runtime} prints a negative count"), Spot(selector), None)
    for selector in theirs.branches if theirs.kind != "select" else ():
        if selector not in (*CATEGORIES, theirs.default) and not _EXACT.fullmatch(selector):
            yield Fault(f"{selector} is no plural form: {syntax.runtime} never takes it", None, Spot(selector))


def _of_select(syntax: Syntax, ours: Choice, known: list[str], target: Parts) -> Iterator[Fault]:
    """A language may lack a gender, or have one more. A branch that says what the default does is no loss."""
    own = [one for one in choices(target) if one.name == ours.name]
    given = selectors(own, "select").get(ours.name, [])
    absent = [one for one in ours.branches if one not in (*given, ours.default)]
    new = [one for one in given if one not in known and one != own[0].default and not _GENDER.fullmatch(one)]
    for first, second in zip_longest(absent, new[: len(absent)]):
        shown = prints(syntax, chosen(target, {}))
        if second:
            yield Fault(labelled(first, second, f"it never matches, and {shown}"), Spot(first), Spot(second))
        elif (
            not (_GENDER.fullmatch(first) or _ABOUT_GENDER.search(ours.name))
            and ours.branches[first] != ours.branches[ours.default]
        ):
            severity = "warning" if syntax.chooses_freely else "error"
            yield Fault(labelled(f"the branch {first}", None, shown), Spot(first), None, severity=severity)


def _is_misnamed(choice: Choice, known: Collection[str], ours: list[Choice], theirs: list[Choice]) -> bool:
    """Whether it stands in the place of one of the source's choices, or misspells an argument."""
    lost = {one.name for one in ours if one.kind == choice.kind} - {one.name for one in theirs}
    return bool(lost or get_close_matches(choice.name, known, cutoff=0.75))


def choice_faults(syntax: Syntax, source: Parts, target: Parts) -> list[Fault]:
    """A choice whose name starts with `-` asks the program for nothing."""
    ours, theirs = ([one for one in choices(parts) if one.name[0] != "-"] for parts in (source, target))
    by_name, by_kind = {one.name: one for one in ours}, {(one.name, one.kind): one for one in ours}
    known, selects, found = (
        by_name.keys() | {one.name for one in arguments(source) + arguments(target)},
        selectors(ours, "select"),
        [],
    )
    for choice in theirs:
        if choice.name in known:
            found += _of_choice(syntax, by_kind.get((choice.name, choice.kind), by_name.get(choice.name)), choice)
        elif not syntax.chooses_freely or _is_misnamed(choice, known, ours, theirs):
            outcome = f"{syntax.runtime} is given no such argument to choose by"
            found.append(Fault(labelled(None, choice.name, outcome), None, Spot(choice.name)))
    for choice in (one for one in ours if one.kind == "select" and not found):
        found += _of_select(syntax, choice, selects[choice.name], target)
    return list(dict.fromkeys(found))
