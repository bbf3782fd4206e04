"""The side-by-side report: one file that loads nothing from elsewhere. It can be read without its script."""

import base64
import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from html import escape
from pathlib import Path

from ...classifier.verdict import Finding
from ...sync.project.baseline import SHORT_ID, USUAL_NAME, baseline_line, baseline_lines, new_entry, read_entries
from ...sync.project.coverage import not_judged
from ...sync.report import STATUSES, Excerpt, PlacedWords, Report, Segment, Stale
from ..html_text import languages_of, message_html, prose_html
from .notices import by_language, kind_counts, left_marks, severity_counts, summary, totals, was_label

_DATA = Path(__file__).parents[1] / "data"
_SCRIPT = (_DATA / "accepting.js").read_text("utf-8")
SCRIPT_SOURCE = f"'sha256-{base64.b64encode(hashlib.sha256(_SCRIPT.encode()).digest()).decode()}'"
"""What a content security policy must allow for the report's script, and no other, to run."""
_HEAD = """<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src {}">
<title>Translation report</title><style>{}</style></head><body><h1>Translation report</h1>
"""
_FILTER = "body:has(#{0}:checked) :is(tbody:not(.{0}), section:not(:has(.{0}))) {{ display: none; }}\n"


def _cell(excerpt: Excerpt | None, marks: Sequence[tuple[int, int]], lang: str, side: str) -> str:
    if excerpt is None:
        return '<td class="absent"></td>'
    lines = f"lines {excerpt.line}–{excerpt.end_line}" if excerpt.end_line > excerpt.line else f"line {excerpt.line}"
    return f"<td><small>{side}, {lines}</small>{prose_html(excerpt.text, marks, lang)}</td>"


def _box(report: Report, segment: Segment) -> str:
    entry = new_entry(report, segment, report.baseline)
    return (
        f'<label class="scripted"><input type="checkbox" value="{escape(baseline_line(entry))}" autocomplete="off"> '
        f"Accept</label> <small>id {entry['id'][:SHORT_ID]}</small>"
    )


def _lines(finding: Finding, segment: Segment) -> str:
    """Those of its words, on each side whose text has several."""
    places = "; ".join(
        f"{side}, line {words.line}"
        for side, words, whole in zip("AB", (finding.t1, finding.t2), (segment.t1, segment.t2))
        if isinstance(words, PlacedWords) and whole and whole.end_line > whole.line
    )
    return f" <small>({places})</small>" if places else ""


def _was(finding: Finding, lang: str) -> str:
    """The earlier source of a stale passage, or the place of one that was added."""
    if not isinstance(finding, Stale):
        return ""
    label = escape(was_label(finding)) + ("" if finding.t2 else f", belongs at or after line {finding.line} of B")
    return f'<div class="was"><small>{label}</small>{prose_html(finding.was, left_marks(finding), lang)}</div>'


def _advice(finding: Finding, langs: Sequence[str]) -> str:
    """What a memory suggests and cites."""
    rows = [("suggestion", prose_html(finding.suggestion, [], langs[1]))] if finding.suggestion else []
    for one in finding.precedents:
        rows.append((f"precedent, {_name(one.origin)}", "".join(map(prose_html, (one.t1, one.t2), ([], []), langs))))
    return "".join(f'<div class="was"><small>{label}</small>{texts}</div>' for label, texts in rows)


def _findings(report: Report, segment: Segment) -> str:
    langs = languages_of(report, segment)
    lines = "".join(
        f'<li><span data-severity="{one.severity}">{one.severity}</span> '
        f"<b>{one.kind}:</b> {message_html(one, langs)}{_lines(one, segment)}{_was(one, langs[0])}"
        f"{_advice(one, langs)}</li>"
        for one in segment.findings
    )
    return f'<tr class="findings"><td>{_box(report, segment)}</td><td colspan="2"><ul>{lines}</ul></td></tr>'


def _classes(segment: Segment) -> list[str]:
    if segment.counts:
        return sorted({"found", str(segment.severity), *(one.kind for one in segment.findings)})
    return ["accepted" if segment.accepted else "same"]


