"""The side-by-side report: one file, with no script and nothing loaded from elsewhere."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby
from pathlib import Path

from ...sync.report import STATUSES, Excerpt, Report, Segment
from .notices import by_language, kind_counts, summary

_HEAD = """<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Translation report</title><style>{}</style></head><body><h1>Translation report</h1>
"""
_FILTER = "body:has(#{0}:checked) :is(tbody:not(.{0}), section:not(:has(.{0}))) {{ display: none; }}\n"


def _prose(text: str, marks: Sequence[tuple[int, int]]) -> Iterator[str]:
    code = [found.span() for found in re.finditer(r"`[^`]+`", text)]
    ticks = {at for start, end in code for at in (start, end - 1)}

    def tags(at: int) -> list[str]:
        return [tag for tag, spans in (("mark", marks), ("code", code)) if any(a <= at < b for a, b in spans)]

    for own, run in groupby((at for at in range(len(text)) if at not in ticks), tags) if code or marks else ():
        yield from (
            *(f"<{tag}>" for tag in own),
            escape("".join(text[at] for at in run)),
            *(f"</{tag}>" for tag in own[::-1]),
        )
    yield "" if code or marks else escape(text)


def _cell(excerpt: Excerpt | None, marks: Sequence[tuple[int, int]], lang: str, side: str) -> str:
    if excerpt is None:
        return '<td class="absent"></td>'
    text = "".join(_prose(excerpt.text, marks))
    return f'<td><small>{side}, line {excerpt.line}</small><div lang="{lang}" dir="auto">{text}</div></td>'


def _rows(segment: Segment, langs: Sequence[str]) -> str:
    notes = [f"{segment.score:.2f}", *["moved"] * segment.moved, *["accepted"] * segment.accepted]
    key = f"<br><code>{escape(segment.key)}</code>" if segment.key else ""
    verdict = f'<th scope="row">{STATUSES[segment.status]} <small>{", ".join(notes)}</small>{key}</th>'
    cells = "".join(map(_cell, (segment.t1, segment.t2), segment.marks, langs, "AB"))
    lines = "".join(f"<li><b>{one.kind}:</b> {escape(one.message)}</li>" for one in segment.findings)
    findings = f'<tr class="findings"><td colspan="3"><ul>{lines}</ul></td></tr>' * bool(lines)
    classes = sorted({"found", *(one.kind for one in segment.findings)}) if segment.counts else ["same"]
    return f'<tbody class="{" ".join(classes)}"><tr>{verdict}{cells}</tr>{findings}</tbody>\n'


def _state(report: Report) -> str:
    return escape(report.error or ("Not translated yet." if report.untranslated else summary([report])))


def _opening(reports: Sequence[Report], choices: dict[str, str]) -> Iterator[str]:
    yield f"<p><b>{summary(reports)}</b></p><ul>"
    yield from (f"<li>{language}: {counts}</li>" for language, counts in by_language(reports).items())
    yield '</ul><nav aria-label="Files"><ol>'
    for at, report in sorted(enumerate(reports), key=lambda one: (not one[1].error, -len(one[1].differences))):
        name = escape(report.path)
        link = f'<a href="#file-{at}">{name}</a>' if report.segments else name
        yield f"<li>{link} <span>{report.langs}: {_state(report)}</span></li>"
    yield "</ol></nav><fieldset><legend>Show</legend>"
    for name, label in choices.items():
        checked = " checked" * (name == next(iter(choices)))
        yield f'<label><input type="radio" name="show" id="{name}"{checked}> {label}</label> '
    yield "</fieldset>\n"


def html_report(reports: Sequence[Report]) -> Iterator[str]:
    """The page, piece by piece. It opens on the differences."""
    kinds = {kind: f"{kind} ({number:,})" for kind, number in kind_counts(reports).most_common()}
    filters = {"found": "differences", **kinds} if kinds else {}
    styles = [(Path(__file__).parents[1] / "data" / name).read_text("utf-8") for name in ("base.css", "report.css")]
    yield _HEAD.format("".join([*styles, *map(_FILTER.format, filters)]))
    yield from _opening(reports, filters | {"all": "every segment"})
    for at, report in ((at, one) for at, one in enumerate(reports) if one.segments):
        yield f'<section id="file-{at}"><h2>{escape(report.path)}</h2><p>{_state(report)} By {report.system}.</p>\n'
        files = "".join(f"<th>{side}: {escape(file or 'no such file')}</th>" for side, file in zip("AB", report.files))
        yield f"<table><thead><tr><th>Verdict</th>{files}</tr></thead>\n"
        yield from (_rows(segment, report.langs.split("-")) for segment in report.segments)
        yield "</table></section>\n"
    yield "</body></html>\n"
