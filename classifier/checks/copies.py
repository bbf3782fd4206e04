"""A copy: in one language it says the same, and in two it was left untranslated."""

import regex
from rapidfuzz.distance import Levenshtein

from ...language.words.tokens import UNSPACED
from ...matcher.matcher import Match
from ...matcher.passage import Passage

_WORD = regex.compile(rf"[{UNSPACED}]|[^\W{UNSPACED}]+")
_COPIED = 0.8  # the share of the words that a copy has in their places


def _has_shared_prose(own: Passage, other: Passage) -> bool:
    there = other.text.casefold()
    shared = [t.text for t in own.tokens if t.text[0].isalpha() and not t.is_name and t.text.casefold() in there]
    return len(shared) > 1 and not all(form[0].isupper() for form in shared)


def is_identical(match: Match) -> bool:
    """Whether two texts in one language have the same words and marks."""
    first, second = match.passages
    return first.lang == second.lang and [t.key for t in first.everything] == [t.key for t in second.everything]


def is_untranslated(match: Match) -> bool:
    """Whether one text is a copy of the other. A bare name or number is the same in any language, and is not."""
    if match.passages[0].lang == match.passages[1].lang:
        return False
    first, second = match.passages
    # The two languages' rules may cut one text differently, so both are cut alike here.
    ours, theirs = (_WORD.findall(passage.text.casefold()) for passage in match.passages)
    if Levenshtein.normalized_similarity(ours, theirs, score_cutoff=_COPIED) == 0:
        return False
    return _has_shared_prose(first, second) and _has_shared_prose(second, first)
