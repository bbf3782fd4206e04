"""GitHub's Markdown, for a job's summary or a comment on a pull request."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ...classifier.verdict import Finding
from ...language.direction import direction
from ...sync.report import Report
from ..html_text import in_language, languages_of, message_parts
from .affected import Affected, affected, headline
from .notices import Notice, by_language, notices, summary, waiting

_SPECIAL = re.compile(r"[\\`*_\[\]<>|~&$!]")
_LINKED = re.compile(r"(?<=[@#])(?=\w)|(?=://)|(?<=www)(?=\.)")  # GitHub would call a person, or make a link
_LONGEST = 65_000  # A comment holds 65,536 characters. A job's summary holds 1 MiB, which those never fill.
_LONGEST_LIST, _LONGEST_TEXT, _MOST_FINDINGS = 6000, 500, 10
_REST = "\n{:,} more {} left out, to fit GitHub's limit. `--format html` has them all.\n"


def _cut(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}…"


def _escaped(text: str, lang: str | None = None) -> str:
    escaped = _LINKED.sub("<!-- -->", _SPECIAL.sub(r"\\\g<0>", text))
    return in_language("span", escaped, text, lang) if lang and direction(text, lang) == "rtl" else escaped


def _plain(text: str, lang: str | None = None) -> str:
    return _escaped(_cut(text), lang)


def _message(one: Notice, finding: Finding) -> str:
    shown = replace(finding, message=_cut(one.message(finding)))
    return "".join(_escaped(*part) for part in message_parts(shown, languages_of(one.report, one.segment)))


def _size(text: str) -> int:
    """As it is written, with a character outside the basic plane as two."""
    return len(text.encode("utf-16-le", "backslashreplace")) // 2


def _fitting(lines: Iterable[str], count: int, what: str, room: int) -> str:
    """The first of `count` lines, and how many more there are."""
    kept, room = [], room - len(_REST.format(count, f"{what}s are"))
    for line in lines:
        if (room := room - _size(line)) < 0:
            break
        kept.append(line)
    rest = count - len(kept)
    return "".join(kept) + (_REST.format(rest, f"{what} is" if rest == 1 else f"{what}s are") if rest else "")


def _listed(items: Sequence[str], what: str) -> str:
    return _fitting((f"- {item}\n" for item in items), len(items), what, _LONGEST_LIST)


def _row(one: Notice) -> str:
    findings = [f"{own.severity}: **{own.kind}**: {_message(one, own)}" for own in one.segment.findings]
    if (rest := len(findings) - _MOST_FINDINGS) > 0:
        findings[_MOST_FINDINGS:] = [f"and {rest:,} more"]
    findings += [_plain(line) for line in (*one.earlier, *one.advice)]
    sides = zip((one.segment.t1, one.segment.t2), languages_of(one.report, one.segment))
    texts = (_plain(side.text, lang) if side else "" for side, lang in sides)
    cells = [_plain(f"{one.file}:{one.excerpt.line}"), f"{one.segment.score:.2f}", "<br>".join(findings), *texts]
    return f"| {' | '.join(cells)} |\n"


def _language_row(one: Affected) -> str:
    places = [_plain(f"{file}:{', '.join(map(str, lines))}") for file, lines in one.places.items()]
    if (rest := len(places) - _MOST_FINDINGS) > 0:
        places[_MOST_FINDINGS:] = [f"and {rest:,} more"]
    return f"| {one.language} | {one.stale:,} | {one.words:,} | {one.others:,} | {'<br>'.join(places)} |\n"


def _change(reports: Sequence[Report]) -> str:
    """The opening of a report on what has changed."""
    head = f"{headline(languages := affected(reports))}\n\n".lstrip()
    if rows := [_language_row(one) for one in languages if one.places]:
        head += (
            "| Language | Stale passages | Words to translate | Other differences | Where |\n|---|---|---|---|---|\n"
        )
        head += _fitting(rows, len(rows), "language", _LONGEST // 3) + "\n"
    return f"{head}{summary(reports)}\n\n"


def _whole(reports: Sequence[Report]) -> str:
    languages = [f"{language}: {counts}" for language, counts in by_language(reports).items()]
    return f"{summary(reports)}\n\n{_listed(languages, 'language')}"


def markdown_report(reports: Sequence[Report]) -> Iterator[str]:
    head = "## Translations\n\n" + (_change if any(one.only_changes for one in reports) else _whole)(reports)
    head += _listed([_plain(report.error) for report in reports if report.error], "unreadable file")
    head += _listed([f"{_plain(file)}: {note}" for file, note in waiting(reports)], "untranslated page")
    if found := notices(reports):
        head += "\n| Where | Score | Finding | Source | Translation |\n|---|---|---|---|---|\n"
    yield head + _fitting(map(_row, found), len(found), "difference", _LONGEST - _size(head))
