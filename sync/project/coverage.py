"""What a run did not judge. One that judged nothing is an error."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from ...errors import InputError
from ...language.codes import language_pair
from ..report import Report
from .glossary import Glossary

_log = logging.getLogger(__name__)
LeftOut = dict[str, list[str]]
"""By the reason, the files or languages that have no report."""
_WORDING = {
    "fuzzy": "fuzzy string{s}",
    "empty": "empty string{s}",
    "switched off": "segment{s} switched off",
    "own gloss": "term{s} that only the translation explains",
    "not translated": "file{s} not translated",
    "wrong language": "file{s} in another language",
    "unchanged": "file{s} unchanged",
    "unreadable": "file{s} unreadable",
    "excluded": "file{s} excluded",
    "other ending": "file{s} with another ending",
    "not Qt": ".ts file{s} of another kind than Qt's",
    "no pack": "language{s} without a pack",
    "no language": "name{s} of no known language",
    "no terms": "language{s} without terms in the glossary",
}
_NAMED = 5


def _examples(reason: str, names: Sequence[str]) -> str:
    kinds = Counter(Path(name).suffix or Path(name).name if reason == "other ending" else name for name in names)
    shown = ", ".join(kind for kind, _ in kinds.most_common(_NAMED))
    return f" ({shown}{', …' if len(kinds) > _NAMED else ''})" if shown and reason not in ("excluded", "not Qt") else ""


def _listed(reports: Sequence[Report], left_out: Mapping[str, Sequence[str]]) -> str:
    counts = Counter[str]()
    for one in reports:
        counts.update(one.skipped)
        counts.update({"not translated": one.untranslated, "wrong language": bool(one.warnings)})
        counts["unreadable"] += bool(one.error)
    counts.update({reason: len(names) for reason, names in left_out.items()})
    return "; ".join(
        f"{number:,} {_WORDING.get(reason, reason + '{s}').format(s='' if number == 1 else 's')}"
        + _examples(reason, left_out.get(reason, ()))
        for reason, number in (+counts).items()
    )


def not_judged(reports: Sequence[Report]) -> str:
    """One line, which is empty if everything was judged."""
    listed = _listed(reports, {reason: names for one in reports for reason, names in one.left_out.items()})
    return f"Not judged: {listed}." if listed else ""


def left_out_line(left_out: LeftOut) -> str:
    return f"Not judged: {_listed([], left_out)}." if left_out else ""


def _says_something(report: Report) -> bool:
    """A page that was only reported as a whole says nothing once that is accepted or ignored."""
    judged = report.differences if report.untranslated or report.warnings else report.segments
    return bool(report.error or report.only_changes or judged)


def accounted(
    reports: Iterable[Report], left_out: LeftOut, glossary: Glossary | None, allow_empty: bool
) -> Iterator[Report]:
    """The reports, the last of them with all that the run left out."""
    seen, pairs, last, is_empty = [], set(), None, True
    for report in reports:
        if last:
            yield last
        last, is_empty = report, is_empty and not _says_something(report)
        if report.segments:
            pairs.add(language_pair(report.langs))
        seen.append(replace(report, segments=[], only_in_t1=[], only_in_t2=[]))
    lacking = sorted({pair[1] for pair in pairs if glossary and glossary.lacks(pair)})
    left_out = {why: sorted({*names}) for why, names in (left_out | {"no terms": lacking}).items() if names}
    if last:
        yield replace(last, left_out=left_out)
    if is_empty:
        cause = f"Nothing was judged: {_listed(seen, left_out) or 'there is no text to compare'}."
        if not allow_empty:
            raise InputError(f"{cause} If that is as it should be, give --allow-empty.")
        if not last:
            _log.info("%s", cause)
    elif glossary and pairs:
        glossary.check_languages(pairs)
