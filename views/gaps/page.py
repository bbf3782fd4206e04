"""One HTML file without a script, which loads nothing from elsewhere. A sentence links to its evidence."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby
from pathlib import Path

from ...sync.gaps.ranking import Ranking, Row
from ...sync.gaps.report import Gaps, Sentence
from ..html_text import in_language, inline_html, message_html
from .wording import counted, counts, totals

_DATA = Path(__file__).parents[1] / "data"
_HEAD = """<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{}</title><style>{}</style></head><body>
"""
_LEGEND = (
    '<p class="legend"><span class="covered">In both</span> <span class="partly"><mark>Only here</mark></span> '
    '<span class="conflict"><mark>In conflict</mark></span> <small>A number leads to the other article.</small></p>\n'
)


def _head(title: str) -> str:
    return _HEAD.format(escape(title), "".join((_DATA / name).read_text("utf-8") for name in ("base.css", "gaps.css")))


def _sentence(sentence: Sentence, lang: str, name: str, other: str) -> str:
    links = "".join(
        f'<a href="#{other}-{one.number}" title="{escape(one.text)}">{one.number + 1}</a>' for one in sentence.evidence
    )
    text = inline_html(sentence.text, sentence.marks, lang)
    return f'<span id="{name}" class="{sentence.status}">{text}</span>' + (f"<sup>{links}</sup>" if links else "")


def _article(gaps: Gaps, side: int, prefix: str) -> Iterator[str]:
    sentences, lang, name = (gaps.t1, gaps.t2)[side], gaps.langs.split("-")[side], gaps.names[side]
    own, other = f"{prefix}{'ab'[side]}", f"{prefix}{'ba'[side]}"
    yield f"<section><h2><bdi>{escape(name)}</bdi> <small>{escape(lang)}</small></h2>"
    yield f"<p><small>{counts(sentences)}. It lacks {counted(gaps.lacks[side], 'word')} of the other.</small></p>"
    yield f'<article tabindex="0" aria-label="{escape(name)}">'
    for _, run in groupby(enumerate(sentences), lambda one: one[1].paragraph):
        paragraph = list(run)
        html = " ".join(_sentence(one, lang, f"{own}-{at}", other) for at, one in paragraph)
        yield in_language("h3" if paragraph[0][1].is_heading else "p", html, paragraph[0][1].text, lang) + "\n"
    yield "</article></section>"


def _conflicts(gaps: Gaps, prefix: str) -> Iterator[str]:
    for finding in sorted(gaps.conflicts, key=lambda one: -one.score):
        links = (
            f'<a href="#{prefix}{letter}-{at}">{letter.upper()}, line {one.line}</a>'
            for letter, sentences, words in zip("ab", (gaps.t1, gaps.t2), (finding.t1, finding.t2))
            for at, one in enumerate(sentences)
            if words and one.start <= words.start < one.end
        )
        kind = finding.kind if finding.severity == "error" else f"{finding.kind}, possibly"
        yield f"<li><b>{kind}:</b> {message_html(finding, gaps.langs.split('-'))} {' '.join(links)}</li>"


def _pair(gaps: Gaps, prefix: str) -> Iterator[str]:
    if found := list(_conflicts(gaps, prefix)):
        yield f'<details class="conflicts" open><summary>{counted(len(found), "conflict")}</summary>'
        yield f"<ul>{''.join(found)}</ul></details>"
    yield from ('<div class="pair">', *_article(gaps, 0, prefix), *_article(gaps, 1, prefix), "</div>\n")


def gaps_page(gaps: Gaps) -> Iterator[str]:
    yield _head(f"Gaps: {' and '.join(gaps.names)}")
    yield from ("<h1>What each article lacks</h1>", _LEGEND, *_pair(gaps, ""), "</body></html>\n")


def _summary(row: Row, codes: Sequence[str]) -> str:
    both = (
        f"<b>{in_language('bdi', escape(name), name, code)}</b> lacks {counted(words, 'word')}"
        for name, code, words in zip(row.names, codes, row.lacks)
    )
    return "; ".join([*both, *[counted(row.conflicts, "conflict")] * bool(row.conflicts)])


def ranking_page(ranking: Ranking, rows: Sequence[Row]) -> Iterator[str]:
    """Each row opens to its two articles."""
    yield _head(f"Gaps: {' and '.join(ranking.indexes)}")
    yield f"<h1>What the articles lack</h1><p>{escape(totals(ranking, len(rows)))}</p>{_LEGEND}"
    for at, row in enumerate(rows):
        yield f'<details class="row"><summary>{_summary(row, ranking.langs.split("-"))}</summary>'
        yield from _pair(ranking.gaps(row), f"p{at}")
        yield "</details>\n"
    yield "</body></html>\n"
