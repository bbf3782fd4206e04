"""The CELI paper's eight surface measures, which compare the texts without translating them."""

import math
from collections import Counter

from rapidfuzz.distance import LCSseq, Levenshtein

from ...matcher.matcher import Match


def surface_measures(match: Match) -> list[float]:
    """The paper names the first five. The last three are ours."""
    first, second = (Counter(token.key for token in passage.tokens) for passage in match.passages)
    texts = [" ".join(token.key for token in passage.tokens) for passage in match.passages]
    common = first.keys() & second.keys()
    return [
        first.total(),
        second.total(),
        len(common),
        sum(first[key] * second[key] for key in common) / (math.hypot(*first.values()) * math.hypot(*second.values())),
        Levenshtein.normalized_distance(*texts),
        first.total() - second.total(),
        math.log(len(texts[0]) / len(texts[1])),
        LCSseq.normalized_similarity(*texts),
    ]


def is_untranslated(match: Match) -> bool:
    """Whether one text is a copy of the other. A bare name or number is the same in any language, and is not."""
    first, second = ([token.key for token in passage.tokens] for passage in match.passages)
    if Levenshtein.normalized_similarity(first, second, score_cutoff=0.8) == 0:
        return False
    tokens = match.passages[0].tokens
    shared = [token for token in tokens if token.key in second and token.text.isalpha() and not token.is_name]
    return any(token.text.islower() for token in shared) and len(shared) > 1
