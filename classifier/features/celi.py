"""The columns of the CELI systems: the match scores, and measures that compare the texts untranslated."""

import math
from collections import Counter

from rapidfuzz.distance import LCSseq, Levenshtein

from ...matcher.matcher import Match
from .columns import Columns


def score_columns(match: Match) -> Columns:
    return {"scores.t1_to_t2": match.scores[0], "scores.t2_to_t1": match.scores[1]}


def surface_columns(match: Match) -> Columns:
    """The paper names the first five. The last three are ours."""
    first, second = (Counter(token.key for token in passage.tokens) for passage in match.passages)
    texts = [" ".join(token.key for token in passage.tokens) for passage in match.passages]
    common, lengths = first.keys() & second.keys(), math.hypot(*first.values()) * math.hypot(*second.values())
    return {
        "surface.t1_words": first.total(),
        "surface.t2_words": second.total(),
        "surface.common_words": len(common),
        "surface.cosine": sum(first[key] * second[key] for key in common) / lengths,
        "surface.levenshtein": Levenshtein.normalized_distance(*texts),
        "surface.word_difference": first.total() - second.total(),
        "surface.log_character_ratio": math.log(len(texts[0]) / len(texts[1])),
        "surface.common_subsequence": LCSseq.normalized_similarity(*texts),
    }
