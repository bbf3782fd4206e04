"""A text that is plainly not in the language that was named."""

from collections.abc import Iterator
from dataclasses import replace

from ...language.detect import language_warning
from ...language.values.literals import without_literals
from ...matcher.matcher import Match
from ...matcher.passage import Passage
from ..verdict import Finding
from .reporting import finding

_KNOWN_SHARE, _COMMON = 0.75, 4.0


def _is_strange(passage: Passage) -> bool:
    """A text whose words are common in its language is not worth the time of detection."""
    plain = [use.word.zipf >= _COMMON for use in passage.uses if use.is_plain]
    return sum(plain) <= _KNOWN_SHARE * len(plain)


def wrong_languages(match: Match) -> Iterator[Finding]:
    for side, own in enumerate(match.passages):
        if _is_strange(own) and (
            warning := language_warning(without_literals(own.text, own.literals), own.lang, f"T{side + 1}")
        ):
            whole = 0, len(own.text)
            yield replace(
                finding(match, "wrong_language", *((None, whole) if side else (whole, None))), message=warning
            )
