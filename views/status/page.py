"""One HTML file without a script, which loads nothing from elsewhere. A stale row opens to the source's edits."""

from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path

from ...sync.project.status import LanguageStatus, PageStatus, Status
from ...sync.report import Report, Segment, Stale
from ..html_text import languages_of, message_html, prose_html
from ..reports.notices import left_marks
from .wording import details, language_label, state_name, states_of, totals

_DATA = Path(__file__).parents[1] / "data"
_HEAD = """<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Translation status</title><style>{}</style></head><body><h1>Translation status</h1>
"""
_LISTED = 10  # pages of one state that a language shows unasked, unless they are stale


def _language_row(language: LanguageStatus, at: int, states: Sequence[str]) -> str:
    bar = "".join(f'<i class="{state}" style="flex: {language.pages[state]}"></i>' for state in states)
    name = f'<a href="#language-{at}">{escape(language_label(language))}</a><div class="bar">{bar}</div>'
    numbers = "".join(f"<td>{number:,}</td>" for number in (*map(language.pages.get, states), language.words))
    return f'<tr><th scope="row">{name}</th>{numbers}</tr>\n'


def _source(segment: Segment, finding: Stale, lang: str) -> str:
    was = f"<small>The source said</small>{prose_html(finding.was, left_marks(finding), lang)}" if finding.was else ""
    if not segment.t1:
        return was
    now = prose_html(segment.t1.text, segment.marks[0], lang)
    return f'{was}<small>The source now says, line {segment.t1.line}</small><div class="now">{now}</div>'


def _translation(segment: Segment, finding: Stale, lang: str) -> str:
    if not segment.t2:
        return f"<small>The translation lacks it, after line {finding.line}</small>"
    return f"<small>The translation, line {finding.line}</small>{prose_html(segment.t2.text, segment.marks[1], lang)}"


def _passage(page: PageStatus, segment: Segment, finding: Stale) -> str:
    langs = languages_of(Report(page.path, (page.source, page.path), page.langs, ""), segment)
    key = f"<code>{escape(segment.key)}</code> " if segment.key else ""
    commit = f" <small>commit <code>{escape(finding.commit)}</code></small>" if finding.commit else ""
    severity = f'<span data-severity="{finding.severity}">{finding.severity}</span>'
    return (
        f'<article><p>{severity} {key}{message_html(finding, langs)}{commit}</p><div class="source">'
        f'{_source(segment, finding, langs[0])}</div><div class="translation">'
        f"{_translation(segment, finding, langs[1])}</div></article>"
    )


def _row(page: PageStatus) -> str:
    line = f'<b class="{page.state}">{state_name(page.state)}</b> <span dir="ltr">{escape(page.path)}</span>'
    line += f" <small>{escape(more)}</small>" if (more := details(page)) else ""
    if not page.stale:
        return f"<li>{line}</li>\n"
    source = f'<p><small>Source: <span dir="ltr">{escape(page.source)}</span></small></p>'
    passages = "".join(_passage(page, *one) for one in zip(page.stale, page.findings))
    return f'<li><details class="page"><summary>{line}</summary>{source}{passages}</details></li>\n'


def _section(language: LanguageStatus, at: int, pages: Sequence[PageStatus]) -> Iterator[str]:
    yield f'<section id="language-{at}"><h2>{escape(language_label(language))}</h2>'
    for state, number in language.pages.items():
        rows = f"<ul>{''.join(_row(page) for page in pages if page.state == state)}</ul>" if number else ""
        is_folded = number > _LISTED and state != "stale"
        yield f"<details><summary>{number:,} {state_name(state)}</summary>{rows}</details>" if is_folded else rows
    yield "</section>\n"


def status_page(status: Status) -> Iterator[str]:
    states = states_of(status)
    yield _HEAD.format("".join((_DATA / name).read_text("utf-8") for name in ("base.css", "status.css")))
    heads = "".join(
        f'<th scope="col">{name}</th>' for name in ("language", *map(state_name, states), "words to translate")
    )
    yield f"<p>{escape(totals(status))}</p><table><thead><tr>{heads}</tr></thead><tbody>\n"
    yield from (_language_row(language, at, states) for at, language in enumerate(status.languages))
    yield "</tbody></table>\n"
    for at, language in enumerate(status.languages):
        yield from _section(language, at, [page for page in status.pages if page.language == language.language])
    yield "</body></html>\n"
