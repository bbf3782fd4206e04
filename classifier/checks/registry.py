"""Every exact check. `tools/document_checks.py` makes docs/findings.md from this."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from ...matcher.matcher import Match
from ..marks import Mark
from .amounts import changed_amounts, changed_weekdays
from .copies import untranslated
from .languages import wrong_languages
from .literals import changed_literals
from .order import changed_order


@dataclass(frozen=True)
class Check:
    id: str
    description: str
    find: Callable[[Match], Iterable[Mark]]

    def examples(self) -> list[list[str]]:
        """Rows of the languages, T1, T2, and the line of the finding; that is empty for a pair that must pass."""
        lines = (Path(__file__).with_name("data") / f"{self.id}.txt").read_text("utf-8").splitlines()
        return [[cell.strip() for cell in line.split("|")] for line in lines]


CHECKS = (
    Check("untranslated", "In two languages, one text is a copy of the other.", untranslated),
    Check("wrong_language", "A text is plainly not in the language that was named.", wrong_languages),
    Check("literals", "A placeholder, link, code span, version or identifier was not kept.", changed_literals),
    Check("order", "Placeholders without numbers have changed places.", changed_order),
    Check("weekdays", "Each text names a weekday that the other does not.", changed_weekdays),
    Check("amounts", "A number, date, time or unit has another value, however it is written.", changed_amounts),
)


def for_messages(checks: Sequence[Check]) -> list[Check]:
    """For strings whose placeholders have been parsed by their own syntax, and need not be guessed at."""
    others = partial(changed_literals, but="placeholder")
    return [replace(one, find=others) if one.find is changed_literals else one for one in checks]


def failures(match: Match, checks: Sequence[Check] = CHECKS) -> list[Mark]:
    """The first check to mark some words has them. Nothing more is said of a copy."""
    found: list[Mark] = []
    for check in checks:
        earlier = [one for one in found if one.kind != "wrong_language"]
        found += [mark for mark in check.find(match) if mark.kind == "term" or not any(map(mark.overlaps, earlier))]
        if found and found[0].kind == "untranslated":
            break
    return found
