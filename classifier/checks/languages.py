"""A text that is plainly not in the language that was named."""

from collections.abc import Iterator

from ...language.detect import language_warning
from ...language.values.literals import without_literals
from ...matcher.matcher import Match
from ...matcher.passage import Passage
from ..marks import Mark
from .copies import is_same, is_untranslated

_KNOWN_SHARE, _COMMON = 0.75, 4.0


def _is_strange(passage: Passage) -> bool:
    """A text whose words are common in its language is not worth the time of detection."""
    plain = [use.word.zipf >= _COMMON for use in passage.uses if use.is_plain]
    return sum(plain) <= _KNOWN_SHARE * len(plain)


def wrong_languages(match: Match) -> Iterator[Mark]:
    """A copy is a finding of its own, or none."""
    for side, own in enumerate(match.passages):
        if _is_strange(own) and not is_same(match) and not is_untranslated(match):
            prose = without_literals(own.text, own.literals)
            if warning := language_warning(prose, own.lang, f"T{side + 1}"):
                yield Mark.on_side(side, "wrong_language", (0, len(own.text)), message=warning)