def _rows(report: Report, segment: Segment) -> str:
    notes = f"{segment.score:.2f}, moved" if segment.moved else f"{segment.score:.2f}"
    notes += ", in the baseline" if segment.accepted else ""
    key = f"<br><code>{escape(segment.key)}</code>" if segment.key else ""
    verdict = f'<th scope="row">{STATUSES[segment.status]} <small>{notes}</small>{key}</th>'
    cells = "".join(map(_cell, (segment.t1, segment.t2), segment.marks, languages_of(report, segment), "AB"))
    findings = _findings(report, segment) if segment.findings else ""
    return f'<tbody class="{" ".join(_classes(segment))}"><tr>{verdict}{cells}</tr>{findings}</tbody>\n'


def _state(report: Report) -> str:
    own = replace(report, left_out={})  # that is the whole run's
    return escape(report.error or ("Not translated yet." if report.untranslated else summary([own])))


def _name(path: str) -> str:
    return f'<span dir="ltr">{escape(path)}</span>'


def _urgency(report: Report) -> tuple[bool, int, int]:
    return not report.error, -len(report.errors), -len(report.differences)


def _opening(reports: Sequence[Report], choices: dict[str, str]) -> Iterator[str]:
    yield f"<p><b>{totals(reports)}</b> {escape(not_judged(reports))}</p><ul>"
    yield from (f"<li>{language}: {counts}</li>" for language, counts in by_language(reports).items())
    yield '</ul><nav aria-label="Files"><ol>'
    for at, report in sorted(enumerate(reports), key=lambda one: _urgency(one[1])):
        link = f'<a href="#file-{at}">{_name(report.path)}</a>' if report.segments else _name(report.path)
        yield f"<li>{link} <small>{report.langs}: {_state(report)}</small></li>"
    yield "</ol></nav><fieldset><legend>Show</legend>"
    for at, (name, label) in enumerate(choices.items()):
        yield f'<label><input type="radio" name="show" id="{name}"{"" if at else " checked"}> {label}</label> '
    yield "</fieldset>\n"


def _section(report: Report, at: int) -> Iterator[str]:
    yield f'<section id="file-{at}" tabindex="-1"><h2>{_name(report.path)}</h2>'
    yield f"<p>{_state(report)} By {report.system}.</p>\n"
    files = "".join(f"<th>{side}: {_name(file or 'no such file')}</th>" for side, file in zip("AB", report.files))
    yield f"<table><thead><tr><th>Verdict</th>{files}</tr></thead>\n"
    yield from (_rows(report, segment) for segment in report.segments)
    yield "</table></section>\n"


def _saving(reports: Sequence[Report]) -> Iterator[str]:
    """The button that saves a baseline, and the lines that the run's baseline has."""
    path = next(filter(None, (report.baseline for report in reports)), None)
    name = escape(Path(path).name if path else USUAL_NAME)
    usage = f"Move the file to <code>{escape(path)}</code>." if path else "Give the file to <code>--baseline</code>."
    lines = escape(json.dumps(baseline_lines(read_entries(path) if path else [])))
    yield f'<footer hidden><button id="save" data-name="{name}" data-lines="{lines}">Save the baseline</button>'
    yield f'<span role="status"><span id="count"></span> <span id="usage" hidden>{usage}</span></span></footer>'


def html_report(reports: Sequence[Report]) -> Iterator[str]:
    """The page, piece by piece. It opens on the differences."""
    kinds = {kind: f"{kind} ({number:,})" for kind, number in kind_counts(reports).most_common()}
    severities = {name: f"{name}s ({number:,})" for name, number in severity_counts(reports).items() if number}
    filters = {"found": "differences", **severities, **kinds} if kinds else {}
    choices = filters | {"all": "every segment"}
    if accepted := sum(segment.accepted for report in reports for segment in report.segments):
        filters["accepted"] = choices["accepted"] = f"in the baseline ({accepted:,})"
    styles = [(_DATA / name).read_text("utf-8") for name in ("base.css", "report.css")]
    yield _HEAD.format(SCRIPT_SOURCE, "".join([*styles, *map(_FILTER.format, filters)]))
    yield from _opening(reports, choices)
    for at, report in enumerate(reports):
        yield from _section(report, at) if report.segments else ()
    yield from _saving(reports)
    yield f'<script type="module">{_SCRIPT}</script></body></html>\n'
