"""The columns of `lexical`: for each text, how much of it the other lacks, of what kind, and how it stands."""

import math

import numpy as np

from ...matcher.pairing import MATCHED
from .columns import Columns, by_side
from .profiles import TAG_NUMBERS, Profile, Profiles, both_tagged
from .word_model import Extras

# These define stored models' columns. Another value needs columns of other names.
_TAGS = ("PROPN", "NOUN", "ADJ", "VERB", "ADV", "ADP", "CCONJ")
_LOOSE_RUN, _TIGHT_RUN = 0.25, 0.5  # the share of its weight that each word of a run costs
_LENGTH_DAMPING = 10
_NAME_MATCHED, _REMAINDER_DAMPING, _HIGHEST = 0.4, 0.3, 4


def heaviest_run(gains: np.ndarray) -> float:
    """The largest sum of neighbouring values, or 0."""
    totals = gains.cumsum()
    return max(0.0, float((totals - np.minimum.accumulate(np.minimum(totals, 0))).max()))


def _amounts(own: Profile, weighted: np.ndarray) -> Columns:
    by_tag = np.bincount(own.tags.astype(int), own.lost, len(TAG_NUMBERS)).tolist()
    missing = [quantity.kind for quantity in own.side.missing]
    return {
        "lost": float(own.lost.sum()),
        "extra": float(weighted.sum()),
        "extra_loose_run": heaviest_run(weighted - _LOOSE_RUN * own.weight),
        "extra_tight_run": heaviest_run(weighted - _TIGHT_RUN * own.weight),
        "lost_tight_run": heaviest_run(own.lost - _TIGHT_RUN * own.weight),
        "lost_between_anchors": float(own.run_lost.max()),
        "lost_names": float(own.lost @ (own.names * (own.side.strength < _NAME_MATCHED))),
        "extra_names": float(weighted @ own.names),
        "any_content_unmatched": float(own.content @ (own.side.strength < MATCHED)),
        **{f"lost_{tag}": by_tag[TAG_NUMBERS[tag]] for tag in _TAGS},
        "spelled_numbers_missing": missing.count("words"),
        "months_missing": missing.count("month"),
        "negations": float(own.negations.sum()),
        "weight": float(own.weight.sum()),
        "words": len(weighted),
        "characters": len(own.passage.text),
        "usual_words": len(weighted) / own.passage.pack.word_ratio,
        "usual_characters": len(own.passage.text) / own.passage.pack.length_ratio,
    }


def _side(own: Profile, extra: np.ndarray, score: float) -> Columns:
    amounts, highest = _amounts(own, extra * own.weight), np.sort(extra[own.content]).tolist()[::-1] + [0] * _HIGHEST
    return {
        **{f"log_{name}": math.log1p(amount) for name, amount in amounts.items()},
        **{f"highest_extra_{rank + 1}": highest[rank] for rank in range(_HIGHEST)},
        "lost_share": amounts["lost"] / amounts["weight"],
        "extra_share": amounts["extra"] / amounts["weight"],
        "match_score": score,
        "known_share": own.known_share,
        "digits_missing": any(quantity.kind == "digits" for quantity in own.side.missing),
    }


def lexical_columns(pair: Profiles, extras: Extras, scores: tuple[float, float]) -> Columns:
    first, second = pair
    remainders = [profile.lost @ profile.passage.meanings for profile in pair]
    sizes = [math.sqrt(vector @ vector) + _REMAINDER_DAMPING for vector in remainders]
    shared = {
        "value_changed": bool(first.side.missing and second.side.missing),
        "negation_differs": bool(first.negations.any() != second.negations.any()),
        "remainders_alike": float(remainders[0] @ remainders[1]) / (sizes[0] * sizes[1]),
    }
    lengths = [len(own.passage.text) / own.passage.pack.length_ratio + _LENGTH_DAMPING for own in pair]
    shared |= {
        "length_mismatch": abs(math.log(lengths[0] / lengths[1])),
        "one_language": first.passage.lang == second.passage.lang,
    }
    tagged = float(both_tagged(pair))
    sides = (_side(*side) | shared | {"constant": 1} for side in zip(pair, extras, scores))
    # Taggers make the same evidence worth more, so such pairs have every column a second time.
    return by_side(
        "lexical", *(side | {f"tagged.{name}": tagged * value for name, value in side.items()} for side in sides)
    )
