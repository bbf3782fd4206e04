"""A page that has no translation yet, or no source any more, is reported as one thing."""

from dataclasses import replace

from ..language.words.tokens import is_word
from .differ import lone_segment
from .documents import Document
from .report import Excerpt, Segment

_COPIED, _PROSE = 0.9, 20  # the share of its text that a copy has from its source; characters of a page's longest block


def _texts(document: Document) -> list[str]:
    return [text for start, end in document.spans if is_word(text := " ".join(document.prose[start:end].split()))]


def is_untranslated(source: Document, translation: Document) -> bool:
    """Whether the translation is empty, or a copy. One sentence, or a few names, are judged as any others are."""
    ours, theirs = set(_texts(source)), _texts(translation)
    if not theirs:
        return bool(ours)
    copied = sum(len(text) for text in theirs if text in ours)
    is_copy = source.lang != translation.lang and copied >= _COPIED * sum(map(len, theirs))
    return is_copy and max(map(len, theirs)) >= _PROSE and len(translation.sentences()) > 1


def page_segment(side: int, document: Document, name: str) -> Segment:
    """`name` stands for its text, so a baseline accepts the page whatever it comes to say."""
    segment = lone_segment(side, Excerpt(0, len(document.source), name, 1, 1, 1.0))
    message = "the page has no source" if side else "the page is not translated"
    return replace(segment, findings=[replace(segment.findings[0], message=message)])
