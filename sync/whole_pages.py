"""What is reported as one thing, and not judged: a page or entry without a translation, a source, or its language."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..language.detect import language_warning, likely_languages
from ..language.values.literals import literals, without_literals
from ..language.words.tokens import is_word
from .catalogues.flaws import Flaw
from .differ import lone_segment
from .documents import Document
from .report import Excerpt, Segment

_COPIED, _PROSE = 0.9, 20  # the share of its text that a copy has from its source; characters of a page's longest block
_PARTS, _SAMPLED, _PIECE = 3, 2000, 200  # of a file, whose languages are asked; characters of each, and of a block
_OPENING, _SENTENCE = 3, 80  # blocks; bytes of one that shows its language alone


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


def _samples(texts: Sequence[str]) -> Iterator[str]:
    """Prose from all over each third of a long text, or from all of a short one."""
    whole = " ".join(texts)
    size = len(whole) // _PARTS + 1 if len(whole) > _SAMPLED else _SAMPLED
    for part in (whole[start : start + size] for start in range(0, len(whole), size)):
        step = max(_PIECE, len(part) * _PIECE // _SAMPLED)
        pieces = [part] if step == _PIECE else [part[at : at + _PIECE] for at in range(0, len(part), step)]
        sample = " ".join(pieces)
        yield without_literals(sample, list(literals(sample)))


def _has_own_prose(texts: Sequence[str], lang: str) -> bool:
    """A page that opens in its language, and goes on to quote another at length, is judged sentence by sentence."""
    return any(likely_languages(text) == [lang] for text in texts[:_OPENING] if len(text.encode()) >= _SENTENCE)


def wrong_languages(documents: Sequence[Document], files: Sequence[str | None]) -> dict[int, str]:
    """A line for each side that is in another language throughout. What the two share says nothing of either."""
    texts, found = [[re.sub(r"`[^`]+`", " ", text) for text in _texts(one)] for one in documents], {}
    shared = set(texts[0]) & set(texts[1])
    for side, (document, file) in enumerate(zip(documents, files)):
        warning, own = None, [text for text in texts[side] if text not in shared]
        for sample in _samples(own):
            if not (warning := language_warning(sample, document.lang, str(file))):
                break
        if warning and not _has_own_prose(own, document.lang):
            found[side] = warning
    return found


def _said(segment: Segment, message: str) -> Segment:
    return replace(segment, findings=[replace(segment.findings[0], message=message)])


def page_segment(side: int, document: Document, name: str) -> Segment:
    """`name` stands for its text, so a baseline accepts the page whatever it comes to say."""
    segment = lone_segment(side, Excerpt(0, len(document.source), name, 1, 1, 1.0))
    return _said(segment, "the page has no source" if side else "the page is not translated")


def language_segment(side: int, document: Document, name: str, message: str) -> Segment:
    whole = Excerpt(0, len(document.source), f"the language of {name}", 1, 1, 1.0)
    return _said(lone_segment(side, whole, "wrong_language"), message)


def entry_segment(key: str | None, source: Excerpt, translation: Excerpt, reason: str) -> Segment:
    """For an entry that is `fuzzy` or `empty`."""
    segment = _said(lone_segment(0, source), f"the translation is {reason}")
    return replace(segment, t2=translation, marks=([], []), key=key)


def flaw_segment(flaw: Flaw, whole: Excerpt) -> Segment:
    segment = _said(lone_segment(flaw.side, whole, flaw.kind), flaw.block.fault)
    findings = [replace(segment.findings[0], severity=flaw.severity)]
    return replace(segment, findings=findings, key=flaw.block.name or None)
