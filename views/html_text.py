"""Users' words as HTML, each in its language and running its way."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby

from ..classifier.verdict import Finding
from ..language.direction import direction, is_right_to_left
from ..language.values.literals import literals
from ..language.words.tokens import Place
from ..sync.report import Report, Segment

_NO_LANGUAGE = "zxx"
_START = 20  # characters by which a long quotation is known, whose middle a message leaves out


def languages_of(report: Report, segment: Segment) -> list[str]:
    """A line of code is in none, whatever its comment is in."""
    return report.langs.split("-") if segment.is_prose else [_NO_LANGUAGE, _NO_LANGUAGE]


def in_language(tag: str, html: str, text: str, lang: str) -> str:
    """An element around `html`, which shows `text`."""
    return f'<{tag} lang="{escape(lang)}" dir="{direction(text, lang)}">{html}</{tag}>'


def _marked(text: str, start: int, end: int, marked: set[int]) -> Iterator[str]:
    for is_marked, run in groupby(range(start, end), marked.__contains__):
        places = list(run)
        piece = escape(text[places[0] : places[-1] + 1])
        yield f"<mark>{piece}</mark>" if is_marked else piece


def _islands(text: str, lang: str) -> Iterator[tuple[int, int, str]]:
    """Code, and the placeholders and addresses that a text from right to left would turn round: `%s` into `s%`."""
    yield from ((*found.span(), "code") for found in re.finditer(r"`[^`]+`", text))
    if direction(text, lang) == "rtl":
        for one in literals(text):
            if direction(text[one.start : one.end], lang) == "ltr":
                yield one.start, one.end, "span"


def inline_html(text: str, marks: Sequence[Place], lang: str) -> str:
    """With these characters marked."""
    marked, pieces, done = {at for start, end in marks for at in range(start, end)}, [], 0
    for start, end, tag in sorted(_islands(text, lang), key=lambda island: (island[0], -island[1], island[2])):
        if start >= done:
            inner = _marked(text, start + 1, end - 1, marked) if tag == "code" else _marked(text, start, end, marked)
            pieces += [*_marked(text, done, start, marked), f'<{tag} dir="ltr">', *inner, f"</{tag}>"]
            done = end
    return "".join([*pieces, *_marked(text, done, len(text), marked)])


def prose_html(text: str, marks: Sequence[Place], lang: str) -> str:
    """A passage, as a block of its own."""
    return in_language("div", inline_html(text, marks, lang), text, lang)


def _place(words: str, message: str, after: int) -> Place | None:
    if (start := message.find(words, after)) >= 0:
        return start, start + len(words)
    start = message.find(words[:_START], after)
    rest = message[start:].partition("…")[2] if start >= 0 else ""
    kept = next((size for size in range(len(rest), 0, -1) if words.endswith(rest[:size])), 0)
    return (start, len(message) - len(rest) + kept) if kept else None


def _own_words(finding: Finding, langs: Sequence[str]) -> Iterator[tuple[int, int, str]]:
    done = 0
    for words, lang in zip((finding.t1, finding.t2), langs):
        if words and (text := " ".join(words.text.split())) and (place := _place(text, finding.message, done)):
            yield *place, lang
            done = place[1]


def _quotations(finding: Finding, langs: Sequence[str]) -> Iterator[tuple[int, int, str]]:
    """The finding's own words, and what else it quotes from right to left, as a glossary's terms."""
    own, rest = list(_own_words(finding, langs)), finding.message
    yield from own
    for start, end, _ in own:
        rest = rest[:start] + " " * (end - start) + rest[end:]
    if lang := next(filter(is_right_to_left, reversed(langs)), None):
        for found in re.finditer(r'(?<!\S)"(.*?)"(?!\w)', rest):
            if direction(found[1], lang) == "rtl" and found[0] == finding.message[slice(*found.span())]:
                yield *found.span(1), lang


def message_parts(finding: Finding, langs: Sequence[str]) -> Iterator[tuple[str, str | None]]:
    """The whole message: what it quotes, with its language, and the English between, with None."""
    done = 0
    for start, end, lang in sorted(_quotations(finding, langs)):
        yield finding.message[done:start], None
        yield finding.message[start:end], lang
        done = end
    yield finding.message[done:], None


def message_html(finding: Finding, langs: Sequence[str]) -> str:
    """What it quotes does not take the line with it."""
    parts = message_parts(finding, langs)
    return "".join(in_language("span", escape(text), text, lang) if lang else escape(text) for text, lang in parts)
