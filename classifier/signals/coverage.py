"""For each text, how much of it the other lacks by the matcher and the word model, of what kind, and how it stands."""

import numpy as np

from ...language.analysis import TAG_NUMBERS
from ...matcher.pairing import MATCHED
from ..features.columns import Table
from ..features.profiles import Profiles, heaviest_runs
from ..systems.models import Model
from .contract import PairBatch, Signal

SYSTEMS = ("lexical", "hybrid")
# These define stored models' columns. Another value needs columns of other names.
_TAGS = ("PROPN", "NOUN", "ADJ", "VERB", "ADV", "ADP", "CCONJ")
_LOOSE_RUN, _TIGHT_RUN = 0.25, 0.5  # the share of its weight that each word of a run costs
_LENGTH_DAMPING = 10
_NAME_MATCHED, _REMAINDER_DAMPING, _HIGHEST = 0.4, 0.3, 4


def _missing(words: Profiles, kind: str) -> np.ndarray:
    texts = np.array([text for text, *_, own in words.missing if own == kind], int)
    return np.bincount(texts, minlength=len(words.batch.sizes))


def _amounts(words: Profiles, weighted: np.ndarray) -> Table:
    sums, sizes, names, lost = words.batch.sums, words.batch.sizes, words.facts["is_name"], words.lost
    by_tag = np.bincount(words.batch.text * len(TAG_NUMBERS) + words.facts["tag"], lost, len(sizes) * len(TAG_NUMBERS))
    return {
        "lost": words.lost_sums,
        "extra": sums(weighted),
        "extra_loose_run": heaviest_runs(weighted - _LOOSE_RUN * words.weight, sizes),
        "extra_tight_run": heaviest_runs(weighted - _TIGHT_RUN * words.weight, sizes),
        "lost_tight_run": heaviest_runs(lost - _TIGHT_RUN * words.weight, sizes),
        "lost_between_anchors": np.maximum.reduceat(words.run_lost, words.first_runs[:-1]),
        "lost_names": sums(lost * (names & (words.strength < _NAME_MATCHED))),
        "extra_names": sums(weighted * names),
        "any_content_unmatched": np.minimum(1, sums(words.content & (words.strength < MATCHED))),
        **{f"lost_{tag}": by_tag[TAG_NUMBERS[tag] :: len(TAG_NUMBERS)] for tag in _TAGS},
        "spelled_numbers_missing": _missing(words, "words"),
        "months_missing": _missing(words, "month"),
        "negations": sums(words.facts["negates"]),
        "weight": words.weight_sums,
        "usual_words": words.usual(sizes, "word_ratio"),
        "usual_characters": words.usual(words.characters, "length_ratio"),
    }


def _highest(words: Profiles, extra: np.ndarray) -> Table:
    batch, values = words.batch, extra * words.content
    values = values[np.argsort(2 * batch.text - values)]
    ranks = (values.take(batch.starts[:-1] + rank, mode="clip") * (rank < batch.sizes) for rank in range(_HIGHEST))
    return {f"highest_extra_{rank}": found for rank, found in enumerate(ranks, start=1)}


def _shared(words: Profiles, amounts: Table) -> Table:
    """What the two texts of a pair have alike."""
    other, langs, remainders = words.batch.other, words.matches.matcher.langs, words.remainders
    lacks = np.array([bool(side) for values in words.matches.values for side in values.missing])
    negates, lengths = amounts["negations"] > 0, amounts["usual_characters"] + _LENGTH_DAMPING
    sizes = np.linalg.norm(remainders, axis=1) + _REMAINDER_DAMPING
    return {
        "value_changed": lacks & lacks[other],
        "negation_differs": negates != negates[other],
        "remainders_alike": np.vecdot(remainders, remainders[other]) / (sizes * sizes[other]),
        "length_mismatch": np.abs(np.log(lengths / lengths[other])),
        "one_language": np.full(len(other), langs[0] == langs[1]),
        "constant": np.ones(len(other)),
    }


def signal(batch: PairBatch, model: Model) -> Signal:
    assert model.words
    words, extra = batch.profiles, model.words.extras(batch.profiles)
    amounts = _amounts(words, extra * words.weight)
    found = {f"log_{name}": np.log1p(amount) for name, amount in amounts.items()} | _highest(words, extra)
    found |= {
        "lost_share": amounts["lost"] / amounts["weight"],
        "extra_share": amounts["extra"] / amounts["weight"],
        "match_score": words.matches.scores,
        "known_share": words.known_share,
        "digits_missing": _missing(words, "digits") > 0,
    }
    found |= _shared(words, amounts)
    # Taggers make the same evidence worth more, so such pairs have every column a second time.
    found |= {f"tagged.{name}": values * words.both_tagged for name, values in found.items()}
    return Signal({name: values.reshape(-1, 2) for name, values in found.items()}, lacking=extra)
