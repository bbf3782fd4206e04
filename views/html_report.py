"""The side-by-side report of `clte diff`: one file, with no script and nothing loaded from elsewhere."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from pathlib import Path

from ..sync.report import STATUSES, Excerpt, Report, Segment

_HEAD = """<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>clte diff</title><style>{}</style></head><body><h1>What each version lacks</h1>
<input type="checkbox" id="brief"> <label for="brief">Show the differences only</label>
"""


def _cell(excerpt: Excerpt | None, marks: Sequence[tuple[int, int]], lang: str) -> str:
    if excerpt is None:
        return '<td class="absent"></td>'
    pieces, done = [], 0
    for start, end in marks:
        start = max(start, done)
        pieces += [escape(excerpt.text[done:start]), f"<mark>{escape(excerpt.text[start:end])}</mark>"]
        done = end
    text = "".join(pieces) + escape(excerpt.text[done:])
    return f'<td lang="{lang}" dir="auto"><small dir="ltr">line {excerpt.line}</small> {text}</td>'


def _row(segment: Segment, langs: Sequence[str]) -> str:
    note = "" if segment.status == "same" else f" <small>{segment.score:.2f}</small>"
    note += " <small>moved</small>" * segment.moved
    cells = "".join(map(_cell, (segment.t1, segment.t2), segment.marks, langs))
    row = f'<tr class="{segment.status}"><th scope="row">{STATUSES[segment.status]}{note}</th>{cells}</tr>\n'
    lines = "".join(
        f"<li><b>{one.kind}:</b> {escape(one.message)}</li>" for one in segment.findings if segment.t1 and segment.t2
    )
    return row + f'<tr class="findings"><td></td><td colspan="2"><ul>{lines}</ul></td></tr>\n' * bool(lines)


def html_report(reports: Iterable[Report]) -> Iterator[str]:
    """The page, piece by piece."""
    styles = (Path(__file__).parent / "data" / name for name in ("base.css", "report.css"))
    yield _HEAD.format("".join(path.read_text(encoding="utf-8") for path in styles))
    for report in reports:
        summary = f"{len(report.differences)} of {len(report.segments)} segments differ, by {report.system}."
        yield f"<h2>{escape(report.path)}</h2><p>{escape(report.error or summary)}</p>\n"
        files = "".join(f"<th>{side}: {escape(file or 'no such file')}</th>" for side, file in zip("AB", report.files))
        yield f"<table><thead><tr><th>Verdict</th>{files}</tr></thead><tbody>\n"
        yield from (_row(segment, report.langs.split("-")) for segment in report.segments)
        yield "</tbody></table>\n"
    yield "</body></html>\n"
