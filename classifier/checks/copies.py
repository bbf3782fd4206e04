"""A text that was left untranslated."""

from rapidfuzz.distance import Levenshtein

from ...matcher.matcher import Match

_COPIED = 0.8  # the share of the words that a copy has in their places


def is_untranslated(match: Match) -> bool:
    """Whether one text is a copy of the other. A bare name or number is the same in any language, and is not."""
    first, second = ([token.key for token in passage.tokens] for passage in match.passages)
    if Levenshtein.normalized_similarity(first, second, score_cutoff=_COPIED) == 0:
        return False
    tokens = match.passages[0].tokens
    shared = [token for token in tokens if token.key in second and token.text.isalpha() and not token.is_name]
    return any(token.text.islower() for token in shared) and len(shared) > 1
