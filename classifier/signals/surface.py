"""The CELI paper's measures of the untranslated texts. It names the first five; the last three are ours."""

import math
from collections import Counter

from rapidfuzz.distance import LCSseq, Levenshtein

from ...matcher.matcher import Match
from ..features.columns import Columns, stacked
from ..systems.models import Model
from .contract import PairBatch, Signal

SYSTEMS = ("celi-2", "celi-4")


def _measures(match: Match) -> Columns:
    first, second = (Counter(token.key for token in passage.tokens) for passage in match.passages)
    texts = [" ".join(token.key for token in passage.tokens) for passage in match.passages]
    common, lengths = first.keys() & second.keys(), math.hypot(*first.values()) * math.hypot(*second.values())
    return {
        "t1_words": first.total(),
        "t2_words": second.total(),
        "common_words": len(common),
        "cosine": sum(first[key] * second[key] for key in common) / lengths,
        "levenshtein": Levenshtein.normalized_distance(*texts),
        "word_difference": first.total() - second.total(),
        "log_character_ratio": math.log(len(texts[0]) / len(texts[1])),
        "common_subsequence": LCSseq.normalized_similarity(*texts),
    }


def signal(batch: PairBatch, model: Model) -> Signal:
    return Signal(stacked(list(map(_measures, batch.matches))))
