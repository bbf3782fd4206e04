"""For the reviewer of a change: which languages it affects, and where."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ...sync.report import Report
from .notices import counted_noun, notices, target_name


class Affected(NamedTuple):
    """`places` are the lines, by their files. `others` counts the differences that are not stale passages."""

    language: str
    stale: int
    words: int
    others: int
    places: dict[str, list[int]]


def _affected(language: str, reports: Sequence[Report]) -> Affected:
    found, places = notices(reports), defaultdict[str, set[int]](set)
    stale = [one.stale for one in found if one.stale]
    for one in found:
        if one.stale:
            places[one.report.files[1] or one.report.path].add(one.stale.line)
        else:
            places[one.file].add(one.excerpt.line)
    lines = {file: sorted(own) for file, own in sorted(places.items())}
    return Affected(language, len(stale), sum(one.words for one in stale), len(found) - len(stale), lines)


def affected(reports: Sequence[Report]) -> list[Affected]:
    """Each language that has a translation of what changed, the worst first."""
    groups = defaultdict[str, list[Report]](list)
    for report in (one for one in reports if one.differences or not (one.untranslated or one.error)):
        groups[target_name(report)].append(report)
    unread = {target_name(one) for one in reports if one.error}
    found = (_affected(language, own) for language, own in groups.items())
    known = (one for one in found if one.places or one.language not in unread)
    return sorted(known, key=lambda one: (-one.stale, -one.others, one.language))


def headline(languages: Sequence[Affected]) -> str:
    hit, spared = ([one.language for one in languages if bool(one.places) == wanted] for wanted in (True, False))
    lines = [f"**This change affects {counted_noun(len(hit), 'language')}.**"] if hit else []
    if spared:
        lines.append(f"Not affected: {', '.join(spared)}.")
    return " ".join(lines)
